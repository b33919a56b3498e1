import { describe, expect, test } from "vitest";
import { terrainAt } from "../../src/index.js";
import { teleport } from "../support/dungeon.js";
import {
  ATTEMPT,
  END_HUNT,
  ghostOf,
  haunting,
  lengthOf,
  metersApart,
  moveGhost,
  movesIn,
  phaseOf,
  START_HUNT,
  timeline,
  wait,
} from "../support/haunting.js";
import { overSeeds } from "../support/rates.js";
import { after, at, eventsOf, openFloor, play, typesOf } from "../support/scene.js";

const MIDDLE = at(15, 15);
const ENDLESS_HUNT = { hunt: { durationMs: { min: 1e7, max: 1e7 } } };
/** Fast enough to end an errand on every tick, so that a short wait covers the whole range. */
const HASTY = { entities: { spirit: { roamMetersPerSecond: 100, searchMetersPerSecond: 100 } } };
const auto = (drawing, setup) => haunting({ drawing, control: "auto", ...setup });
const alone = (drawing, setup) => auto(drawing, { players: [], ...setup });
const field = (setup) => alone(openFloor(31, 31), { position: MIDDLE, ...setup });
const hunter = (drawing, setup) => after(auto(drawing, setup), ...START_HUNT);

const farthest = (moves, home) => Math.max(...moves.map(({ position }) => metersApart(position, home)));
const tileOf = ({ x, y }) => `${Math.floor(x + 0.5)},${Math.floor(y + 0.5)}`;
const tilesVisited = (moves) => [...new Set(moves.map(({ position }) => tileOf(position)))].sort();
const wall = (x, y) => ({ type: "setTile", position: at(x, y), terrain: "wall" });

/** The longest way that the entity goes in any one tick. */
function topSpeed(moves, tickMs = 100) {
  const byTick = [...new Set(moves.map(({ atMs }) => atMs))].map((tick) => moves.filter(({ atMs }) => atMs === tick));
  return (Math.max(...byTick.map(lengthOf)) * 1000) / tickMs;
}

describe("an entity that is not hunting", () => {
  test("roams to the edge of 5 m around where it spawned, on every side, and no farther", () => {
    const moves = movesIn(field({ config: HASTY }), 30_000);
    expect(farthest(moves, MIDDLE)).toBeCloseTo(5, 9);
    expect(tilesVisited(moves)).toEqual(expect.arrayContaining(["10,15", "20,15", "15,10", "15,20"]));
  });

  test("walks at 1.5 m/s, and hardly rests", () => {
    const moves = movesIn(field(), 30_000);
    expect(topSpeed(moves)).toBeCloseTo(1.5, 9);
    expect(lengthOf(moves)).toBeGreaterThan(0.95 * 45);
  });

  test("keeps to metres and seconds, whatever the tile and the tick", () => {
    const moves = movesIn(field({ config: { world: { metersPerTile: 2.5, tickMs: 250 } } }), 100_000);
    expect(topSpeed(moves, 250) * 2.5).toBeCloseTo(1.5, 9);
    expect(farthest(moves, MIDDLE) * 2.5).toBeCloseTo(5, 9);
  });

  test.each([at(0, 0), at(2, 2)])("roams all of a small map from %j, and keeps its height", ({ x, y }) => {
    const moves = movesIn(alone(openFloor(3, 3), { position: at(x, y, 2) }), 60_000);
    expect(tilesVisited(moves)).toHaveLength(9);
    expect(new Set(moves.map(({ position }) => position.z))).toEqual(new Set([2]));
    expect(lengthOf(moves)).toBeGreaterThan(0.9 * 90);
  });

  test("goes round walls and windows, and never into a place that it cannot reach", () => {
    const moves = movesIn(alone("G#.#.\n.=.#.\n...#."), 120_000);
    expect(tilesVisited(moves)).toEqual(["0,0", "0,1", "0,2", "1,2", "2,0", "2,1", "2,2"]);
  });

  test("does not take a way that leads out of its range, even to a place within it", () => {
    const moves = movesIn(alone("G.......\n#######.\n........"), 120_000);
    expect(tilesVisited(moves)).toEqual(["0,0", "1,0", "2,0", "3,0", "4,0", "5,0"]);
  });

  test("spends a tick on opening a door, at arm's length, and then goes through", () => {
    const roamed = play(alone("G..+."), wait(60_000));
    const [opened] = eventsOf(roamed, "doorOpened");
    const moves = eventsOf(roamed, "entityMoved");
    const lastBefore = moves.findLast(({ atMs }) => atMs <= opened.atMs);
    expect(eventsOf(roamed, "doorOpened")).toMatchObject([{ position: at(3, 0) }]);
    expect(lastBefore.position.x).toBeGreaterThan(2.3);
    expect(lastBefore.position.x).toBeLessThan(2.5);
    expect(tilesVisited(moves)).toContain("4,0");
  });

  test("stands still where there is nowhere to go, or its speed is 0", () => {
    expect(play(alone("G#."), wait(5000)).events).toEqual([]);
    expect(
      play(alone("G+.", { config: { entities: { spirit: { roamMetersPerSecond: 0 } } } }), wait(5000)).events,
    ).toEqual([]);
  });

  test("gives up a stroll when a wall goes up across it, and keeps its home", () => {
    for (const state of overSeeds(6, (seed) => after(alone("G.....", { seed }), wait(100), wall(2, 0)))) {
      const roamed = play(state, wait(20_000));
      expect(tilesVisited(eventsOf(roamed, "entityMoved"))).toEqual(["0,0", "1,0"]);
      expect(ghostOf(roamed.state).home).toEqual(at(0, 0));
    }
  });

  test("stands still in its warning, and roams again in its cooldown", () => {
    const warning = after(field(), wait(1000), ATTEMPT);
    expect(movesIn(warning, 2999)).toEqual([]);
    expect(topSpeed(movesIn(after(warning, END_HUNT), 1000))).toBeCloseTo(1.5, 9);
  });

  test("does not break its stride when its cooldown ends", () => {
    const roamingWith = (cooldownMs) =>
      movesIn(after(field({ config: { hunt: { cooldownMs } } }), ATTEMPT, END_HUNT), 5000);
    expect(roamingWith(250)).toEqual(roamingWith(9000));
  });
});

