import { describe, expect, test } from "vitest";
import { findPath, hashState, lightAt, monsterSees, parseMap, saveGame, saveReplay, terrainAt } from "wardlight";
import { legend } from "../../examples/stealth/generator.js";
import { heist } from "../../examples/stealth/heist.js";
import { marked } from "../../examples/stealth/tiles.js";

const SEEDS = Array.from({ length: 40 }, (_, seed) => seed);
const DOUSE = { type: "heist/douse" };

/** A game on a drawn floor, and ways to play it that fail at a refusal. */
function scene(drawing, { custom = {}, seed = 1, players = [{ sneaking: true }], data = {} } = {}) {
  const game = {
    state: heist.createGame({ seed, map: parseMap(drawing, { legend }), config: { custom }, players, data }),
    play(...actions) {
      const { state, events, refusal } = heist.run(game.state, actions);
      expect(refusal).toBeUndefined();
      game.state = state;
      return events;
    },
    turns: (count) => game.play(...Array.from({ length: count }, () => ({ type: "endTurn" }))),
    walk: (x, y) => game.play({ type: "movePlayer", to: { x, y } }),
    spawn: (kind, x, y, more = {}) =>
      game.play({ type: "spawnMonster", id: kind, kind, position: { x, y }, patrol: [{ x, y }], ...more }),
    monster: (kind) => game.state.monsters.find((monster) => monster.kind === kind),
    refusalOf(action) {
      const { state, refusal } = heist.step(game.state, action);
      expect(state).toBe(game.state);
      return refusal.code;
    },
  };
  return game;
}

const announced = (events) => events.filter(({ type }) => type === "announced").map(({ name }) => name);
const amounts = (events, type) => events.filter((event) => event.type === type).map(({ amount }) => amount);
const generated = (seed, custom = {}) => heist.createGame({ seed, config: { custom }, players: [{}] });

const HALL = `
  ####S#########
  #...@........#
  #............#
  #............#
  ##############
`;
const DARK_HALL = HALL.replace("S", "#");
const WEST = { facing: { x: -1, y: 0 } };

describe("a generated floor", () => {
  test("has its key before the locked door, and its stairs behind it", () => {
    for (const seed of SEEDS) {
      const state = generated(seed);
      const [start, [key], [stairs]] = [state.players[0].position, marked(state, "key"), marked(state, "stairs")];
      const y = state.map.rows.findIndex((row) => row.includes("*"));
      const position = { x: state.map.rows[y].indexOf("*"), y };
      const unlocked = heist.step(state, { type: "setTile", position, terrain: "openDoor" }).state;
      expect(state.groundItems).toMatchObject([{ position: key, item: { name: "key" } }]);
      expect(findPath(state, start, key)).not.toBeNull();
      expect(findPath(state, start, stairs)).toBeNull();
      expect(findPath(unlocked, start, stairs)).not.toBeNull();
    }
  });

  test("starts the thief unseen, and has each sconce over a floor", () => {
    for (const seed of SEEDS) {
      const state = generated(seed, { guards: 6 });
      expect(state.monsters.map(({ kind }) => kind)).toEqual([...Array(6).fill("guard"), "lurker"]);
      expect(state.monsters.filter(({ id }) => monsterSees(state, id))).toEqual([]);
      const feet = marked(state, "sconce").map(({ x, y }) => terrainAt(state, { x, y: y + 1 }));
      expect(feet).toEqual(Array(8).fill("floor"));
    }
  });

  test("leaves a thief who waits at the start in peace", () => {
    for (const seed of SEEDS.slice(0, 12)) {
      expect(heist.step(generated(seed), { type: "advance", ms: 20_000 }).state.data.alarms).toBe(0);
    }
  });

  test("is the same for one seed, and differs between seeds", () => {
    expect(generated(1)).toEqual(generated(1));
    expect(new Set(SEEDS.map((seed) => generated(seed).map.rows.join())).size).toBe(SEEDS.length);
  });
});

