// Flee north over a thawing river: leap between drifting ice floes, and reach the far bank before the cold kills you.
import { defineRuleset, playerOf } from "wardlight";
import type { Bot, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const WIDTH = 7;
/** The drift of each row in a turn, from the far bank to the near one. Ice that leaves one side enters at the other. */
const CURRENTS = [0, 1, -1, 2, -1, 1, -2, 1, -1, 0];
const LEAPS = { north: [0, -1], east: [1, 0], west: [-1, 0], south: [0, 1] } as const;
const WAYS = ["north", "east", "west", "south"] as const;

type Tile = { x: number; y: number };
/** Row by row, the turns for which a tile will bear a body. 0 is open water. */
type Ice = readonly (readonly number[])[];

const chance = (usual: number) => z._default(z.number().check(z.gte(0), z.lte(1)), usual);
const wrapped = (x: number) => (x + WIDTH) % WIDTH;
const isBank = (y: number) => CURRENTS[y] === 0;
const bears = (ice: Ice, { x, y }: Tile) => ice[y]?.[x] ?? 0;
const landing = ({ x, y }: Tile, way: keyof typeof LEAPS) => ({ x: wrapped(x + LEAPS[way][0]), y: y + LEAPS[way][1] });

export const ruleset = defineRuleset({
  name: "floes",
  config: { world: { tickMs: 1000 } },
  knobs: z.object({
    iceShare: chance(0.55),
    /** What a turn in open water costs, on top of the 1 that the wind takes from anyone. */
    waterChill: z._default(z.int().check(z.gte(0), z.lte(99)), 8),
  }),
  data: z.object({ ice: z._default(z.array(z.array(z.int().check(z.gte(0)))), []) }),
  actions: {
    leap: {
      byPlayers: true,
      oncePerTurn: true,
      input: z.object({ way: z.enum(WAYS) }),
      choices: () => WAYS.map((way) => ({ way })),
      apply({ state }, { playerId, way }) {
        const to = landing(playerOf(state, playerId).position, way);
        if (to.y >= CURRENTS.length) return { code: "noWayBack", message: "There is no going back." };
        return [to.y === 0 ? { type: "removePlayer", playerId } : { type: "movePlayer", playerId, to, teleport: true }];
      },
    },
  },
  // To the map the river is floor, so a plain walk would cross it dry.
  instead: { movePlayer: () => ({ code: "mustLeap", message: "You can only leap here." }) },
  onFloor({ knobs, random }) {
    const floe = () => (random() < knobs.iceShare ? 1 + Math.floor(random() * 3) : 0);
    const ice = CURRENTS.map((_, y) => Array.from({ length: WIDTH }, () => (isBank(y) ? 3 : floe())));
    return [{ type: "setData", data: { ice } }];
  },
  onTurn({ state, data, knobs }) {
    const living = state.players.filter(({ hp }) => hp > 0);
    const isTrodden = (x: number, y: number) => living.some(({ position }) => position.x === x && position.y === y);
    const worn = data.ice.map((row, y) =>
      row.map((left, x) => (left && !isBank(y) && isTrodden(x, y) ? left - 1 : left)),
    );
    const ice = worn.map((row, y) => row.map((_, x) => row[wrapped(x - CURRENTS[y])]));
    return [
      { type: "setData", data: { ice } },
      living.map(({ id: playerId, position: { x, y } }) => [
        { type: "movePlayer", playerId, to: { x: wrapped(x + CURRENTS[y]), y }, teleport: true },
        { type: "damagePlayer", playerId, amount: bears(data.ice, { x, y }) ? 1 : 1 + knobs.waterChill, by: "cold" },
      ]),
    ];
  },
  view: ({ data, knobs }) => ({ ice: data.ice, currents: CURRENTS, waterChill: knobs.waterChill }),
});

/** Takes any floe ahead, and else rides its own while that lasts. It swims only when no ice is in reach. */
const fugitive: Bot<null, typeof ruleset> = ({ self: { position }, custom: { ice } }) => {
  const way = WAYS.find((each) => bears(ice, landing(position, each)) > 0) ?? "north";
  const isDryAhead = bears(ice, landing(position, "north")) > 0;
  const waits = !isDryAhead && bears(ice, position) > 0;
  return { actions: waits ? [] : [{ type: "floes/leap", way }], memory: null };
};

export const bots = { fugitive };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
