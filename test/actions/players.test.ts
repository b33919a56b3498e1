import { describe, expect, test } from "vitest";
import { step, terrainAt, updatePlayer } from "../../src/index.js";
import { dungeon, litTorch, monsterOf, teleport } from "../support/dungeon.js";
import { after, at, errorOf, expectRefusal, gameOn, openFloor, play, typesOf } from "../support/scene.js";

const walk = (to, playerId) => ({ type: "movePlayer", to, playerId });
const placeAfter = (state, ...actions) => after(state, ...actions).players[0].position;

describe("movePlayer", () => {
  test("follows a straight line of any length, and makes noise 5 where it ends", () => {
    const { state, events } = play(gameOn(openFloor(30, 9), { players: [{}] }), walk(at(28.3, 7.1, 2)));
    expect(state.players[0].position).toEqual(at(28.3, 7.1, 2));
    expect(events).toEqual([
      { type: "playerMoved", atMs: 0, playerId: "player-1", position: at(28.3, 7.1, 2), from: at(0, 0) },
      { type: "noiseEmitted", atMs: 0, position: at(28.3, 7.1, 2), volume: 5 },
    ]);
  });

  test("is heard five steps away, and not six", () => {
    expect(after(dungeon("@.....ab"), walk(at(1, 0))).monsters.map(({ alerted }) => alerted)).toEqual([true, false]);
  });

  test("is silent within one tile, or while sneaking", () => {
    expect(typesOf(play(gameOn("@."), walk(at(0.49, 0))))).toEqual(["playerMoved"]);
    expect(typesOf(play(gameOn("@.", { players: [{ sneaking: true }] }), walk(at(1, 0))))).toEqual(["playerMoved"]);
  });

  test("to where the player stands changes nothing", () => {
    const state = gameOn("@");
    expect(step(state, walk(at(0, 0, 0))).state).toBe(state);
  });

  test.each([
    ["@.#.", at(3, 0), "blocked"],
    ["@.#.", at(1.5, 0), "blocked"],
    ["@.=.", at(3, 0), "blocked"],
    ["@...", at(4, 0), "blocked"],
    ["@...", at(1e9, 0), "blocked"],
    ["@#\n..", at(1, 1), "blocked"],
    ["@.\n=.", at(1, 1), "blocked"],
    ["@..\n..#\n...", at(2, 2), "blocked"],
    ["@.a.", at(2, 0), "occupied"],
    ["@.a.", at(3, 0), "occupied"],
    ["@a+.", at(3, 0), "occupied"],
  ])("on %j to %j is refused as a whole: %s", (drawing, to, code) => {
    expectRefusal(dungeon(drawing), walk(to), code);
  });

  test("passes open doors, hiding spots, other players and the corners of monsters' tiles", () => {
    expect(placeAfter(gameOn("@'_@."), walk(at(4, 0), "player-1"))).toEqual(at(4, 0));
    expect(placeAfter(dungeon("@a\nb."), walk(at(1, 1)))).toEqual(at(1, 1));
  });

  test("opens a closed door and ends on the last tile before it, whatever lies beyond", () => {
    const { state, events } = play(gameOn("@..+.+#"), walk(at(6, 0)));
    expect([at(3, 0), at(5, 0)].map((door) => terrainAt(state, door))).toEqual(["openDoor", "closedDoor"]);
    expect(events).toMatchObject([
      { type: "playerMoved", position: at(2, 0) },
      { type: "doorOpened", position: at(3, 0) },
      { type: "noiseEmitted", position: at(2, 0) },
    ]);
  });

  test("opens a door beside the player instead of moving, in silence", () => {
    const opened = play(gameOn(".+.", { players: [{ position: at(0.3, 0.1) }] }), walk(at(1, 0)));
    expect(typesOf(opened)).toEqual(["doorOpened"]);
    expect(placeAfter(opened.state)).toEqual(at(0.3, 0.1));
    expect(placeAfter(opened.state, walk(at(2, 0)))).toEqual(at(2, 0));
  });

  test.each([1, 2, 3, 4])("teleports to x = %i in silence: onto a door, a wall, a monster or past them", (x) => {
    expect(play(dungeon("@+#a."), teleport(at(x, 0))).events).toMatchObject([
      { type: "playerMoved", position: at(x, 0) },
    ]);
  });

  test("teleports nowhere off the map", () => {
    expectRefusal(gameOn("@"), teleport(at(1, 0)), "outsideMap");
  });

  test("lets a player walk out of a wall", () => {
    expect(placeAfter(gameOn("@#."), teleport(at(1, 0)), walk(at(2, 0)))).toEqual(at(2, 0));
  });
});

