// A deduction game: a corvette hears only how far off a submarine is, and must sink it with a few depth charges.
import { defineRuleset, playerOf } from "wardlight";
import type { Bot, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(99)), usual);
const chance = (usual: number) => z._default(z.number().check(z.gte(0), z.lte(1)), usual);
const tile = z.object({ x: z.int(), y: z.int() });
type Tile = z.infer<typeof tile>;

const SIZE = 9;
const SEA = Array.from({ length: SIZE * SIZE }, (_, index) => ({ x: index % SIZE, y: Math.floor(index / SIZE) }));
const HEADINGS = ["north", "east", "south", "west"] as const;
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

const between = (a: Tile, b: Tile) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
const ahead = ({ x, y }: Tile, to: keyof typeof STEPS) => ({ x: x + STEPS[to][0], y: y + STEPS[to][1] });
const isSea = ({ x, y }: Tile) => x >= 0 && y >= 0 && x < SIZE && y < SIZE;
const oneOf = <T>(list: readonly T[], random: () => number) => list[Math.floor(random() * list.length)];

export const ruleset = defineRuleset({
  name: "sonar",
  config: { world: { tickMs: 1000, turnMs: 1000 } },
  knobs: z.object({ falseEcho: chance(0.3), creepChance: chance(0.2) }),
  data: z.object({
    sub: z._default(tile, { x: 0, y: 0 }),
    fuel: count(14),
    charges: count(2),
    pings: z._default(z.array(z.object({ from: tile, range: z.int() })), []),
  }),
  onFloor: ({ random }) => [{ type: "setData", data: { sub: oneOf(SEA, random) } }],
  actions: {
    sail: {
      byPlayers: true,
      oncePerTurn: true,
      input: z.object({ heading: z.enum(HEADINGS) }),
      choices: () => HEADINGS.map((heading) => ({ heading })),
      apply({ state, data, knobs, random }, { playerId, heading }) {
        const to = ahead(playerOf(state, playerId).position, heading);
        if (!isSea(to)) return { code: "aground", message: "That way is land." };
        if (data.fuel === 0) return [{ type: "announce", name: "gotAway" }];
        const crept = ahead(data.sub, oneOf(HEADINGS, random));
        const sub = random() < knobs.creepChance && isSea(crept) ? crept : data.sub;
        const error = random() < knobs.falseEcho ? oneOf([-1, 1], random) : 0;
        const pings = [...data.pings, { from: to, range: Math.max(0, between(to, sub) + error) }];
        return [
          { type: "movePlayer", playerId, to },
          { type: "setData", data: { sub, pings, fuel: data.fuel - 1 } },
        ];
      },
    },
    // A charge rolls off the stern, so the ship must be right above the submarine.
    drop: {
      byPlayers: true,
      oncePerTurn: true,
      choices: () => [{}],
      apply({ state, data }, { playerId }) {
        if (data.charges === 0) return { code: "noCharges", message: "The racks are empty." };
        const hits = between(playerOf(state, playerId).position, data.sub) === 0;
        return [
          { type: "setData", data: { charges: data.charges - 1 } },
          hits ? [{ type: "removePlayer", playerId }] : data.charges === 1 && [{ type: "announce", name: "gotAway" }],
        ];
      },
    },
  },
  instead: { movePlayer: () => ({ code: "useHelm", message: "Give the helm a heading." }) },
  view: ({ data: { fuel, charges, pings } }) => ({ fuel, charges, pings, range: pings.at(-1)?.range ?? null }),
});

/** Steers for the tile that best fits the pings, and drops a charge once the echo agrees. */
const captain: Bot<boolean, typeof ruleset> = ({ self, custom: { pings, range, fuel } }, hasJustMissed) => {
  // The submarine creeps, so an old ping counts for less than a new one.
  const misfit = (spot: Tile) =>
    pings.reduce((sum, ping) => sum * 0.7 + Math.abs(between(ping.from, spot) - ping.range), 0);
  const isHere = (spot: Tile) => between(spot, self.position) === 0;
  const [best, second] = [...SEA].sort((a, b) => misfit(a) - misfit(b));
  if (!hasJustMissed && ((isHere(best) && range === 0) || fuel === 0)) {
    return { actions: [{ type: "sonar/drop" }], memory: true };
  }
  const goal = isHere(best) ? second : best;
  const [heading] = HEADINGS.filter((each) => isSea(ahead(self.position, each))).sort(
    (a, b) => between(ahead(self.position, a), goal) - between(ahead(self.position, b), goal),
  );
  return { actions: [{ type: "sonar/sail", heading }], memory: false };
};

export const bots = { captain };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
