import fc from "fast-check";
import * as z from "zod/mini";
import { defineRuleset } from "../../src/index.js";

export const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: 1, numRuns });
export const distinct = (values) => [...new Set(values)].sort();

const markerOf = (state, name) => state.map.markers.find((marker) => marker.name === name).position;
const isNear = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= 1;

/** Its floors need the marker `exit`, with no player on it. */
export const heistDefinition = {
  name: "heist",
  config: { monsters: { moth: { extends: "bat" } }, players: { hp: 40 } },
  knobs: z.object({
    bounty: z._default(z.int().check(z.gte(1), z.lte(50)), 5),
    alarm: z.prefault(z.object({ loud: z._default(z.boolean(), false), ms: z._default(z.int(), 300) }), {}),
  }),
  data: z.object({ gold: z._default(z.int(), 0) }),
  actions: {
    douse: {
      input: z.object({ lightId: z.string() }),
      byPlayers: true,
      apply({ state, data, knobs }, { playerId, lightId }) {
        const light = state.lights.find(({ id }) => id === lightId);
        const player = state.players.find(({ id }) => id === playerId);
        if (!light || !isNear(light.position, player.position)) return { code: "tooFar", message: "Go closer." };
        return [
          { type: "removeLight", id: lightId },
          { type: "setData", data: { gold: data.gold + knobs.bounty } },
          { type: "announce", name: "doused" },
        ];
      },
      choices: ({ state }) => state.lights.map(({ id }) => ({ lightId: id })),
    },
    tax: { apply: () => [{ type: "setData", data: { gold: 0 } }], choices: () => [{}] },
    bribe: { byPlayers: true, apply: () => [] },
  },
  onFloor: ({ state }) => [
    { type: "spawnMonster", kind: "moth", position: markerOf(state, "exit"), control: "host" },
    { type: "spawnEntity", kind: "spirit", position: markerOf(state, "exit"), control: "host" },
    ["player", "exit"].map((id) => ({ type: "setLight", id, position: markerOf(state, id), radius: 3, intensity: 99 })),
  ],
};

export const heist = defineRuleset(heistDefinition);