describe("an entity far from where it spawned", () => {
  test("walks back, however long the way, and then stays in its range", () => {
    const hairpin = [`G${".".repeat(59)}`, `${"#".repeat(59)}.`, ".".repeat(60)].join("\n");
    const back = after(alone(hairpin), moveGhost(at(8, 2)), wait(76_000));
    expect(farthest(movesIn(back, 30_000), at(0, 0))).toBeLessThanOrEqual(5);
  });

  test("haunts the place where it is if there is no way back", () => {
    const moves = movesIn(after(alone(`G#${".".repeat(20)}`), moveGhost(at(21, 0))), 120_000);
    expect(farthest(moves, at(21, 0))).toBeCloseTo(5, 9);
  });

  test("finds another way back when a wall goes up across its way", () => {
    const blocked = after(alone("G...........\n............"), moveGhost(at(11, 0)), wait(500), wall(8, 0), wait(9000));
    expect(farthest(movesIn(blocked, 30_000), at(0, 0))).toBeLessThanOrEqual(5);
  });
});

describe("a hunter", () => {
  test("searches within 10 m at 1 m/s", () => {
    const searching = after(field(), ...START_HUNT);
    const reach = farthest(movesIn(after(field({ config: HASTY }), ...START_HUNT), 10_000), MIDDLE);
    expect(topSpeed(movesIn(searching, 10_000))).toBeCloseTo(1, 9);
    expect(reach).toBeGreaterThan(9.5);
    expect(reach).toBeLessThanOrEqual(10);
  });

  test("searches round a long bend that stays within its range", () => {
    const drawing = "G........\n########.\n.........";
    const searching = after(alone(drawing, { config: HASTY }), ...START_HUNT);
    expect(tilesVisited(movesIn(searching, 15_000))).toContain("0,2");
  });

  test.each([
    ["spirit", 2.5],
    ["demon", 2.5],
    ["revenant", 3],
  ])("as a %s chases at %f m/s", (kind, speed) => {
    const chasing = hunter("@......G", { kind });
    expect(ghostOf(chasing).position.x - ghostOf(after(chasing, wait(1000))).position.x).toBeCloseTo(speed, 9);
  });

  test("chases in a straight line, and turns as the player moves", () => {
    const chasing = hunter(openFloor(9, 9), { position: at(0, 0), players: [{ position: at(4, 3) }] });
    expect(ghostOf(chasing).position).toEqual({ x: expect.closeTo(0.2, 9), y: expect.closeTo(0.15, 9) });
    const turned = after(chasing, teleport(at(0.2, 5)), wait(400));
    expect(ghostOf(turned).position).toEqual({ x: expect.closeTo(0.2, 9), y: expect.closeTo(1.15, 9) });
  });

  test("chases the nearest player that it detects", () => {
    expect(ghostOf(hunter("@....G...@", { players: undefined })).position.x).toBeCloseTo(5.25, 9);
    expect(ghostOf(hunter("@....G.#.@", { players: undefined })).position.x).toBeCloseTo(4.75, 9);
  });

  test("keeps its full speed round the corners of a way", () => {
    expect(lengthOf(movesIn(hunter("G=@\n.#.\n.#.\n..."), 2400))).toBeCloseTo(6, 9);
  });

  test("runs to where it last detected a player, and then searches", () => {
    const lost = after(hunter("@#.....G", { players: [{ position: at(2.2, 0) }] }), teleport(at(0, 0)));
    const arrived = after(lost, wait(1900));
    expect(ghostOf(arrived).position).toEqual(at(2.2, 0));
    expect(topSpeed(movesIn(arrived, 3000))).toBeCloseTo(1, 9);
  });

  test("goes a long way round for a player behind a window, but not an endless one", () => {
    const survives = (rows) => {
      const drawing = ["G=@", ...Array(rows).fill(".#."), "..."].join("\n");
      return after(hunter(drawing, { config: ENDLESS_HUNT }), wait(40_000)).players[0].alive;
    };
    expect([29, 31].map(survives)).toEqual([false, true]);
  });

  test("stays outside a window that it cannot get round, and does not make that its home", () => {
    const state = after(hunter("G..=@", { config: ENDLESS_HUNT }), moveGhost(at(2, 0)), wait(30_000));
    expect(state.players[0].alive).toBe(true);
    expect(terrainAt(state, ghostOf(state).position)).toBe("floor");
    expect(ghostOf(state).home).toEqual(at(0, 0));
  });

  test("drops its chase when the hunt ends", () => {
    const ended = after(hunter("@...........G", { players: [{ speaking: true }] }), END_HUNT);
    expect(farthest(movesIn(ended, 20_000), at(12, 0))).toBeLessThanOrEqual(5);
  });
});

