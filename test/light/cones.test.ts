import { describe, expect, it } from "vitest";
import {
  changedLightRegions,
  computeLightMap,
  flickerAt,
  lightAt,
  lightSources,
  loadGame,
  monsterSees,
  saveGame,
  setLight,
  viewFor,
} from "../../src/index.js";
import { allTiles, plainInCone } from "../fast-paths/plain.js";
import { dungeon, expectPicture, lamp, MONSTER_TURN, monsterOf, showLight, teleport } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { summon } from "../support/haunting.js";
import { after, at, eventsOf, expectRefusal, gameOn, openFloor, play, typesOf } from "../support/scene.js";

const hall = gameOn(openFloor(7, 5));
const cone = (coneDegrees, facing, fields) => lamp(at(3, 2), 9, 255, { coneDegrees, facing, ...fields });
const expectLit = (state, picture) => expectPicture(state, showLight(state), picture.replaceAll("/", "\n"));

describe("a cone", () => {
  it.each([
    [90, undefined, ".....**/....***/...****/....***/.....**"],
    [89, at(1, 0), "......*/.....**/...****/.....**/......*"],
    [1, at(-5, 0), "......./......./****.../......./......."],
    [90, at(1, 1), "......./......./...****/...****/...****"],
    [180, at(0, -1e-300), "*******/*******/*******/......./......."],
    [270, at(0, 1e300), "**...**/***.***/*******/*******/*******"],
    [359, at(1, 0), "*******/*******/...****/*******/*******"],
    [360, at(1, 0), "*******/*******/*******/*******/*******"],
  ])(
    "of %d° facing %j holds its own tile, and those within half its angle, edges included",
    (degrees, facing, picture) => {
      expectLit(after(hall, cone(degrees, facing)), picture);
    },
  );

  it("agrees with trigonometry at every whole angle, in lightAt and the light map, and is as bright as the round light", () => {
    const field = gameOn(openFloor(21, 21));
    const round = computeLightMap(after(field, lamp(at(10, 10), 15, 255))).brightness;
    for (let coneDegrees = 1; coneDegrees <= 360; coneDegrees++) {
      const shape = { coneDegrees, facing: at((coneDegrees % 5) - 2, (coneDegrees % 3) - 1 || 3) };
      const state = after(field, lamp(at(10, 10), 15, 255, shape));
      const expected = allTiles(field.map).map(({ x, y }, index) =>
        plainInCone(shape, x - 10, y - 10) ? round[index] : 0,
      );
      expect(computeLightMap(state).brightness.join()).toBe(expected.join());
      expect(lightAt(state, at(13, 11))).toBe(expected[11 * 21 + 13]);
    }
  });

  it("on a wall is a sconce, which lights one side", () => {
    expectLit(
      after(gameOn("...\n###\n..."), lamp(at(1, 1), 5, 255, { coneDegrees: 170, facing: at(0, 1) })),
      ".../#*#/***",
    );
  });

  it("is repainted when it turns or narrows, and not when it is set as it was", () => {
    const state = after(hall, cone(90, at(1, 0)));
    expect(
      [cone(90, at(0, 1)), cone(45, at(1, 0)), cone(90, at(1, 0))].map(
        (next) => changedLightRegions(state, after(state, next)).length,
      ),
    ).toEqual([1, 1, 0]);
  });

  it("is listed with its angle and facing, and a round light without", () => {
    const style = {
      id: "light:lamp",
      flickerAmplitude: 0,
      position: at(3, 2),
      radius: 9,
      intensity: 255,
      color: [255, 255, 255],
      flickers: false,
    };
    expect(lightSources(after(hall, cone(60)))).toStrictEqual([{ ...style, coneDegrees: 60, facing: at(1, 0) }]);
    expect(lightSources(after(hall, cone(undefined, at(0, 1))))).toStrictEqual([style]);
  });

  it.each([
    [{ coneDegrees: 0 }, "coneDegrees: got 0. Use at least 1"],
    [{ coneDegrees: 361 }, "coneDegrees: got 361. Use at most 360"],
    [{ facing: at(0, 0) }, "facing: (0, 0) is no direction"],
    [{ position: undefined }, "position: got nothing. Give a position, or a holder"],
    [{ holder: {} }, "holder: must name one actor"],
    [{ holder: { playerId: "a", monsterId: "b" } }, "holder: must name one actor"],
  ])("is an error with %j", (fields, message) => {
    expectError(
      () => setLight(hall, { id: "a", position: at(0, 0), radius: 1, intensity: 1, ...fields }),
      "invalidInput",
      message,
    );
  });
});

