import { defineRuleset, playerOf } from "wardlight";
import * as z from "zod";

const PRICES = { apple: 3, pear: 5, plum: 1 };
const MUD = [0, 1, 2].map((y) => Array.from({ length: 11 }, (_, x) => Number(x === 3 && y === 2)));
const NO = { code: "no", message: "No." };
const isAt = (state, playerId, x, y) => {
  const { position } = playerOf(state, playerId);
  return position.x === x && position.y === y;
};

export const ruleset = defineRuleset({
  name: "orchard",
  data: z.object({ fruit: z.int().default(0), water: z.int().default(0) }),
  actions: {
    pick: {
      byPlayers: true,
      input: z.object({ kind: z.string() }),
      choices: () => Object.keys(PRICES).map((kind) => ({ kind })),
      apply: ({ state, data }, { playerId }) =>
        isAt(state, playerId, 0, 0) && data.fruit < 4 ? [{ type: "setData", data: { fruit: data.fruit + 1 } }] : NO,
    },
    draw: {
      byPlayers: true,
      choices: () => [{}],
      apply: ({ state, data }, { playerId }) =>
        isAt(state, playerId, 0, 2) ? [{ type: "setData", data: { water: data.water + 1 } }] : NO,
    },
    hop: {
      byPlayers: true,
      input: z.object({ way: z.string() }),
      choices: () => [{ way: "far" }, { way: "home" }],
      apply({ state }, { playerId, way }) {
        const { x, y } = playerOf(state, playerId).position;
        return [{ type: "movePlayer", playerId, to: way === "far" ? { x: x + 2, y } : { x: 1, y: 1 }, teleport: true }];
      },
    },
    unlock: {
      byPlayers: true,
      input: z.object({ x: z.int(), y: z.int() }),
      choices: () => [0, 1, 2].map((y) => ({ x: 7, y })),
      apply: (_, { x, y }) => [{ type: "setTile", position: { x, y }, terrain: "openDoor" }],
    },
  },
  view: ({ data }) => ({ ...data, prices: PRICES, mud: MUD }),
});
