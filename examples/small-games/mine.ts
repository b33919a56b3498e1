// Walk to the seam, dig the quota before the roof or the gas gets you, and ride the lift out.
import {
  canReach,
  defineRuleset,
  type GameState,
  playerOf,
  type RulesetActionDefinition,
  type RulesetQueryContext,
} from "wardlight";
import type { Bot, BotAction, BotView, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(99)), usual);
const chance = (usual: number) => z._default(z.number().check(z.gte(0), z.lte(1)), usual);

const knobs = z.object({
  quota: count(9),
  damage: count(5),
  /** Each dig since the last fall or prop adds this to the chance of a fall. */
  fallChance: chance(0.6),
  gasChance: chance(0.12),
  propRelieves: count(2),
  helmetSaves: chance(0.4),
  canaryWarns: chance(0.5),
  pickaxeDoubles: chance(0.2),
  blastOre: count(1),
});

const data = z.object({
  kit: z._default(z.array(z.enum(["helmet", "canary", "pickaxe", "powder"])), []),
  ore: count(0),
  oreInCart: count(2),
  props: count(3),
  strain: count(0),
});

type Context = RulesetQueryContext<typeof data, typeof knobs>;
type Action = RulesetActionDefinition<typeof data, typeof knobs, unknown, true>;

const NOT_AT_SEAM = { code: "notHere", message: "Go to the seam." };

export function isAt(state: GameState, playerId: string, place: string): boolean {
  const here = playerOf(state, playerId).position;
  return (
    state.map?.markers.some(({ name, position }) => name === place && canReach(state, here, position, 0.5)) ?? false
  );
}

const dig = {
  byPlayers: true,
  oncePerTurn: true,
  choices: () => [{}],
  apply({ state, data, knobs, random }, { playerId }) {
    if (!isAt(state, playerId, "seam")) return NOT_AT_SEAM;
    if (data.ore >= knobs.quota) return { code: "sackFull", message: "Your sack is full." };
    // The dice are thrown whatever the kit, so two kits meet the same luck and few runs tell them apart.
    const helps = (gear: (typeof data.kit)[number], odds: number) => random() < odds && data.kit.includes(gear);
    const ore = data.ore + (helps("pickaxe", knobs.pickaxeDoubles) ? 2 : 1);
    const [falls, isCovered] = [random() < data.strain * knobs.fallChance, helps("helmet", knobs.helmetSaves)];
    const [leaks, isWarned] = [random() < knobs.gasChance, helps("canary", knobs.canaryWarns)];
    const by = falls && !isCovered ? "rock" : leaks && !isWarned && "gas";
    return [
      { type: "setData", data: { ore, strain: falls ? 0 : data.strain + 1 } },
      by && [{ type: "damagePlayer", playerId, amount: knobs.damage, by }],
    ];
  },
} satisfies Action;

const prop = {
  byPlayers: true,
  choices: () => [{}],
  apply({ state, data, knobs }, { playerId }) {
    if (!isAt(state, playerId, "seam")) return NOT_AT_SEAM;
    if (data.props === 0) return { code: "noProps", message: "You have no prop left." };
    return [
      { type: "setData", data: { props: data.props - 1, strain: Math.max(0, data.strain - knobs.propRelieves) } },
    ];
  },
} satisfies Action;

const blast = {
  byPlayers: true,
  choices: () => [{}],
  apply({ state, data, knobs }, { playerId }) {
    if (!isAt(state, playerId, "seam")) return NOT_AT_SEAM;
    if (!data.kit.includes("powder")) return { code: "noPowder", message: "You have no powder." };
    const kit = data.kit.filter((gear) => gear !== "powder");
    return [{ type: "setData", data: { kit, ore: data.ore + knobs.blastOre } }];
  },
} satisfies Action;

const scavenge = {
  byPlayers: true,
  choices: () => [{}],
  apply({ state, data }, { playerId }) {
    if (!isAt(state, playerId, "cart")) return { code: "notHere", message: "Go to the cart." };
    if (data.oreInCart === 0) return { code: "cartEmpty", message: "The cart is empty." };
    return [{ type: "setData", data: { ore: data.ore + 1, oreInCart: data.oreInCart - 1 } }];
  },
} satisfies Action;

export const rules = {
  name: "mine",
  config: { world: { tickMs: 1000 } },
  knobs,
  data,
  actions: { dig, prop, blast, scavenge },
  instead: {
    removePlayer: ({ data, knobs }: Context) =>
      data.ore < knobs.quota && { code: "tooLittleOre", message: "The lift waits for a full sack." },
  },
  view: ({ data, knobs }: Context) => ({ ...data, oreWanted: knobs.quota - data.ore }),
} as const;

export const ruleset = defineRuleset(rules);

type Move = BotAction<typeof ruleset>;
type View = BotView<typeof ruleset>;

function goTo({ markers }: View, place: string): Move[] {
  return markers.filter(({ name }) => name === place).map(({ position }) => ({ type: "movePlayer", to: position }));
}

/** Empties the cart on its way in, digs until its sack is full, and leaves. */
function minerWho(propsToSet: (custom: View["custom"]) => number): Bot<null, typeof ruleset> {
  return (view) => {
    const { oreWanted, oreInCart, kit } = view.custom;
    if (oreWanted <= 0) return { actions: goTo(view, "exit"), memory: null };
    const actions: Move[] = [];
    if (view.timeMs === 0) {
      actions.push(...goTo(view, "cart"), ...Array(oreInCart).fill({ type: "mine/scavenge" }), ...goTo(view, "seam"));
    }
    if (kit.includes("powder")) actions.push({ type: "mine/blast" });
    actions.push(...Array(propsToSet(view.custom)).fill({ type: "mine/prop" }), { type: "mine/dig" });
    return { actions, memory: null };
  };
}

export const bots = {
  miner: minerWho(({ props, strain }) => (props > 0 && strain > 0 ? 1 : 0)),
  // It wastes them all on a roof that is still sound.
  greenhorn: minerWho(({ props }) => props),
};

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