describe("a light that is off", () => {
  it("stays in the state, gives no light, and can be switched back from its own record", () => {
    const on = after(hall, cone(90));
    const off = setLight(on, { ...on.lights[0], on: false }).state;
    expect([off.lights.length, lightSources(off), lightAt(off, at(3, 2)), changedLightRegions(on, off).length]).toEqual(
      [1, [], 0, 1],
    );
    expect(lightSources(setLight(off, { ...off.lights[0], on: true }).state)).toEqual(lightSources(on));
  });
});

it("a light flickers only if it is set to, and only where it shines", () => {
  const factors = (state, tile) => new Set([0, 100, 200].map((ms) => flickerAt(state, tile, ms))).size;
  const flame = after(hall, cone(90, undefined, { flickers: true }));
  expect([factors(flame, at(5, 2)), factors(flame, at(1, 2)), factors(after(hall, cone(90)), at(5, 2))]).toEqual([
    3, 1, 1,
  ]);
});

describe("a held light", () => {
  const state = after(dungeon("@....a.\n......."), summon("ghost", "spirit", at(3, 1)));
  const held = (holder, fields) => lamp(undefined, 3, 255, { holder, ...fields });
  const HOLDERS = [
    [
      { playerId: "player-1" },
      at(0, 0),
      { type: "movePlayer", to: at(1.25, 1, 2) },
      [{ type: "removePlayer" }, { type: "damagePlayer", amount: 99 }],
    ],
    [
      { monsterId: "a" },
      at(5, 0),
      { type: "moveMonster", monsterId: "a", to: at(6, 1) },
      [
        { type: "removeMonster", monsterId: "a" },
        { type: "damageMonster", monsterId: "a", amount: 99 },
      ],
    ],
    [
      { entityId: "ghost" },
      at(3, 1),
      { type: "moveEntity", entityId: "ghost", to: at(2.5, 0) },
      [{ type: "removeEntity", entityId: "ghost" }],
    ],
  ];

  it.each(HOLDERS)("of %j is where its holder is, whatever position it was given", (holder, start, move) => {
    const lit = after(state, held(holder, { position: at(99, 99) }));
    expect(lit.lights).toMatchObject([{ holder, position: start }]);
    const step = play(lit, move);
    expect([step.state.lights[0].position, eventsOf(step, "lightSet")]).toEqual([move.to, []]);
    expect(loadGame(saveGame(step.state))).toStrictEqual(step.state);
  });

  it.each(HOLDERS)("of %j goes when its holder dies or leaves, and no other does", (holder, start, _move, ends) => {
    const lit = after(state, held(holder), lamp(start, 3, 255, { id: "fixed" }));
    for (const end of ends) {
      const step = play(lit, end);
      expect(step.events.at(-1)).toEqual({ type: "lightRemoved", atMs: 0, lightId: "lamp", position: start });
      expect(step.state.lights.map(({ id }) => id)).toEqual(["fixed"]);
    }
  });

  it("stays behind once it is set without a holder, or is another's, within one run too", () => {
    const player = { playerId: "player-1" };
    const positionAfter = (...actions) =>
      after(state, held(player), teleport(at(1, 0)), ...actions, teleport(at(2, 0))).lights[0].position;
    expect([positionAfter(), positionAfter(lamp(at(1, 0), 3, 9)), positionAfter(held({ monsterId: "a" }))]).toEqual([
      at(2, 0),
      at(1, 0),
      at(5, 0),
    ]);
  });

  it("is refused for a holder who is not there, or dead", () => {
    expectRefusal(state, held({ playerId: "a" }), "noSuchPlayer");
    expectRefusal(state, held({ monsterId: "ghost" }), "noSuchMonster");
    expectRefusal(state, held({ entityId: "a" }), "noSuchEntity");
    expectRefusal(after(state, { type: "damagePlayer", amount: 99 }), held({ playerId: "player-1" }), "playerDead");
  });

  it("points where its holder faces, unless it has a facing of its own", () => {
    const facingOf = (holder, fields, ...actions) =>
      lightSources(after(state, held(holder, { coneDegrees: 60, ...fields }), ...actions))[0].facing;
    const turn = { type: "updatePlayer", facing: at(0, 2) };
    expect(facingOf({ playerId: "player-1" }, {}, turn, { type: "movePlayer", to: at(1, 0) })).toEqual(at(0, 2));
    expect(facingOf({ playerId: "player-1" }, {}, turn)).toEqual(at(0, 2));
    expect(facingOf({ playerId: "player-1" }, { facing: at(-1, 0) }, turn)).toEqual(at(-1, 0));
    expect(facingOf({ monsterId: "a" }, {}, { type: "updateMonster", monsterId: "a", facing: at(-1, 1) })).toEqual(
      at(-1, 1),
    );
    expect(facingOf({ entityId: "ghost" }, {})).toEqual(at(1, 0));
  });

  describe.each([
    ["movePlayer", { playerId: "player-1" }, at(1, 0)],
    ["moveMonster", { monsterId: "a" }, at(3, 0)],
    ["moveEntity", { entityId: "ghost" }, at(5, 0)],
  ])("whose holder has no facing, after %s", (type, holder, { x }) => {
    const ghost = { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(5, 0) };
    const holding = after(dungeon(".@.a...\n......."), ghost, held(holder, { coneDegrees: 60 }));
    const move = (to, teleport) => ({ type, ...holder, to, teleport });
    const beamAfter = (...actions) => lightSources(after(holding, ...actions))[0].facing;

    it("points the way that they last walked", () => {
      expect(beamAfter(move(at(x - 1, 0)))).toEqual(at(-1, 0));
      expect(beamAfter(move(at(x - 1, 0)), move(at(x - 1, 1)))).toEqual(at(0, 1));
      expect(beamAfter(move(at(x - 1, 0)), move(at(x, 0)))).toEqual(at(1, 0));
    });

    it("keeps that way through a teleport, and when it is set again", () => {
      expect(beamAfter(move(at(x - 1, 0)), move(at(x, 1), true))).toEqual(at(-1, 0));
      expect(beamAfter(move(at(x - 1, 0)), held(holder, { coneDegrees: 30 }))).toEqual(at(-1, 0));
    });
  });

  it("swings round with a guard who walks a patrol", () => {
    const patrolling = dungeon("...a", { monsters: { a: { patrol: [at(0, 0)] } } });
    const walked = after(patrolling, held({ monsterId: "a" }, { coneDegrees: 60 }), { type: "endTurn" });
    expect(lightSources(walked)[0].facing).toEqual(at(-1, 0));
  });

  it("shows a player to the very next monster, as its holder steps or turns", () => {
    const lantern = held({ monsterId: "b" }, { radius: 5, coneDegrees: 60 });
    const start = after(
      dungeon("a...@....b...\n.............\n....c........", {
        config: { monsters: { goblin: { darkSightTiles: 0 } } },
      }),
      lantern,
      { type: "updateMonster", monsterId: "b", facing: at(1, 0), goal: at(5, 0) },
    );
    const end = after(start, MONSTER_TURN);
    expect(["a", "c"].map((id) => monsterOf(end, id).alerted)).toEqual([false, true]);
    expect([monsterSees(end, "a"), viewFor(end).tiles.some(({ position }) => position.x === 7)]).toEqual([true, true]);
  });

  it("of a roaming entity lights a player from the next tick on", () => {
    const sanity = { drainPerSecond: 0, darkDrainPerSecond: 10 };
    const dark = after(
      gameOn("@....", { config: { sanity, hunt: { attemptChancePerSecond: 0 } } }),
      summon("ghost", "spirit", at(4, 0), "auto"),
      held({ entityId: "ghost" }, { radius: 2 }),
    );
    const inTicks = Array.from({ length: 90 }).reduce((each) => after(each, { type: "advance", ms: 100 }), dark);
    const step = play(dark, { type: "advance", ms: 9000 });
    expect(step.state).toEqual(inTicks);
    expect([step.state.players[0].sanity > 10, typesOf(step).includes("entityMoved")]).toEqual([true, true]);
  });

  it("does not load without its holder, or away from it", () => {
    const lit = after(state, held({ monsterId: "a" }));
    expectError(() => loadGame({ ...lit, monsters: [] }), "invalidSave", "lights[0].holder: names no living actor");
    expectError(
      () => loadGame({ ...lit, lights: [{ ...lit.lights[0], position: at(0, 0) }] }),
      "invalidSave",
      "lights[0].position: is not its holder's",
    );
  });
});