describe("a kill", () => {
  const ROOTED = { entities: { spirit: { chaseMetersPerSecond: 0, searchMetersPerSecond: 0 } } };

  test("comes no sooner than 2 s into the hunt, and ends it", () => {
    const waited = play(auto("@G"), wait(1000), ...START_HUNT, wait(9000));
    expect(timeline(waited, "huntStarted", "playerDied", "huntEnded")).toEqual([
      ["huntStarted", 4000],
      ["playerDied", 6000],
      ["huntEnded", 6000],
    ]);
    expect(phaseOf(waited.state)).toBe("cooldown");
  });

  test("comes on the tick that brings the hunter within 1 m", () => {
    expect(timeline(play(hunter("@......G"), wait(9000)), "playerDied")).toEqual([["playerDied", 5300]]);
  });

  test("reaches 1 m in three dimensions", () => {
    const dies = (position) =>
      !after(hunter("G..", { config: ROOTED, players: [{ position }] }), wait(9000)).players[0].alive;
    expect([at(1, 0), at(1.001, 0), at(0, 0, 1.001)].map(dies)).toEqual([true, false, false]);
  });

  test("takes the nearest player alone, whatever their hp", () => {
    const players = [{ position: at(0.9, 0) }, { position: at(0.5, 0), hp: 1000 }];
    const state = after(hunter("G..", { config: ROOTED, players }), wait(9000));
    expect(state.players.map(({ alive }) => alive)).toEqual([true, false]);
  });

  test("never comes from an entity that is not hunting", () => {
    expect(typesOf(play(auto("@", { position: at(0, 0) }), wait(9000), ATTEMPT, wait(2999)))).not.toContain(
      "playerDied",
    );
  });
});