describe("a guard", () => {
  test.each([
    ["sees a thief in a sconce's light ahead of it", HALL, 11, WEST, true],
    ["does not see a thief in the light behind it", HALL, 11, {}, false],
    ["does not see a thief in the dark beyond its lantern", DARK_HALL, 11, WEST, false],
    ["sees a thief in its lantern's beam", DARK_HALL, 7, WEST, true],
  ])("%s", (_, drawing, x, facing, sees) => {
    const game = scene(drawing);
    game.spawn("guard", x, 1, facing);
    const [{ watched }] = heist.viewFor(game.state).custom.guards;
    expect(watched.some((tile) => tile.x === 4 && tile.y === 1)).toBe(sees);
    game.turns(2);
    expect([game.monster("guard").alerted, game.state.data.alarms]).toEqual([sees, Number(sees)]);
  });

  test.each([true, false])("notices a thief right behind it only if they do not sneak: sneaking %s", (sneaking) => {
    const game = scene(DARK_HALL, { players: [{ sneaking }] });
    game.spawn("guard", 5, 1);
    game.turns(2);
    expect(game.monster("guard").alerted).toBe(!sneaking);
  });

  test("walks round the posts, and its beam goes ahead of it", () => {
    const game = scene("##########\n#p......p#\n##########\n#@########\n##########", { custom: { guards: 1 } });
    const steps = game.turns(28).filter(({ type }) => type === "monsterMoved");
    expect(new Set(steps.map(({ position }) => position.x)).size).toBe(8);
    game.turns(6);
    const { position, facing } = game.monster("guard");
    const lightBy = (tiles) => lightAt(game.state, { x: position.x + tiles * facing.x, y: 1 });
    expect([lightBy(2) > 0, lightBy(-2)]).toEqual([true, 0]);
  });
});

describe("a sconce", () => {
  test("goes out for a thief under it, and only once", () => {
    const game = scene(HALL);
    expect(lightAt(game.state, { x: 4, y: 2 })).toBeGreaterThan(0);
    expect(announced(game.play(DOUSE))).toEqual(["doused"]);
    expect(lightAt(game.state, { x: 4, y: 2 })).toBe(0);
    expect(game.refusalOf(DOUSE)).toBe("noSconce");
  });

  test.each([
    ["two tiles away", "#S#\n#.#\n#@#"],
    ["behind its wall", "#@#\n#S#\n#.#"],
  ])("is out of reach from %s", (_, drawing) => {
    expect(scene(drawing).refusalOf(DOUSE)).toBe("noSconce");
  });

  test.each([
    ["at douseTiles from its foot", "#S####\n#...@#", 3, undefined],
    ["beyond that", "#S####\n#...@#", 2, "noSconce"],
    ["behind a pillar", "#S####\n#.#.@#", 3, "noSconce"],
  ])("is doused from afar only in sight and range, as the view says: %s", (_, drawing, douseTiles, code) => {
    const { state } = scene(drawing, { custom: { douseTiles } });
    expect([heist.step(state, DOUSE).refusal?.code, heist.viewFor(state).custom.canDouse]).toEqual([code, !code]);
  });

  function doused(custom, guard = {}, drawing = HALL) {
    const game = scene(drawing, { custom: { relightChance: 1, ...custom } });
    game.play(DOUSE, { type: "removePlayer" });
    game.spawn("guard", 11, 1, guard);
    return game;
  }

  test("is relit by a calm guard, who then goes back to its post", () => {
    const game = doused();
    expect(announced(game.turns(14))).toEqual(["relit"]);
    expect(lightAt(game.state, { x: 2, y: 1 })).toBeGreaterThan(0);
    game.turns(14);
    expect(game.monster("guard").position).toEqual({ x: 11, y: 1 });
  });

  test("is relit once, though two guards come for it", () => {
    const game = doused();
    game.spawn("guard", 11, 2, { id: "second" });
    expect(announced(game.turns(20))).toEqual(["relit"]);
    expect(game.state.monsters.map(({ goal }) => goal)).toEqual([undefined, undefined]);
  });

  test("stays dark with a relightChance of 0, or out of every guard's sight", () => {
    expect(announced(doused({ relightChance: 0 }).turns(30))).toEqual([]);
    expect(announced(doused({}, {}, HALL.replace("@....", "@...#")).turns(30))).toEqual([]);
  });

  test("is forgotten by a guard who is alerted on the way", () => {
    const game = doused();
    game.turns(4);
    game.play({ type: "updateMonster", monsterId: "guard", trail: { x: 12, y: 3 } });
    expect(announced(game.turns(14))).toEqual([]);
    expect(game.monster("guard").goal).toBeUndefined();
  });

  test("cannot be lit by a client", () => {
    expect(() => heist.parsePlayerAction({ type: "heist/relight", lightId: "sconce-1" }, "player-1")).toThrow(
      /relight/,
    );
  });
});

