import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createGame, defaultConfig, loadGame, parseConfig, parseMap, step } from "../../src/index.js";
import { arbitraryActions, arbitraryConfig, arbitraryGame, arbitraryMap } from "../../src/testing/index.js";
import { errorOf } from "../support/scene.js";

const sample = (arbitrary, numRuns = 100) => fc.sample(arbitrary, { seed: 1, numRuns });
const distinct = (values) => [...new Set(values)].sort();
const smallest = (arbitrary, fails) =>
  fc.check(
    fc.property(arbitrary, (value) => !fails(value)),
    { seed: 1, numRuns: 1000 },
  ).counterexample[0];

function tally(plays) {
  const total = { steps: 0, refused: 0, timeMs: 0, types: new Set() };
  for (const [game, actions] of plays) {
    let state = game;
    for (const action of actions) {
      const result = step(state, action);
      total.steps++;
      total.refused += result.refusal ? 1 : 0;
      total.types.add(action.type);
      state = result.state;
    }
    total.timeMs += state.timeMs;
  }
  return total;
}

describe("arbitraryMap", () => {
  it("draws every terrain, rooms, and a start and an exit on floor", () => {
    const maps = sample(arbitraryMap());
    expect(distinct(maps.flatMap((map) => [...map.rows.join("")]))).toEqual([..."#.,+*'=_"].sort());
    expect(distinct(maps.map((map) => map.rooms.length))).toEqual([0, 1, 2]);
    for (const { markers, rows } of maps) {
      expect(markers.map(({ name, position }) => `${name} ${rows[position.y][position.x]}`)).toEqual([
        "player .",
        "exit .",
      ]);
    }
  });

  it("keeps to the size asked for, down to one tile", () => {
    const maps = sample(arbitraryMap({ width: 1, height: { min: 1, max: 3 } }));
    expect(distinct(maps.map(({ width, height }) => `${width}×${height}`))).toEqual(["1×1", "1×2", "1×3"]);
  });

  it("shrinks to the least that fails", () => {
    const map = smallest(arbitraryMap(), ({ rows }) => rows.join("").includes("="));
    expect([map.width, map.height, map.rooms, map.rows.join("").replaceAll(".", "")]).toEqual([8, 8, [], "="]);
  });
});

describe("arbitraryConfig", () => {
  it("gives checked configs that vary in every section, with nulls and zeros among them", () => {
    const configs = sample(arbitraryConfig(), 200);
    for (const config of configs) expect(parseConfig(config)).toBe(config);
    for (const section of Object.keys(defaultConfig)) {
      expect(distinct(configs.map((config) => JSON.stringify(config[section]))).length, section).toBeGreaterThan(10);
    }
    expect(configs.some(({ world }) => world.turnMs === null)).toBe(true);
    expect(configs.some(({ hunt }) => hunt.warningMs === 0)).toBe(true);
  });

  it("leaves pinned knobs alone, and keeps each range's knob inside it", () => {
    const configs = sample(
      arbitraryConfig({
        pinned: { hunt: { warningMs: 1234 }, monsters: { goblin: { torch: null }, imp: { extends: "bat" } } },
        ranges: {
          "protection.crucifix.charges": { min: 4, max: 6 },
          "protection.crucifix.radiusMeters": { min: 1, max: 2 },
        },
      }),
    );
    expect(
      distinct(
        configs.map(({ hunt, monsters }) => `${hunt.warningMs} ${monsters.goblin.torch} ${monsters.imp.extends}`),
      ),
    ).toEqual(["1234 null bat"]);
    expect(distinct(configs.map(({ protection }) => protection.crucifix.charges))).toEqual([4, 5, 6]);
    const radii = distinct(configs.map(({ protection }) => protection.crucifix.radiusMeters));
    expect([radii[0], radii.at(-1), radii.length > 30]).toEqual([1, 2, true]);
  });

  it("varies only the ranges when a whole config is pinned", () => {
    for (const config of sample(
      arbitraryConfig({ pinned: defaultConfig, ranges: { "players.hp": { min: 1, max: 5 } } }),
      20,
    )) {
      expect(config.players.hp).toBeLessThanOrEqual(5);
      expect(config).toEqual(parseConfig({ players: { hp: config.players.hp } }));
    }
  });

  it("never lets a min pass its max, where their ranges overlap", () => {
    const span = { min: 1, max: 9 };
    const configs = sample(
      arbitraryConfig({ ranges: { "hunt.durationMs.min": span, "hunt.durationMs.max": span } }),
      50,
    );
    expect(configs.filter(({ hunt }) => hunt.durationMs.min > hunt.durationMs.max)).toEqual([]);
  });

  it("shrinks to the defaults but for the knob that matters", () => {
    const config = smallest(arbitraryConfig(), ({ protection }) => protection.slots < 3);
    expect(config).toEqual(parseConfig({ protection: { slots: 0 } }));
  });
});

