// Run round a scattered flock, and bark every sheep into the fold before the wolves come out at dusk.
import { defineRuleset, playerOf } from "wardlight";
import type { Bot, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const tile = z.object({ x: z.int(), y: z.int() });
type Tile = z.infer<typeof tile>;

const FOLD = { x: 4, y: 4 };
const BARK_TILES = 2;
const STRIDES = [-2, -1, 0, 1, 2];
/** The field is 9 tiles square. Sheep keep off its rim, so that the dog can always get behind them. */
const inPasture = (value: number) => Math.min(7, Math.max(1, value));
const inField = ({ x, y }: Tile) => x >= 0 && x <= 8 && y >= 0 && y <= 8;
const distance = (a: Tile, b: Tile) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
const shifted = ({ x, y }: Tile, dx: number, dy: number) => ({ x: inPasture(x + dx), y: inPasture(y + dy) });
const stillOut = (flock: Tile[]) => flock.filter((sheep) => distance(sheep, FOLD) > 0);

const runsFrom = ({ x, y }: Tile) =>
  STRIDES.flatMap((dy) => STRIDES.map((dx) => ({ x: x + dx, y: y + dy }))).filter(inField);

/** Each sheep in earshot bolts one tile, straight away from the dog. */
function afterBark(flock: Tile[], dog: Tile): Tile[] {
  const bolt = (sheep: Tile) => shifted(sheep, Math.sign(sheep.x - dog.x), Math.sign(sheep.y - dog.y));
  return stillOut(flock.map((sheep) => (distance(sheep, dog) <= BARK_TILES ? bolt(sheep) : sheep)));
}

export const ruleset = defineRuleset({
  name: "sheepdog",
  config: { world: { tickMs: 1000 } },
  knobs: z.object({
    duskTurn: z._default(z.int().check(z.gte(1), z.lte(99)), 22),
    strayChance: z._default(z.number().check(z.gte(0), z.lte(1)), 0.25),
  }),
  data: z.object({ flock: z._default(z.array(tile), []) }),
  actions: {
    run: {
      byPlayers: true,
      oncePerTurn: true,
      input: z.object({ to: tile }),
      choices: ({ state }, playerId) => runsFrom(playerOf(state, playerId).position).map((to) => ({ to })),
      apply: ({ state }, { playerId, to }) =>
        runsFrom(playerOf(state, playerId).position).some((spot) => distance(spot, to) === 0)
          ? [{ type: "movePlayer", playerId, to }]
          : { code: "tooFar", message: "Run up to two tiles, within the field." },
    },
    bark: {
      byPlayers: true,
      oncePerTurn: true,
      choices: () => [{}],
      apply({ state, data }, { playerId }) {
        const flock = afterBark(data.flock, playerOf(state, playerId).position);
        return [{ type: "setData", data: { flock } }, flock.length === 0 && [{ type: "removePlayer", playerId }]];
      },
    },
  },
  // A free walk on top of a run would double the dog's speed.
  instead: { movePlayer: () => ({ code: "mustRun", message: "The dog moves by running." }) },
  onTurn({ state, data, knobs, random }) {
    // The turn that is ending has not been counted yet.
    if (state.turn + 1 >= knobs.duskTurn)
      return state.players.map(({ id, hp }) => ({ type: "damagePlayer", playerId: id, amount: hp, by: "wolves" }));
    const stray = () => Math.floor(random() * 3) - 1;
    const flock = data.flock.map((sheep) => {
      const next = random() < knobs.strayChance ? shifted(sheep, stray(), stray()) : sheep;
      // No sheep enters the fold of its own will, or waiting would win.
      return distance(next, FOLD) === 0 ? sheep : next;
    });
    return [{ type: "setData", data: { flock } }];
  },
  view: ({ state, data, knobs }) => ({ flock: data.flock, fold: FOLD, turnsLeft: knobs.duskTurn - state.turn }),
});

/** Runs to where a bark does the most good, or else towards the far side of the farthest sheep. */
const collie: Bot<null, typeof ruleset> = ({ self, custom: { flock, fold } }) => {
  const scatter = (sheep: Tile[]) => sheep.reduce((sum, each) => sum + distance(each, fold), 0);
  const gain = (spot: Tile) => Math.max(0, scatter(flock) - scatter(afterBark(flock, spot)));
  const straggler = [...flock].sort((a, b) => distance(b, fold) - distance(a, fold)).at(0) ?? fold;
  const behind = { x: straggler.x + Math.sign(straggler.x - fold.x), y: straggler.y + Math.sign(straggler.y - fold.y) };
  const worth = (spot: Tile) => 10 * gain(spot) - distance(spot, behind);
  const to = runsFrom(self.position).reduce((best, spot) => (worth(spot) > worth(best) ? spot : best));
  const run = { type: "sheepdog/run", to } as const;
  return { actions: gain(to) > 0 ? [run, { type: "sheepdog/bark" }] : [run], memory: null };
};

export const bots = { collie };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