describe("attackMonster", () => {
  const STRIKE = { type: "attackMonster", monsterId: "a" };

  test.each(["@a", "@.\n.a"])("deals 4 to a monster beside the player, and alerts it: %j", (drawing) => {
    const state = dungeon(drawing);
    const monster = { atMs: 0, monsterId: "a", position: monsterOf(state).position };
    expect(play(state, STRIKE).events).toEqual([
      { type: "playerAttacked", playerId: "player-1", ...monster },
      { type: "monsterDamaged", amount: 4, hp: 3, by: "player-1", ...monster },
      { type: "monsterAlerted", ...monster },
      { type: "noiseEmitted", atMs: 0, position: monster.position, volume: 4 },
    ]);
  });

  test("reaches no farther", () => {
    expectRefusal(dungeon("@.a", { players: [{ position: at(0.49, 0) }] }), STRIKE, "outOfReach");
  });

  test("kills a goblin in two blows, and a third finds nothing", () => {
    expectRefusal(after(dungeon("@a"), STRIKE, STRIKE), STRIKE, "noSuchMonster");
  });
});

describe("damagePlayer", () => {
  test("kills at 0 hp, and hp goes no lower", () => {
    const { state, events } = play(
      gameOn("@"),
      { type: "damagePlayer", amount: 19 },
      { type: "damagePlayer", amount: 5 },
    );
    const player = { atMs: 0, playerId: "player-1", position: at(0, 0) };
    expect(events).toEqual([
      { type: "playerDamaged", amount: 19, hp: 1, ...player },
      { type: "playerDamaged", amount: 5, hp: 0, ...player },
      { type: "playerDied", ...player },
    ]);
    expect(state.players).toMatchObject([{ alive: false, hp: 0 }]);
  });
});

describe("updatePlayer", () => {
  const state = gameOn("@");

  test.each([
    { sneaking: true },
    { uvLight: true },
    { electronics: true },
    { speaking: true },
    { hp: 35 },
    { sanity: 0 },
    { brightness: 0 },
  ])("sets %j and nothing else", (change) => {
    const updated = updatePlayer(state, change);
    expect(updated.state.players).toEqual([{ ...state.players[0], ...change }]);
    expect(updated.events).toEqual([{ type: "playerUpdated", atMs: 0, playerId: "player-1", position: at(0, 0) }]);
  });

  test("keeps the state when nothing changes", () => {
    expect(updatePlayer(state, { sneaking: false, hp: undefined }).state).toBe(state);
  });

  test.each([{ sanity: 101 }, { sanity: -1 }, { brightness: 256 }, { alive: false }])("does not take %j", (change) => {
    expect(errorOf(() => updatePlayer(state, change)).faults).toMatchObject([{ path: Object.keys(change) }]);
  });
});

test("removePlayer takes a player out with all that they carry, a dead one too", () => {
  const state = gameOn("@@", { players: [{ inventory: [litTorch()] }, { hp: 0 }] });
  const removed = play(state, { type: "removePlayer", playerId: "player-2" }, { type: "removePlayer" });
  expect(removed.state).toMatchObject({ players: [], groundItems: [] });
  expect(removed.events).toEqual([
    { type: "playerRemoved", atMs: 0, playerId: "player-2", position: at(1, 0) },
    { type: "playerRemoved", atMs: 0, playerId: "player-1", position: at(0, 0) },
  ]);
});
