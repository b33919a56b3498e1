import * as z from "zod/mini";
import { defineRuleset, parseMap, playerOf, terrainAt } from "../../src/index.js";

// Five relics in one room, a shrine behind a door in another, and a crypt whose key lies in a third.
export const temple = parseMap(
  `
  ###################
  #@....#.....#.....#
  #.....+.....#..r..#
  #..k..#.....+.r.r.#
  ###.###.....#.r.r.#
  #.....###+#########
  #.....#.....#.....#
  #..>..#..S..*..A..#
  #.....#.....#.....#
  ###################
  `,
  { legend: { r: { marker: "relic" }, k: { marker: "key" }, S: { marker: "shrine" }, A: { marker: "altar" } } },
);

const markersOf = (state, name) => state.map.markers.filter((marker) => marker.name === name);
const isNear = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= 1;
const carried = (state, playerId, name) => playerOf(state, playerId).inventory.find((item) => item.name === name);
const isAt = (state, playerId, name) => isNear(playerOf(state, playerId).position, markersOf(state, name)[0].position);
const refusal = (code) => ({ code, message: "Not now." });
const CRYPT_DOOR = { x: 12, y: 7 };

export const shrineDefinition = {
  name: "shrine",
  data: z.object({ prayers: z._default(z.int(), 0) }),
  onFloor: ({ state }) =>
    ["relic", "key"].flatMap((name) =>
      markersOf(state, name).map(({ position }) => ({
        type: "addItem",
        item: { type: "other", name },
        to: { position },
      })),
    ),
  actions: {
    offer: {
      byPlayers: true,
      apply({ state }, { playerId }) {
        const relic = carried(state, playerId, "relic");
        if (!isAt(state, playerId, "shrine")) return refusal("tooFar");
        return relic ? [{ type: "removeItem", itemId: relic.id }] : refusal("noRelic");
      },
      choices: () => [{}],
    },
    unlock: {
      byPlayers: true,
      apply: ({ state }, { playerId }) =>
        isNear(playerOf(state, playerId).position, CRYPT_DOOR) && carried(state, playerId, "key")
          ? [{ type: "setTile", position: CRYPT_DOOR, terrain: "closedDoor" }]
          : refusal("cannotUnlock"),
      choices: ({ state }) => (terrainAt(state, CRYPT_DOOR) === "lockedDoor" ? [{}] : []),
    },
    pray: {
      byPlayers: true,
      apply: ({ state, data }, { playerId }) =>
        isAt(state, playerId, "altar") ? [{ type: "setData", data: { prayers: data.prayers + 1 } }] : refusal("tooFar"),
      choices: () => [{}],
    },
  },
};

export const shrine = defineRuleset(shrineDefinition);

const relicsIn = ({ players, groundItems }) =>
  [...players.flatMap(({ inventory }) => inventory), ...groundItems.map(({ item }) => item)].filter(
    ({ name }) => name === "relic",
  ).length;

/** Three of the five are needed. It excuses the host, who may take away anything. */
export const enoughRelicsRemain = {
  when: (before, action) => relicsIn(before) >= 3 && !/^remove|enterFloor/.test(action.type),
  holds: (_before, _action, { state }) => relicsIn(state) >= 3,
};