describe("a thrown torch", () => {
  const throwTo = (x, y) => ({ type: "heist/throw", position: { x, y } });

  test("lands alight with its fuel, and draws a guard to the place", () => {
    const game = scene(DARK_HALL);
    game.spawn("guard", 12, 3);
    const [torch, spare] = game.state.players[0].inventory;
    game.play(throwTo(11, 1));
    expect(game.state.groundItems).toEqual([{ position: { x: 11, y: 1 }, item: { ...torch, lit: true } }]);
    expect(game.state.players[0].inventory).toEqual([spare]);
    expect(game.monster("guard").lastKnownPosition).toEqual({ x: 11, y: 1 });
  });

  test.each([
    ["beyond throwTiles", DARK_HALL, {}, throwTo(12, 1), "outOfReach"],
    ["past a pillar", DARK_HALL.replace("@..", "@.#"), {}, throwTo(8, 1), "blocked"],
    ["into a wall", DARK_HALL, {}, throwTo(4, 4), "blocked"],
    ["without a torch", DARK_HALL, { torches: 0 }, throwTo(5, 1), "noTorch"],
  ])("is refused %s", (_, drawing, custom, action, code) => {
    expect(scene(drawing, { custom }).refusalOf(action)).toBe(code);
  });
});

describe("a lurker", () => {
  function beside(custom = {}) {
    const game = scene(DARK_HALL, { custom });
    game.spawn("lurker", 5, 1);
    return game;
  }

  test("bites in the dark, and raises no alarm", () => {
    const game = beside();
    expect(amounts(game.turns(3), "playerDamaged")).toHaveLength(3);
    expect(game.state.data.alarms).toBe(0);
  });

  test("flees a torch without biting, and comes back when it is out", () => {
    const game = beside();
    game.play({ type: "lightTorch" });
    expect(amounts(game.turns(5), "playerDamaged")).toEqual([]);
    expect(game.monster("lurker").position.x).toBe(10);
    game.play({ type: "douseTorch" });
    expect(amounts(game.turns(10), "playerDamaged")).not.toEqual([]);
  });

  test("does not mind light below fearBrightness", () => {
    const game = beside({ fearBrightness: 255 });
    game.play({ type: "lightTorch" });
    expect(amounts(game.turns(3), "playerDamaged")).toHaveLength(3);
  });

  test("cowers where all is lit", () => {
    const game = scene("#####\n#@,,#\n#####");
    game.spawn("lurker", 2, 1);
    game.play({ type: "lightTorch" });
    expect(game.turns(5).filter(({ type }) => /Moved|Attacked/.test(type))).toEqual([]);
  });
});

describe("the dice", () => {
  const faces = (rolls) => [...new Set(rolls)].sort((a, b) => a - b);

  test.each([
    ["guard", [1, 2, 3, 4, 5, 6]],
    ["lurker", [1, 2, 3]],
  ])("give each blow of a %s one roll", (kind, expected) => {
    const game = scene(DARK_HALL, { players: [{ hp: 1000 }] });
    game.spawn(kind, 5, 1);
    const events = game.turns(120);
    expect(faces(amounts(events, "playerDamaged"))).toEqual(expected);
    expect(amounts(events, "playerDamaged")).toHaveLength(amounts(events, "monsterAttacked").length);
  });

  test("are several for a thief's blow only while the monster suspects nothing", () => {
    const game = scene(DARK_HALL, { custom: { ambushDice: 10 } });
    game.spawn("guard", 5, 1, { hp: 1000 });
    const blows = Array.from({ length: 40 }, () => ({ type: "attackMonster", monsterId: "guard" }));
    const [ambush, ...others] = amounts(game.play(...blows), "monsterDamaged");
    expect(ambush).toBeGreaterThanOrEqual(10);
    expect(faces(others)).toEqual([1, 2, 3, 4]);
  });

  test("are raised by the dagger, and lowered by the jerkin", () => {
    const game = scene(DARK_HALL, { players: [{ hp: 1000 }], data: { tools: ["dagger", "jerkin"] } });
    game.spawn("guard", 5, 1, { hp: 1000, alerted: true });
    const blows = Array.from({ length: 40 }, () => ({ type: "attackMonster", monsterId: "guard" }));
    expect(faces(amounts(game.play(...blows), "monsterDamaged"))).toEqual([4, 5, 6, 7]);
    expect(faces(amounts(game.turns(120), "playerDamaged"))).toEqual([1, 2, 3, 4, 5]);
  });

  test("leave alone a kind that is not the game's own", () => {
    const game = scene(DARK_HALL);
    game.spawn("wolf", 5, 1);
    expect(amounts(game.turns(2), "playerDamaged")).toEqual([2, 2]);
  });
});