describe("arbitraryGame", () => {
  it("gives valid games at time 0 on the default config, with a first player and entity", () => {
    const games = sample(arbitraryGame());
    for (const game of games) {
      expect(loadGame(game)).toEqual(game);
      expect([game.timeMs, game.players[0].id, game.entities[0].id]).toEqual([0, "player-1", "entity-1"]);
      expect(game.config).toEqual(defaultConfig);
    }
    expect(distinct(games.flatMap((game) => game.monsters.map(({ kind }) => kind)))).toEqual(
      Object.keys(defaultConfig.monsters).sort(),
    );
    expect(distinct(games.flatMap((game) => game.entities.map(({ kind }) => kind)))).toEqual(
      Object.keys(defaultConfig.entities).sort(),
    );
  });

  it("follows its options", () => {
    const map = parseMap("@....");
    const options = { map, depth: 1, phase: "equipment", players: 2, monsters: 2, entities: 3 };
    const config = { protection: { slots: 1 } };
    for (const game of sample(
      arbitraryGame({ ...options, config, monsterKinds: ["orc"], entityKinds: ["mare"] }),
      20,
    )) {
      expect(game.map).toBe(map);
      expect([game.depth, game.phase]).toEqual([1, "equipment"]);
      expect(game.players.map(({ loadout }) => loadout.length)).toEqual([1, 1]);
      expect([...game.monsters, ...game.entities].map(({ kind }) => kind)).toEqual([
        "orc",
        "orc",
        "mare",
        "mare",
        "mare",
      ]);
    }
  });

  it("hands out no torch that the config could not have", () => {
    const config = { torches: { playerFuel: { min: 3, max: 3 } }, monsters: { orc: { torch: { spawnChance: 0 } } } };
    for (const game of sample(arbitraryGame({ config, monsterKinds: ["orc", "wolf"] }), 50)) {
      expect(game.monsters.filter(({ pocketConsumable }) => pocketConsumable?.type === "torch")).toEqual([]);
      for (const { inventory } of game.players) expect(inventory[0].fuel).toBeLessThanOrEqual(3);
    }
  });

  it("has no monsters, and only a host's entities, without a map", () => {
    const actors = sample(arbitraryGame({ map: null }), 30).flatMap((game) => [...game.monsters, ...game.entities]);
    expect(distinct(actors.map(({ id, control }) => `${id} ${control}`))).toEqual(["entity-1 host", "entity-2 host"]);
  });
});

