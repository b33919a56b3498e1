import { describe, expect, it } from "vitest";
import { createGame, defaultConfig, hashState, parseConfig, parseMap } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { at, gameOn } from "../support/scene.js";

describe("createGame", () => {
  it("needs only a seed", () => {
    const state = createGame({ seed: 1 });
    expect(state).toMatchObject({
      formatVersion: 1,
      timeMs: 0,
      turn: 0,
      depth: 4,
      phase: "investigation",
      map: null,
      players: [],
    });
    expect(state.config).toBe(defaultConfig);
  });

  it('reads 7 and "7" as one seed, and -0 as 0', () => {
    expect(createGame({ seed: 7 })).toEqual(createGame({ seed: "7" }));
    expect(createGame({ seed: -0 })).toEqual(createGame({ seed: 0 }));
  });

  it("puts a player on each @, unless it is given players", () => {
    expect(gameOn(".@.@").players.map(({ id, position }) => [id, position])).toEqual([
      ["player-1", at(1, 0)],
      ["player-2", at(3, 0)],
    ]);
    expect(gameOn(".@.@", { players: [{ id: "ada" }] }).players).toMatchObject([{ id: "ada", position: at(1, 0) }]);
    expect(gameOn(".@.@", { players: [] }).players).toEqual([]);
  });

  it("gives no default id that a later player or item brings", () => {
    const players = [{ loadout: ["sage"] }, { id: "player-1", inventory: [{ type: "torch", id: "item-1" }] }];
    expect(createGame({ seed: 1, players }).players).toMatchObject([
      { id: "player-2", loadout: [{ id: "item-2" }] },
      { id: "player-1", inventory: [{ id: "item-1" }] },
    ]);
  });

  it("shares a map and a config that the library made, and copies any other", () => {
    const [map, config] = [parseMap("@.."), parseConfig({ players: { hp: 3 } })];
    const shared = createGame({ seed: 1, map, config });
    expect(shared.map).toBe(map);
    expect(shared.config).toBe(config);

    const plain = structuredClone({ seed: 1, map, config });
    const copied = createGame(plain);
    plain.map.rows[0] = "###";
    plain.config.players.hp = 9;
    expect(hashState(copied)).toBe(hashState(shared));
    expect(Object.isFrozen(copied.map.rows) && Object.isFrozen(copied.config.players)).toBe(true);
  });

  it("copies x, y and z from an engine's vector, and drops the sign of zero", () => {
    class Vector {
      isVector = true;
      y = 2;
      z = 1.5;
      get x() {
        return -0;
      }
    }
    expect(createGame({ seed: 1, players: [{ position: new Vector() }] }).players[0].position).toStrictEqual(
      at(0, 2, 1.5),
    );
  });

  it.each([
    [undefined, "invalidInput", /createGame: got nothing\. Use an object/],
    [{}, "invalidInput", /seed: got nothing\. Use a whole number or a string/],
    [{ seed: 1.5 }, "invalidInput", /seed: got 1\.5/],
    [{ seed: Number.NaN }, "invalidInput", /seed: got NaN/],
    [{ seed: 1, dept: 2 }, "invalidInput", /dept: unknown key.*"depth"/],
    [{ seed: 1, depth: -1 }, "invalidInput", /depth: got -1\. Use at least 0/],
    [{ seed: 1, phase: "equipement" }, "invalidInput", /Did you mean "equipment"/],
    [{ seed: 1, map: "#@#" }, "invalidMap", /parseMap/],
    [{ seed: 1, config: { hunt: { warningMs: -1 } } }, "invalidConfig", /hunt\.warningMs: got -1/],
    [{ seed: 1, players: [{ loadout: ["garlic"] }] }, "invalidInput", /players\[0\]\.loadout\[0\].*"garlic"/],
    [
      { seed: 1, players: [{ loadout: ["sage", "sage", "sage", "sage"] }] },
      "invalidInput",
      /players\[0\]: A loadout has 3 slots/,
    ],
    [{ seed: 1, players: [{ id: "a" }, { id: "a" }] }, "invalidInput", /players\[1\]: The id "a" is in use/],
    [
      { seed: 1, map: parseMap("#."), players: [{ position: at(0, 0) }] },
      "invalidInput",
      /players\[0\].*wall.*position/,
    ],
  ])("explains the bad setup %j", (setup, code, message) => {
    expectError(() => createGame(setup), code, message);
  });
});
