// A duel in a pit: the ogre shows where its next blow will fall, and each turn you step, roll, strike or draw breath.
import { defineRuleset, type Position, playerOf, type RulesetQueryContext, terrainAt } from "wardlight";
import type { Bot, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(99)), usual);
const tile = z.object({ x: z.int(), y: z.int() });
const BLOWS = ["smash", "sweep", "charge"] as const;
const OFFSETS = [-2, -1, 0, 1, 2].flatMap((y) => [-2, -1, 0, 1, 2].map((x) => ({ x, y })));

const knobs = z.object({
  fullBreath: count(5),
  restGives: count(3),
  rollCosts: count(2),
  strikeCosts: count(1),
  /** A roll may end where it began, so that no duel is safe and a long one is a risk. */
  rollSlips: z._default(z.number().check(z.gte(0), z.lte(1)), 0.25),
});
const data = z.object({ breath: count(5), marked: z._default(z.array(tile), []) });
const move = z.object({ kind: z.enum(["step", "roll", "strike", "rest"]), to: tile });

const gap = (a: Position, b: Position) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
const around = ({ x, y }: Position) => OFFSETS.map((offset) => ({ x: x + offset.x, y: y + offset.y }));

/** One list serves both `choices` and `apply`, so the two cannot disagree. */
function movesOf(context: RulesetQueryContext<typeof data, typeof knobs>, playerId: string): z.infer<typeof move>[] {
  const { state, data, knobs } = context;
  const here = playerOf(state, playerId).position;
  return around(here).flatMap((to): z.infer<typeof move>[] => {
    const tiles = gap(here, to);
    if (tiles === 0) return [{ kind: "rest", to }];
    if (state.monsters.some(({ position }) => gap(position, to) === 0)) {
      return tiles === 1 && data.breath >= knobs.strikeCosts ? [{ kind: "strike", to }] : [];
    }
    if (terrainAt(state, to) !== "floor") return [];
    if (tiles === 1) return [{ kind: "step", to }];
    return data.breath >= knobs.rollCosts ? [{ kind: "roll", to }] : [];
  });
}

/** Each blow asks for another answer: a roll from the smash, a retreat from the sweep, a sidestep from the charge. */
function tilesUnder(blow: (typeof BLOWS)[number], ogre: Position, prey: Position): Position[] {
  if (blow === "smash") return around(prey).filter((at) => gap(at, prey) <= 1);
  if (blow === "sweep") return around(ogre).filter((at) => gap(at, ogre) === 1);
  return around(prey).filter((at) => at.x === prey.x || at.y === prey.y);
}

export const ruleset = defineRuleset({
  name: "ogre",
  // The ogre harms only through its marks. At a speed of 0 it walks only when `onTurn` lets it.
  config: { world: { tickMs: 1000 }, monsters: { ogre: { extends: "orc", hp: 24, damage: 0, speed: 0, torch: null } } },
  knobs,
  data,
  actions: {
    act: {
      byPlayers: true,
      oncePerTurn: true,
      input: move,
      choices: movesOf,
      apply(context, { playerId, kind, to }) {
        const { state, data, knobs, random } = context;
        if (!movesOf(context, playerId).some((open) => open.kind === kind && gap(open.to, to) === 0)) {
          return { code: "cannot", message: "You lack the reach, the room or the breath." };
        }
        const change = { step: 0, roll: -knobs.rollCosts, strike: -knobs.strikeCosts, rest: knobs.restGives }[kind];
        const target = state.monsters.find(({ position }) => gap(position, to) === 0);
        const slips = kind === "roll" && random() < knobs.rollSlips;
        return [
          { type: "setData", data: { breath: Math.min(knobs.fullBreath, data.breath + change) } },
          target
            ? { type: "attackMonster", playerId, monsterId: target.id }
            : !slips && { type: "movePlayer", playerId, to, teleport: true },
        ];
      },
    },
  },
  // A free walk or blow would come on top of the turn's one move.
  instead: {
    movePlayer: () => ({ code: "oneMove", message: "Step or roll with ogre/act." }),
    attackMonster: () => ({ code: "oneMove", message: "Strike with ogre/act." }),
  },
  onTurn({ state, data, random }) {
    const [ogre, prey] = [state.monsters.at(0), state.players.at(0)];
    if (ogre === undefined || prey === undefined) return [];
    if (data.marked.length === 0) {
      const blow = BLOWS[Math.floor(random() * BLOWS.length)];
      return [{ type: "setData", data: { marked: tilesUnder(blow, ogre.position, prey.position) } }];
    }
    // The turn after a blow is unmarked: that is the opening, and the time to rest.
    const isHit = data.marked.some((at) => gap(at, prey.position) === 0);
    return [
      { type: "setData", data: { marked: [] } },
      isHit && { type: "damagePlayer", playerId: prey.id, amount: 1, by: ogre.id },
      { type: "monsterTurn", monsterId: ogre.id },
    ];
  },
  on: { monsterDied: () => [{ type: "announce", name: "ogreSlain", audience: "everyone" }] },
  view: ({ data, knobs }) => ({ ...data, ...knobs }),
});

/** Leaves the marks if it can, stays close, and strikes only while that leaves it the breath for a roll. */
const duellist: Bot<null, typeof ruleset> = ({ self, monsters, custom }, _memory, _random, { choices }) => {
  const ogre = monsters.at(0)?.position ?? self.position;
  const isFresh = custom.breath >= custom.rollCosts + custom.strikeCosts;
  const liking = { strike: isFresh ? 3 : 0, rest: isFresh ? 0 : 3, step: 0.5, roll: -2 };
  const worth = ({ kind, to }: z.infer<typeof move>) => {
    const end = kind === "strike" ? self.position : to;
    return liking[kind] - gap(end, ogre) - (custom.marked.some((at) => gap(at, end) === 0) ? 10 : 0);
  };
  const best = [...choices("ogre/act")].sort((a, b) => worth(b) - worth(a));
  return { actions: best.slice(0, 1), memory: null };
};

export const bots = { duellist };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ endedBy }) => endedBy !== undefined };