describe("arbitraryActions", () => {
  it("never throws on a generated game, is mostly legal there, and lets time pass", () => {
    const games = fc.oneof(arbitraryGame(), arbitraryGame({ config: arbitraryConfig() }));
    const { steps, refused, timeMs, types } = tally(sample(fc.tuple(games, arbitraryActions())));
    expect(refused / steps).toBeLessThan(0.3);
    expect(timeMs / 100).toBeGreaterThan(20_000);
    expect(types.size).toBeGreaterThan(30);
  });

  it("is nearly always legal on the game that it is given, with or without a map", () => {
    const games = [...sample(arbitraryGame(), 10), ...sample(arbitraryGame({ map: null }), 10)];
    const plays = games.flatMap((game) => sample(arbitraryActions({ game }), 3).map((actions) => [game, actions]));
    const { steps, refused } = tally(plays);
    expect(refused / steps).toBeLessThan(0.1);
  });

  it("copes with a game that has nobody in it", () => {
    const game = createGame({ seed: 1 });
    expect(tally(sample(arbitraryActions({ game }), 20).map((actions) => [game, actions])).steps).toBeGreaterThan(100);
  });

  it("keeps to its types, weights and tries", () => {
    const lists = sample(
      arbitraryActions({ types: ["advance", "endTurn", "emitNoise"], weights: { endTurn: 0 }, tries: 7 }),
      20,
    );
    expect(distinct(lists.flat().map(({ type }) => type))).toEqual(["advance", "emitNoise"]);
    expect(distinct(lists.map((list) => list.length))).toEqual([7]);
  });

  it("changes knobs only when it is given changes, and never those of the world", () => {
    const changes = (config) =>
      distinct(
        sample(arbitraryActions({ types: ["setConfig"], tries: 2, config }), 5)
          .flat()
          .map((action) => JSON.stringify(action.config)),
      );
    expect(changes(undefined)).toEqual(["{}"]);
    expect(changes({ world: { tickMs: 50 }, players: { hp: 3 } })).toEqual(['{"players":{"hp":3}}']);
  });

  it("sets both ends of a range, since one alone might pass the game's other", () => {
    const game = createGame({ seed: 1, config: { torches: { lightDistance: { min: 0, max: 1 } } } });
    const config = { torches: { lightDistance: { min: 5 } } };
    expect(sample(arbitraryActions({ game, config, types: ["setConfig"], tries: 1 }), 1)).toEqual([
      [{ type: "setConfig", config: { torches: { lightDistance: { min: 5, max: 10 } } } }],
    ]);
  });

  it("shrinks to the one action that fails", () => {
    const actions = smallest(arbitraryActions(), (list) => list.some(({ type }) => type === "emitNoise"));
    expect(actions).toMatchObject([{ type: "emitNoise", volume: 0 }]);
  });
});

it.each([
  [() => arbitraryMap({ widht: 9 }), /widht.*Did you mean "width"/],
  [() => arbitraryMap({ width: 5000 }), /width.*5000.*4096/s],
  [() => arbitraryMap({ height: { min: 9, max: 2 } }), /height: min is greater than max/],
  [() => arbitraryConfig({ pinned: { hunt: { warnigMs: 1 } } }), /hunt\.warnigMs.*"warningMs"/],
  [() => arbitraryConfig({ ranges: { "protection.crucifix.charge": { min: 1, max: 2 } } }), /"charges"/],
  [() => arbitraryConfig({ ranges: { "protection.crucifix.charges": { min: 0, max: 2 } } }), /charges: got 0/],
  [() => arbitraryConfig({ ranges: { "players.hp": [1, 2] } }), /players\.hp.*a list of 2/],
  [() => arbitraryGame({ config: { hunt: 3 } }), /hunt: got 3/],
  [() => arbitraryGame({ map: "#@#" }), /parseMap/],
  [() => sample(arbitraryGame({ map: parseMap("##") })), /no floor/],
  [() => sample(arbitraryGame({ entityKinds: ["demno"] })), /Did you mean "demon"/],
  [() => arbitraryActions({ types: ["advnace"] }), /Did you mean "advance"/],
  [() => arbitraryActions({ types: [] }), /no type is left/],
  [() => arbitraryActions({ game: arbitraryGame() }), /arbitraryActions: game: .*checkRule/],
])("explains a bad option: %s", (call, message) => {
  expect(errorOf(call).message).toMatch(message);
});
