import { describe, expect, it } from "vitest";
import { loadGame, saveGame, step } from "../../src/index.js";
import { dungeon, monsterOf, TURN, times } from "../support/dungeon.js";
import { after, at, eventsOf, expectRefusal, gameOn, play } from "../support/scene.js";

describe("a door that has just been opened", () => {
  const SHUT = { type: "closeDoor", position: at(2, 0) };
  const guarded = (a, config) => dungeon("#@'a.#", { depth: 1, monsters: { a: { kind: "guard", ...a } }, config });
  const slammed = (state, count, wait) =>
    times(count, [SHUT, wait])
      .flat()
      .reduce((now, action) => step(now, action).state, state);

  it("cannot be shut until the monster has acted again, even after a save", () => {
    const opened = after(guarded({ alerted: true }), SHUT, TURN);
    expectRefusal(opened, SHUT, "occupied");
    expectRefusal(loadGame(saveGame(opened)), SHUT, "occupied");
    after(opened, { type: "updateMonster", monsterId: "a", goal: at(4, 0) }, TURN, SHUT);
  });

  it.each([1, 0.5])("does not keep out a guard of speed %d", (speed) => {
    const state = guarded({ alerted: true }, { monsters: { guard: { speed } } });
    expect(slammed(state, 20, TURN).players[0].alive).toBe(false);
  });

  it("is held by a monster that the host moves, until its next move", () => {
    const move = (x) => ({ type: "moveMonster", monsterId: "a", to: at(x, 0) });
    const opened = after(guarded({ control: "host" }), SHUT, move(2));
    expectRefusal(opened, SHUT, "occupied");
    after(opened, move(4), SHUT);
  });

  const TICK = { type: "advance", ms: 100 };
  const hunted = after(
    gameOn("#@'....#", { config: { hunt: { warningMs: 0, graceMs: 0 } } }),
    { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(6, 0) },
    { type: "attemptHunt", entityId: "ghost" },
    TICK,
  );

  it("does not keep out a hunter", () => {
    expect(slammed(hunted, 60, TICK).players[0].alive).toBe(false);
  });

  it("is held by a hunter only until its next tick", () => {
    const shut = after(hunted, SHUT);
    const [{ atMs }] = eventsOf(play(shut, { type: "advance", ms: 6000 }), "doorOpened");
    const opened = after(shut, { type: "advance", ms: atMs - shut.timeMs });
    const gone = after(opened, { type: "moveEntity", entityId: "ghost", to: at(6, 0) });
    expectRefusal(gone, SHUT, "occupied");
    after(gone, TICK, SHUT);
  });

  it("can be shut at once if a player opened it", () => {
    expect(eventsOf(play(guarded(), SHUT, { type: "movePlayer", to: at(2, 0) }, SHUT), "doorClosed")).toHaveLength(2);
  });
});

describe("a guard at its post", () => {
  const NORTH = at(0, -1);
  const drawnOff = (state) => after(state, { type: "emitNoise", position: at(3, 0), volume: 9 }, TURN, TURN);
  const facingLater = (state) => monsterOf(after(state, ...times(25, TURN))).facing;
  const posted = (a, config) => dungeon("a....", { monsters: { a: { patrol: [at(0, 0)], ...a } }, config });
  const update = (fields) => ({ type: "updateMonster", monsterId: "a", ...fields });

  it("looks as it was posted, once it is back from a noise", () => {
    const away = drawnOff(posted({ facing: NORTH }));
    expect(monsterOf(away).facing).toEqual(at(1, 0));
    expect(monsterOf(after(loadGame(saveGame(away)), ...times(25, TURN)))).toMatchObject({
      position: at(0, 0),
      facing: NORTH,
    });
  });

  it("leaves no postFacing in the state once it is back", () => {
    expect(monsterOf(after(drawnOff(posted({ facing: NORTH })), ...times(25, TURN)))).not.toHaveProperty("postFacing");
  });

  it("keeps its facing through an order that gives none", () => {
    expect(facingLater(after(drawnOff(posted({ facing: NORTH })), update({ hp: 1 })))).toEqual(NORTH);
  });

  it("looks east again if it was given no facing", () => {
    expect(facingLater(drawnOff(posted({}, { monsters: { goblin: { sightDegrees: 90 } } })))).toEqual(at(1, 0));
  });

  it("takes up its facing at a post that it had to walk to", () => {
    expect(facingLater(posted({ facing: NORTH, patrol: [at(4, 0)] }))).toEqual(NORTH);
  });

  it("takes the last facing that it was given, and forgets it with the post", () => {
    const away = drawnOff(posted({ facing: NORTH }));
    expect(facingLater(after(away, update({ facing: at(0, 1) })))).toEqual(at(0, 1));
    expect(facingLater(after(away, update({ patrol: [at(4, 0)] })))).toEqual(at(1, 0));
  });
});
