// Wind and loose the trebuchet until the enemy's towers are down, while raiders come through the breach.
import {
  defineRuleset,
  type GameEvent,
  type RulesetActionDefinition,
  type RulesetAnswer,
  type RulesetContext,
} from "wardlight";
import { type BotAction, defineBot, type Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(99)), usual);
const chance = (usual: number) => z._default(z.number().check(z.gte(0), z.lte(1)), usual);

const knobs = z.object({
  windsPerStone: count(2),
  stoneHits: chance(0.8),
  oilDamage: count(16),
  archerHits: chance(0.9),
  engineerDoubles: chance(0.55),
  knightParries: chance(0.3),
});

const data = z.object({
  captain: z._default(z.enum(["archer", "engineer", "knight"]), "knight"),
  towers: count(2),
  winds: count(0),
  cauldrons: count(2),
});

const target = z.object({ monsterId: z.string().check(z.maxLength(40)) });

type Context = RulesetContext<typeof data, typeof knobs>;
type Action<Input = unknown> = RulesetActionDefinition<typeof data, typeof knobs, Input, true>;

const wind = {
  byPlayers: true,
  oncePerTurn: true,
  choices: () => [{}],
  apply({ data, knobs, random }) {
    const turns = random() < knobs.engineerDoubles && data.captain === "engineer" ? 2 : 1;
    return [{ type: "setData", data: { winds: Math.min(knobs.windsPerStone, data.winds + turns) } }];
  },
} satisfies Action;

const loose = {
  byPlayers: true,
  choices: () => [{}],
  apply({ data, knobs, random }) {
    if (data.winds < knobs.windsPerStone) return { code: "slack", message: "Wind the trebuchet first." };
    const towers = data.towers - (random() < knobs.stoneHits ? 1 : 0);
    return [
      { type: "setData", data: { winds: 0, towers } },
      towers === 0 && [{ type: "announce", name: "siegeLifted", audience: "everyone" }],
    ];
  },
} satisfies Action;

const pourOil = {
  byPlayers: true,
  choices: () => [{}],
  apply({ state, data, knobs }) {
    if (data.cauldrons === 0) return { code: "noOil", message: "The cauldrons are empty." };
    return [
      { type: "setData", data: { cauldrons: data.cauldrons - 1 } },
      state.monsters.map(({ id }) => ({ type: "damageMonster", monsterId: id, amount: knobs.oilDamage, by: "oil" })),
    ];
  },
} satisfies Action;

const shoot = {
  byPlayers: true,
  oncePerTurn: true,
  input: target,
  choices: ({ state }) => state.monsters.map(({ id }) => ({ monsterId: id })),
  apply({ state, data, knobs, random }, { monsterId }) {
    if (data.captain !== "archer") return { code: "noBow", message: "Only the archer has a bow." };
    const raider = state.monsters.find(({ id }) => id === monsterId);
    if (raider === undefined) return { code: "noTarget", message: "There is no such raider." };
    return random() < knobs.archerHits && [{ type: "damageMonster", monsterId, amount: raider.hp, by: "arrow" }];
  },
} satisfies Action<typeof target>;

/** Each turn a raider tries one breach, and is turned back if another stands in it. */
function sendRaider({ state, random }: Context): RulesetAnswer {
  const breaches = state.map?.markers.filter(({ name }) => name === "breach") ?? [];
  const breach = breaches.at(Math.floor(random() * breaches.length));
  return breach && [{ type: "spawnMonster", kind: "raider", position: breach.position, alerted: true }];
}

function landBlow({ data, knobs, random }: Context, blow: GameEvent<"monsterAttacked">): RulesetAnswer {
  const parries = random() < knobs.knightParries && data.captain === "knight";
  return !parries && [{ type: "damagePlayer", playerId: blow.playerId, amount: 1, by: blow.monsterId }];
}

export const rules = {
  name: "siege",
  // A raider's blow does no harm of its own, so that the knight may parry it.
  config: { world: { tickMs: 1000 }, monsters: { raider: { extends: "goblin", hp: 16, damage: 0, torch: null } } },
  knobs,
  data,
  actions: { wind, loose, pourOil, shoot },
  onTurn: sendRaider,
  on: { monsterAttacked: landBlow },
  view: ({ data, knobs }: Omit<Context, "random">) => ({
    ...data,
    windsLeft: knobs.windsPerStone - data.winds,
  }),
} as const;

export const ruleset = defineRuleset(rules);

/** Stays at the trebuchet, and fights whoever comes. A timid one lets go of the winch in a crowd. */
const castellan = defineBot({
  ruleset,
  options: z.object({ timid: z._default(z.boolean(), false) }),
  think({ monsters, custom: { captain, cauldrons, windsLeft } }, _memory, _random, { options }) {
    const actions: BotAction<typeof ruleset>[] = windsLeft === 0 ? [{ type: "siege/loose" }] : [];
    const isCrowded = monsters.length >= 2;
    if (!(isCrowded && options.timid)) actions.push({ type: "siege/wind" });
    if (isCrowded && cauldrons > 0) actions.push({ type: "siege/pourOil" });
    const [oldest, newest] = [monsters.at(0), monsters.at(-1)];
    if (oldest) actions.push({ type: "attackMonster", monsterId: oldest.id });
    if (newest && captain === "archer") actions.push({ type: "siege/shoot", monsterId: newest.id });
    return { actions, memory: null };
  },
});

export const bots = { castellan };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ endedBy }) => endedBy !== undefined };
