import { describe, expect, test } from "vitest";
import { monsterTurn, terrainAt } from "../../src/index.js";
import { corridor, dungeon, expectPicture, MONSTER_TURN, monsterOf, TURN, times } from "../support/dungeon.js";
import { after, at, eventsOf, play, typesOf } from "../support/scene.js";

const LIT = { depth: 1 };
const ALERTED = { monsters: { a: { alerted: true } } };
const RESTLESS = { monsters: { goblin: { wanderChance: 1 } } };

/** Checks where everyone stands after each turn, one picture a turn. */
function expectTurns(start, ...pictures) {
  let state = start;
  for (const picture of pictures) {
    state = after(state, MONSTER_TURN);
    const on = (tile) => (actor) => actor.position.x === tile.x && actor.position.y === tile.y;
    const ground = (tile) => (terrainAt(state, tile) === "openDoor" ? "'" : state.map.rows[tile.y][tile.x]);
    const draw = (tile) => state.monsters.find(on(tile))?.id ?? (state.players.some(on(tile)) ? "@" : ground(tile));
    expectPicture(state, draw, picture);
  }
}

describe("a monster's attack", () => {
  test.each([
    ["goblin", 7, 1],
    ["orc", 10, 2],
    ["koboldSlinger", 6, 1],
    ["guard", 20, 5],
    ["shopkeeper", 18, 6],
    ["wolf", 8, 2],
    ["bat", 5, 1],
  ])("a %s has %i hp, and takes %i of a player's 20", (kind, hp, damage) => {
    const { state, events } = play(corridor(1, { monsters: { a: { kind, alerted: true } } }), MONSTER_TURN);
    expect(monsterOf(state)).toMatchObject({ hp, position: at(1, 0) });
    expect(events).toEqual([
      { type: "monsterAttacked", atMs: 0, monsterId: "a", position: at(1, 0), playerId: "player-1" },
      {
        type: "playerDamaged",
        atMs: 0,
        playerId: "player-1",
        position: at(0, 0),
        amount: damage,
        hp: 20 - damage,
        by: "a",
      },
      { type: "noiseEmitted", atMs: 0, position: at(0, 0), volume: 4 },
    ]);
  });

  test.each([
    ["goblin", 1],
    ["koboldSlinger", 5],
  ])("a %s attacks from %i tiles and stays there, and from farther it walks", (kind, range) => {
    const turnFrom = (tiles) =>
      play(corridor(tiles, { ...LIT, monsters: { a: { kind, alerted: true } } }), MONSTER_TURN);
    expect(typesOf(turnFrom(range))).toEqual(["monsterAttacked", "playerDamaged", "noiseEmitted"]);
    expect(typesOf(turnFrom(range + 1))).toEqual(["monsterMoved"]);
  });

  test("reaches along a diagonal", () => {
    expect(after(dungeon("@.\n.a"), MONSTER_TURN).players[0].hp).toBe(19);
  });

  test("needs the player to be seen", () => {
    const monsters = { a: { kind: "koboldSlinger", alerted: true } };
    expect(after(corridor(4, { monsters }), MONSTER_TURN).players[0].hp).toBe(20);
    expect(after(dungeon("@#a", { ...LIT, monsters }), MONSTER_TURN).players[0].hp).toBe(20);
  });

  test("kills at 0 hp, and the next monster lets the body be", () => {
    const turn = play(dungeon("a@b", { players: [{ hp: 1 }] }), MONSTER_TURN);
    expect(typesOf(turn).slice(0, 4)).toEqual(["monsterAlerted", "monsterAttacked", "playerDamaged", "playerDied"]);
    // The other only comes to see what the noise was.
    expect(typesOf(turn).slice(4)).toEqual(["noiseEmitted", "monsterAlerted", "monsterMoved"]);
  });
});

