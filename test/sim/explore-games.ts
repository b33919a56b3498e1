import * as z from "zod/mini";
import { canReach, defineRuleset, playerOf } from "../../src/index.js";
import { parseScenario } from "../../src/sim/index.js";

// A temple in which each test plants one rule. Its exit opens for whoever carries two relics.

export const NO = { code: "no", message: "Not here and now." };

export const isAt = (state, playerId, place) =>
  state.map.markers.some(
    ({ name, position }) => name === place && canReach(state, playerOf(state, playerId).position, position, 0.5),
  );

export const relicsOf = (state, playerId) => playerOf(state, playerId).inventory.filter(({ name }) => name === "relic");

export const set = (data) => [{ type: "setData", data }];

/** An action of the players' that takes no input. */
export const action = (apply, more = {}) => ({ byPlayers: true, choices: () => [{}], apply, ...more });

export function temple({ numbers = {}, instead = {}, ...rules } = {}, fields = {}, module = {}) {
  const ruleset = defineRuleset({
    name: "temple",
    config: { world: { tickMs: 1000 } },
    data: z.object(
      Object.fromEntries(
        Object.entries({ gold: 0, ...numbers }).map(([key, usual]) => [key, z._default(z.number(), usual)]),
      ),
    ),
    instead: { removePlayer: ({ state }, { playerId }) => relicsOf(state, playerId).length < 2 && NO, ...instead },
    ...rules,
  });
  const scenario = parseScenario({
    map: { text: ">@.r.s.r", legend: { r: { marker: "relic" }, s: { marker: "shrine" } } },
    depth: 1,
    module: { ruleset, ...module },
    players: [{ hp: 10 }],
    groundItems: [3, 7].map((x) => ({ item: { type: "other", name: "relic" }, position: { x, y: 0 } })),
    pace: { thinkMs: 1000, walkMetersPerSecond: 8, sneakMetersPerSecond: 8 },
    end: { afterMs: 60_000 },
    ...fields,
  });
  return { ruleset, scenario };
}

export const payingRelics = { on: { itemPickedUp: ({ data }) => set({ gold: data.gold + 3 }) } };

export const hungryShrine = {
  actions: {
    offer: action(({ state }, { playerId }) => {
      const [relic] = relicsOf(state, playerId);
      return relic && isAt(state, playerId, "shrine") ? [{ type: "removeItem", itemId: relic.id }] : NO;
    }),
  },
};