describe("the way on", () => {
  const VAULT = "#######\n#k@.*v#\n#######";
  const UNLOCK = { type: "heist/unlock", position: { x: 4, y: 1 } };

  test("opens only to a thief who stands beside the door with the key, and takes the key", () => {
    const game = scene(VAULT, { custom: { torches: 0 } });
    game.walk(3, 1);
    expect(game.refusalOf(UNLOCK)).toBe("noKey");
    game.walk(2, 1);
    game.play({ type: "pickUpItem" });
    expect(game.refusalOf(UNLOCK)).toBe("noLock");
    game.walk(3, 1);
    expect(game.refusalOf({ ...UNLOCK, position: { x: 3, y: 0 } })).toBe("noLock");
    expect(announced(game.play(UNLOCK))).toEqual(["unlocked"]);
    expect([terrainAt(game.state, UNLOCK.position), game.state.players[0].inventory]).toEqual(["openDoor", []]);
  });

  test("leads down the stairs to new floors, of which only the last has the exit", () => {
    const game = scene("####\n#@v#\n####", { custom: { floors: 3 } });
    const goTo = (name) => game.play({ type: "movePlayer", to: marked(game.state, name)[0], teleport: true });
    game.walk(2, 1);
    expect([game.state.data.floor, marked(game.state, "exit")]).toEqual([2, []]);
    expect(announced(goTo("stairs"))).toEqual([]);
    expect([game.state.data, marked(game.state, "stairs")]).toMatchObject([{ floor: 3, escaped: false }, []]);
    expect(announced(goTo("exit"))).toEqual(["escaped"]);
    expect(heist.viewFor(game.state).custom.escaped).toBe(true);
  });
});

test.each([
  [[], [30, 30]],
  [["tonic"], [32, 34]],
])("only the tonic adds health on each floor: %j", (tools, expected) => {
  const game = scene("####\n#@v#\n####", { data: { tools } });
  const atFirst = game.state.players[0].hp;
  game.walk(2, 1);
  expect([atFirst, game.state.players[0].hp]).toEqual(expected);
});

test("a view tells of a guard in earshot, and of no sconce or guard that is hidden and far", () => {
  const known = (earshotTiles) => {
    const game = scene("#S###S##\n#@.#..p#\n#S######\n#.######\n########", { custom: { earshotTiles } });
    const { guards, sconces } = heist.viewFor(game.state).custom;
    return [guards.length, sconces];
  };
  const near = [{ position: { x: 1, y: 0 }, lit: true }];
  expect([known(5), known(4)]).toEqual([
    [1, near],
    [0, near],
  ]);
});

describe("a game over two floors", () => {
  const setup = { seed: 5, players: [{ hp: 500 }] };
  const start = heist.createGame(setup);
  const teleport = (to) => ({ type: "movePlayer", to, teleport: true });
  const [{ x, y }] = marked(start, "sconce");
  const wait = { type: "advance", ms: 9000 };
  const first = [teleport({ x, y: y + 1 }), DOUSE, wait, teleport(marked(start, "key")[0]), wait];
  const second = [teleport(marked(start, "stairs")[0]), { type: "lightTorch" }, wait];
  const whole = heist.run(start, [...first, ...second]);

  test("has the same future from a save, the next floor included", () => {
    const loaded = heist.loadGame(saveGame(heist.run(start, first).state));
    expect([whole.refusal, whole.state.data.floor]).toEqual([undefined, 2]);
    expect(heist.run(loaded, second).state).toEqual(whole.state);
  });

  test("replays from its text to the same end", () => {
    const verdict = heist.verifyReplay(saveReplay(heist.recordReplay(setup, [...first, ...second])));
    expect([verdict.ok, hashState(verdict.state)]).toEqual([true, hashState(whole.state)]);
  });
});