describe("a monster on a trail", () => {
  test("takes one step a turn along a shortest path, cutting no corner", () => {
    expectTurns(dungeon("@#a\n.#.\n...", ALERTED), "@#.\n.#a\n...", "@#.\n.#.\n..a", "@#.\n.#.\n.a.", "@#.\n.#.\na..");
  });

  test("says where it stepped from", () => {
    expect(play(dungeon("@...\n....\n....\n...a", ALERTED), MONSTER_TURN).events).toEqual([
      { type: "monsterMoved", atMs: 0, monsterId: "a", position: at(2, 2), from: at(3, 3) },
    ]);
  });

  test("opens a door instead of moving", () => {
    expectTurns(dungeon("@..+a", ALERTED), "@..'a", "@..a.");
    expect(play(dungeon("@..+a", ALERTED), MONSTER_TURN).events).toEqual([
      { type: "doorOpened", atMs: 0, position: at(3, 0) },
    ]);
  });

  test("goes to the trail's end, not to where the player has crept since", () => {
    const crept = after(dungeon("@#....\n.#####\n.....a", ALERTED), {
      type: "movePlayer",
      to: at(5, 0),
      teleport: true,
    });
    expect(monsterOf(after(crept, ...times(10, MONSTER_TURN))).position).toEqual(at(0, 0));
  });

  test("searches for a path no farther than 32 tiles", () => {
    const stepsFrom = (tiles) => tiles - monsterOf(after(corridor(tiles, ALERTED), MONSTER_TURN)).position.x;
    expect([32, 33].map(stepsFrom)).toEqual([1, 0]);
  });

  test("takes another tile that brings it closer when the best is taken", () => {
    const monsters = { a: { alerted: true }, b: { control: "host" } };
    expectTurns(dungeon("@...ba\n......", { monsters }), "@...b.\n....a.");
    expectTurns(dungeon("......\n@...ba", { monsters }), "....a.\n@...b.");
  });

  test("waits when no free tile is closer, however restless it is", () => {
    const monsters = { a: { alerted: true }, b: { control: "host" } };
    expectTurns(dungeon("@...ba.", { monsters, config: RESTLESS }), "@...ba.", "@...ba.");
  });

  test("never steps onto a living player, even one that it cannot see, but does onto a dead one", () => {
    const config = { monsters: { goblin: { darkSightTiles: 0 } } };
    expectTurns(dungeon("@.a", { ...ALERTED, config }), "@a.", "@a.");
    expectTurns(after(dungeon("@.a", ALERTED), { type: "damagePlayer", amount: 20 }), "@a.", "a..");
  });

  test("acts in spawn order, so a file moves up together only when its head spawned first", () => {
    expectTurns(dungeon("@...ab", LIT), "@..ab.");
    expectTurns(dungeon("@...ba", LIT), "@..b.a");
  });
});

describe("a monster with nowhere to go", () => {
  const wanderings = (drawing, setup, turns) =>
    eventsOf(play(dungeon(drawing, setup), ...times(turns, MONSTER_TURN)), "monsterMoved");

  test("may step to any tile around it, and only by chance", () => {
    const moves = wanderings("...\n.a.\n...", { config: RESTLESS }, 100);
    expect(new Set(moves.map(({ from, position }) => `${position.x - from.x},${position.y - from.y}`)).size).toBe(8);
    expect(wanderings("a.", { config: { monsters: { goblin: { wanderChance: 1e-12 } } } }, 20)).toEqual([]);
  });

  test("stays when walls, windows, corners and others hem it in", () => {
    const setup = { config: RESTLESS, monsters: { b: { control: "host" }, c: { control: "host" } } };
    expect(wanderings(".#.\n=ab\n.c#", setup, 20)).toEqual([]);
  });

  test("takes the one free tile that there is", () => {
    const setup = { config: RESTLESS, monsters: { b: { control: "host" } } };
    for (const [before, next] of [
      ["ba.", "b.a"],
      [".ab", "a.b"],
      ["b\na\n.", "b\n.\na"],
      [".\na\nb", "a\n.\nb"],
    ]) {
      expectTurns(dungeon(before, setup), next);
    }
  });

  test("wanders at the end of its trail, and when there is no way there", () => {
    const arrived = after(dungeon("a.", { config: RESTLESS }), { type: "emitNoise", position: at(0, 0), volume: 1 });
    expectTurns(arrived, ".a");
    expectTurns(dungeon("@#a.", { ...ALERTED, config: RESTLESS }), "@#.a");
  });

  test("leaves the state as it is if its kind does not wander", () => {
    const state = dungeon("a..");
    expect(monsterTurn(state).state).toBe(state);
  });
});

describe("turns", () => {
  test("a monster under the host's control senses, and neither moves nor attacks", () => {
    const monsters = { a: { control: "host" }, b: { control: "host" } };
    const turn = play(dungeon("a@...b.", { ...LIT, monsters, config: RESTLESS }), TURN);
    expect(typesOf(turn)).toEqual(["monsterAlerted", "monsterAlerted"]);
  });

  test("monsterTurn moves just the monster that it names, and not the clock", () => {
    const { state } = monsterTurn(dungeon("@..a.b.c", LIT), { monsterId: "b" });
    expect(state.monsters.map(({ position }) => position.x)).toEqual([3, 4, 7]);
    expect(state).toMatchObject({ timeMs: 0, turn: 0 });
  });

  test("a new kind acts by its knobs, not by its name", () => {
    const config = { monsters: { archer: { extends: "shopkeeper", peaceful: false, attackTiles: 3 } } };
    expect(after(corridor(3, { ...LIT, config, monsters: { a: { kind: "archer" } } }), TURN).players[0].hp).toBe(14);
  });
});
