import { describe, expect, it } from "vitest";
import { lightAt, monsterSees, viewFor } from "../../src/index.js";
import { dungeon, lamp, litTorch, MONSTER_TURN, monsterOf, TURN, teleport, times, torch } from "../support/dungeon.js";
import { after, at, eventsOf, play, typesOf } from "../support/scene.js";

/** A lit floor on which goblins have these knobs. */
const floor = (drawing, goblin, setup) =>
  dungeon(drawing.replaceAll("/", "\n"), { depth: 1, config: { monsters: { goblin } }, ...setup });
const face = (facing, monsterId = "a") => ({ type: "updateMonster", monsterId, facing });
const attackers = (state, turns) =>
  [
    ...new Set(eventsOf(play(state, ...times(turns, TURN)), "monsterAttacked").map(({ monsterId }) => monsterId)),
  ].sort();

describe("sightDegrees", () => {
  const state = floor("@..../...../..a../...../.....", { sightDegrees: 90 });
  const sees = (from, to) => monsterSees(after(from, teleport(to)), "a");

  it("is a cone round its facing, which is east unless it has one, with the edge inside", () => {
    expect([at(4, 2), at(4, 0), at(4, 4), at(3, 0), at(0, 2)].map((to) => sees(state, to))).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
    expect([at(2, 0), at(0, 0), at(2, 4), at(4, 2)].map((to) => sees(after(state, face(at(0, -1))), to))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it("does not hide a neighbouring tile, nor matter at 360", () => {
    expect([sees(state, at(1, 1)), sees(after(floor("@.a", {}), face(at(1, 0))), at(0, 0))]).toEqual([true, true]);
  });

  it("lets a player behind it be heard", () => {
    expect(typesOf(play(state, { type: "movePlayer", to: at(0, 1) }))).toContain("monsterAlerted");
  });
});

describe("a monster's facing", () => {
  const facingAfter = (state, ...actions) => monsterOf(after(state, ...actions)).facing;
  const noise = { type: "emitNoise", position: at(0, 0), volume: 9 };

  it("follows its steps, the doors that it opens and its attacks, if it has one or a cone of sight", () => {
    expect(facingAfter(floor(".../.../..a", { sightDegrees: 90 }), noise, TURN)).toEqual(at(-1, -1));
    expect(facingAfter(floor(".+a", {}), face(at(0, 1)), noise, TURN)).toEqual(at(-1, 0));
    expect(facingAfter(floor("./a/@", {}), face(at(1, 0)), TURN)).toEqual(at(0, 1));
    expect(viewFor(after(floor("@a", { sightDegrees: 90 }), TURN)).monsters[0].facing).toEqual(at(-1, 0));
  });

  it("follows the host's moves, but not a teleport, nor an attack on its own tile", () => {
    const state = after(floor("@..a", {}), face(at(0, 1)));
    const move = { type: "moveMonster", monsterId: "a", to: at(1, 0) };
    expect([
      facingAfter(state, move),
      facingAfter(state, { ...move, teleport: true }),
      facingAfter(state, teleport(at(3, 0)), TURN),
    ]).toEqual([at(-2, 0), at(0, 1), at(0, 1)]);
  });

  it("is otherwise never set", () => {
    const state = after(floor("@..a", {}), ...times(3, TURN));
    expect(["facing" in monsterOf(state), "facing" in viewFor(state).monsters[0]]).toEqual([false, false]);
  });
});

describe("minVisibleBrightness", () => {
  const dark = (minVisibleBrightness, drawing = "@....a", monsters = {}) =>
    floor(drawing, { minVisibleBrightness, torch: { lightChance: 1 } }, { depth: 4, monsters });

  it("is the least light in which it sees a player from afar", () => {
    expect([59, 60].map((level) => monsterSees(after(dark(60), lamp(at(0, 0), 2, level)), "a"))).toEqual([false, true]);
    expect([monsterSees(dark(0), "a"), monsterSees(dark(1), "a"), monsterSees(dark(255, "@.a"), "a")]).toEqual([
      true,
      false,
      true,
    ]);
  });

  it("holds for a monster's torch too, kind by kind", () => {
    const monsters = {
      a: { pocketConsumable: litTorch(), control: "host", kind: "wolf" },
      b: { control: "host" },
      c: { kind: "wolf" },
    };
    const level = lightAt(dark(1, "@...abc", monsters), at(0, 0));
    const alerted = (least) =>
      after(dark(least, "@...abc", monsters), MONSTER_TURN).monsters.map((monster) => monster.alerted);
    expect([alerted(level), alerted(level + 1)]).toEqual([
      [true, true, true],
      [true, false, true],
    ]);
  });

  it("holds for the host's own figure, of which any light at all counts as 1", () => {
    const sees = (least, brightness) => monsterSees(after(dark(least), { type: "updatePlayer", brightness }), "a");
    expect([sees(60, 60), sees(60, 59.5), sees(1, 0.2), sees(1, 0), sees(0, 0)]).toEqual([
      true,
      false,
      true,
      false,
      true,
    ]);
  });

  it("makes it light its torch for a player who is too dim for it", () => {
    const state = after(dark(60, "@....a", { a: { alerted: true, pocketConsumable: torch() } }), lamp(at(0, 0), 2, 30));
    expect(typesOf(play(state, TURN))[0]).toBe("torchLit");
  });
});

describe("speed", () => {
  const actsIn = (speed, actions) => {
    let state = floor("@a", { speed, damage: 0 });
    return actions.map((action) => {
      const step = play(state, action);
      state = step.state;
      return eventsOf(step, "monsterAttacked").length;
    });
  };

  it.each([
    [0, [0, 0, 0, 0]],
    [0.5, [0, 1, 0, 1]],
    [1.5, [1, 2, 1, 2]],
    [3, [3, 3, 3, 3]],
  ])("of %d is how often it acts in each turn of the clock", (speed, acts) => {
    expect(actsIn(speed, times(4, TURN))).toEqual(acts);
  });

  it("loses no act to rounding", () => {
    expect(actsIn(0.29, [{ type: "advance", ms: 100_000 }])).toEqual([29]);
  });

  it("does not count for monsterTurn", () => {
    expect([0, 3].map((speed) => actsIn(speed, [MONSTER_TURN, { ...MONSTER_TURN, monsterId: "a" }]))).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });

  it("does not let it strike the dead", () => {
    expect(eventsOf(play(floor("@a", { speed: 3, damage: 99 }), TURN), "monsterAttacked")).toHaveLength(1);
  });
});

describe("flanks", () => {
  const RING = ".@ab./.###./.....";
  const patient = { alertTurns: 99, damage: 0 };

  it("takes it the long way round, to a free side of its quarry", () => {
    expect([attackers(floor(RING, { ...patient, flanks: true }), 12), attackers(floor(RING, patient), 12)]).toEqual([
      ["a", "b"],
      ["a"],
    ]);
  });

  it("leaves it waiting when no side is free, or no way leads to one within pathSearchTiles", () => {
    const moves = (drawing, knobs) =>
      eventsOf(play(floor(drawing, { ...patient, flanks: true, ...knobs }), TURN), "monsterMoved");
    expect([
      moves("#@ab./####./....."),
      moves(".@ab./####./....."),
      moves(RING, { pathSearchTiles: 2 }),
      moves(".@ab#"),
    ]).toEqual([[], [], [], []]);
    expect(moves(RING, { pathSearchTiles: 3 })).toMatchObject([{ monsterId: "b", position: at(4, 0) }]);
  });

  it.each([
    ["south", ".@ab./.###./.###./.###./.###./....."],
    ["north", "...../.###./.###./.###./.###./.@ab."],
  ])("goes as far %s as pathSearchTiles, however long the way round", (_, drawing) => {
    const flanker = (pathSearchTiles) => floor(drawing, { ...patient, flanks: true, pathSearchTiles });
    expect(attackers(flanker(5), 20)).toEqual(["a", "b"]);
    expect(eventsOf(play(flanker(4), TURN), "monsterMoved")).toEqual([]);
  });

  it("does not take the crack between two walls for a side", () => {
    expect(eventsOf(play(floor("#@ab./.###./.....", { ...patient, flanks: true }), TURN), "monsterMoved")).toEqual([]);
  });

  it("changes nothing while the way is free", () => {
    const events = (flanks) =>
      play(floor("@......./..#...../......ab", { flanks }), ...times(6, TURN)).events.filter(
        ({ monsterId }) => monsterId === "a",
      );
    expect(events(true)).toEqual(events(false));
  });

  it("brings a pack all round a player in the open", () => {
    expect(
      attackers(floor("......../...abc../..@def../...gh.../........", { ...patient, flanks: true }), 12),
    ).toHaveLength(8);
  });
});

describe("needsClearShot", () => {
  const archer = { attackTiles: 5 };
  const firstDeed = (drawing, knobs = archer) =>
    play(floor(drawing, knobs, { monsters: { ...(drawing.includes("b") && { b: { kind: "shopkeeper" } }) } }), TURN)
      .events[1]?.type;

  it("makes it move, and not shoot, with a window or a body in between", () => {
    expect(["@=..a/.....", "@b..a"].map((drawing) => firstDeed(drawing))).toEqual(["monsterMoved", "monsterMoved"]);
  });

  it("lets it shoot along a clear line, through an open door and past a corner", () => {
    expect(["@...a/.b...", "@'..a", "@.../.#.a"].map((drawing) => firstDeed(drawing))).toEqual([
      "monsterAttacked",
      "monsterAttacked",
      "monsterAttacked",
    ]);
  });

  it("can be turned off", () => {
    expect(["@=..a", "@b..a"].map((drawing) => firstDeed(drawing, { ...archer, needsClearShot: false }))).toEqual([
      "monsterAttacked",
      "monsterAttacked",
    ]);
  });
});
