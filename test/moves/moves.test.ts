import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { createGame, defineRuleset, parseMap, playerOf, run, step } from "../../src/index.js";
import { actionOf, choiceMoves, commonMoves, describeMove, restOf, routeOf } from "../../src/moves/index.js";

const legend = { s: { marker: "shrine" }, L: { terrain: "wall", marker: "lever" } } as const;
const noChoices = () => [];
const relicAt = (position) => ({ type: "addItem", item: { type: "other", name: "relic" }, to: { position } }) as const;

function gameOn(rows, actions = []) {
  const players = [{ id: "Ada", inventory: [{ type: "torch" as const }], loadout: ["salt" as const] }];
  return run(createGame({ seed: 1, map: parseMap(rows.join("\n"), { legend }), players }), actions).state;
}

describe("moves", () => {
  it("are offered for each place, item and kind of monster, in words", () => {
    const orc = { type: "spawnMonster", kind: "orc", position: { x: 6, y: 0 } };
    const state = gameOn(["@+s.>.."], [relicAt({ x: 3, y: 0 }), relicAt({ x: 2, y: 0 }), orc]);
    expect(commonMoves(state, "Ada").map(describeMove)).toEqual([
      "go to the shrine at (2, 0)",
      "go to the exit at (4, 0)",
      "go to the door at (1, 0)",
      "go to the relic at (3, 0)",
      "pick up the relic",
      "drop the torch",
      "light the torch",
      "use the salt",
      "open the door at (1, 0)",
      "strike the orc",
      "start sneaking",
      "wait 1 s",
      "wait 30 s",
    ]);
  });

  it("lead to the nearest item of a name that can be reached, and take it", () => {
    const state = gameOn(["@#.", ".##", "..."], [relicAt({ x: 2, y: 0 }), relicAt({ x: 2, y: 2 })]);
    const move = { verb: "pickUp", item: "relic" } as const;
    const walked = run(
      state,
      routeOf(state, "Ada", move).map((to) => ({ type: "movePlayer", to })),
    ).state;
    const taken = step(walked, actionOf(walked, "Ada", move, noChoices)).state;
    expect(taken.groundItems.map(({ position }) => position)).toEqual([{ x: 2, y: 0 }]);
  });

  it.each([
    ["a locked door", "@..*.", { x: 2, y: 0 }],
    ["a lever on a wall", "@..L.", { x: 2, y: 0 }],
    ["a marker on the floor", "@..s.", { x: 3, y: 0 }],
    ["a place that is walled off", "@.#s.", undefined],
  ])("end where a player can stand, for %s", (_, row, end) => {
    const move = { verb: "go", place: "it", to: { x: 3, y: 0 } } as const;
    expect(routeOf(gameOn([row]), "Ada", move)?.at(-1)).toEqual(end);
  });

  it("go round a marker that they are not bound for", () => {
    const route = routeOf(gameOn(["@.>.s", "....."]), "Ada", { verb: "go", place: "shrine", to: { x: 4, y: 0 } });
    expect(route).toHaveLength(5);
    expect(route).not.toContainEqual({ x: 2, y: 0 });
  });

  it("stop beside a monster, and strike it", () => {
    const state = gameOn(["@..."], [{ type: "spawnMonster", id: "m", kind: "orc", position: { x: 3, y: 0 } }]);
    const move = { verb: "strike", kind: "orc" } as const;
    expect(actionOf(state, "Ada", move, noChoices)).toBeUndefined();
    const beside = step(state, { type: "movePlayer", to: routeOf(state, "Ada", move).at(-1) }).state;
    expect(routeOf(beside, "Ada", move)).toEqual([{ x: 2, y: 0 }]);
    expect(actionOf(beside, "Ada", move, noChoices)).toMatchObject({ type: "attackMonster", monsterId: "m" });
  });

  it("know what is left of a route, and when the player is off it", () => {
    const route = [0, 1, 2].map((x) => ({ x, y: 0 }));
    expect(restOf(route, { x: 1.25, y: 0 })).toEqual([{ x: 1.25, y: 0 }, route[2]]);
    expect(restOf(route, route[2])).toEqual([route[2]]);
    expect(restOf(route, { x: 1, y: 1 })).toBeUndefined();
  });

  it("name the item in a ruleset's choice, so that the move fits the next such item too", () => {
    const shop = defineRuleset({
      name: "shop",
      actions: {
        sell: {
          byPlayers: true,
          input: z.object({ itemId: z.string() }),
          apply: (_, { itemId }) => [{ type: "removeItem", itemId }],
          choices: ({ state }, playerId) => playerOf(state, playerId).inventory.map(({ id }) => ({ itemId: id })),
        },
      },
    });
    const inventory = ["a", "b"].map((id) => ({ type: "other" as const, id, name: "ore" }));
    const state = shop.createGame({ seed: 1, map: parseMap("@"), players: [{ id: "Ada", inventory }] });
    const choices = (game, playerId) => shop.choices(game, playerId);
    const moves = choiceMoves(state, "Ada", "shop/sell", choices);
    expect(moves.map(describeMove)).toEqual(["sell (itemId: ore)"]);
    const sold = shop.step(state, actionOf(state, "Ada", moves[0], choices)).state;
    expect(actionOf(sold, "Ada", moves[0], choices)).toMatchObject({ type: "shop/sell", itemId: "b" });
  });
});
