import { describe, expect, it } from "vitest";
import { eventsFor, findPath, hasLineOfSight, parsePlayerAction, terrainAt } from "../../src/index.js";
import { readMap } from "../../src/maps/index.js";
import { box, markersOf, objectLayer, properties, tiled, tileLayer } from "../maps/builders.js";
import { dungeon, litTorch, monsterOf, TURN, teleport, times } from "../support/dungeon.js";
import { summon } from "../support/haunting.js";
import { after, at, expectRefusal, gameOn, play, typesOf } from "../support/scene.js";

const close = (position, playerId = "player-1") => ({ type: "closeDoor", playerId, position });

describe("closeDoor", () => {
  it("closes an open door from any tile beside it, and is a client's to send", () => {
    const state = gameOn("@.\n#'");
    const step = play(state, parsePlayerAction({ type: "closeDoor", position: at(1.2, 0.8) }, "player-1"));
    expect(step.events).toEqual([{ type: "doorClosed", atMs: 0, position: at(1, 1) }]);
    expect([terrainAt(step.state, at(1, 1)), eventsFor(state, step)]).toEqual(["closedDoor", step.events]);
  });

  it("leaves a door that was drawn closed as it was drawn", () => {
    expect(after(gameOn("@+"), { type: "movePlayer", to: at(1, 0) }, close(at(1, 0))).terrainChanges).toEqual([]);
  });

  it("pushes items out of the doorway, and shuts a ghost in no more than any door does", () => {
    const state = after(
      gameOn("@'."),
      { type: "addItem", item: litTorch(), to: { position: at(1, 0) } },
      summon("ghost", "mare", at(1, 0)),
    );
    expect(typesOf(play(state, close(at(1, 0))))).toEqual(["doorClosed", "itemMoved"]);
  });

  it("is refused from afar, for what is no open door, through a crack, and on a body", () => {
    expectRefusal(gameOn("@.'"), close(at(2, 0)), "outOfReach");
    expectRefusal(gameOn("@.#"), close(at(2, 0)), "outOfReach");
    for (const drawing of ["@.", "@+", "@*", "@"]) expectRefusal(gameOn(drawing), close(at(1, 0)), "notOpen");
    expectRefusal(gameOn("@#\n#'"), close(at(1, 1)), "blocked");
    const state = dungeon("@'a@");
    for (const enter of [
      teleport(at(1, 0), "player-1"),
      teleport(at(1, 0), "player-2"),
      { type: "moveMonster", monsterId: "a", to: at(1, 0) },
    ]) {
      expectRefusal(after(state, enter), close(at(1, 0)), "occupied");
    }
    const corpse = after(state, teleport(at(1, 0), "player-2"), {
      type: "damagePlayer",
      playerId: "player-2",
      amount: 99,
    });
    expect(typesOf(play(corpse, close(at(1, 0))))).toEqual(["doorClosed"]);
    expectRefusal(corpse, close(at(1, 0), "player-2"), "playerDead");
  });
});

describe("a locked door", () => {
  const state = dungeon("@*.a");

  it("stops bodies, paths and sight, and lets noise through as a closed one does", () => {
    expectRefusal(state, { type: "movePlayer", to: at(1, 0) }, "blocked");
    expect([
      terrainAt(state, at(1, 0)),
      findPath(state, at(0, 0), at(2, 0)),
      hasLineOfSight(state, at(0, 0), at(2, 0)),
    ]).toEqual(["lockedDoor", null, false]);
    const heard = (volume) => after(state, { type: "emitNoise", position: at(0, 0), volume }, ...times(5, TURN));
    expect([3, 4].map((volume) => monsterOf(heard(volume)).alerted)).toEqual([false, true]);
    expect(terrainAt(heard(4), at(1, 0))).toBe("lockedDoor");
  });

  it("is unlocked by setTile", () => {
    const unlocked = after(state, { type: "setTile", position: at(1, 0), terrain: "closedDoor" });
    expect(typesOf(play(unlocked, { type: "movePlayer", to: at(1, 0) }))).toEqual(["doorOpened"]);
  });

  it("is read from an editor's map, and is only closed with lockedDoors: false", () => {
    const doors = [
      { name: "Locked Door" },
      { type: "door", properties: properties({ locked: true }) },
      { type: "door", properties: properties({ locked: false }) },
      { type: "chest", properties: properties({ locked: true }) },
    ];
    const file = tiled([
      tileLayer("Walls", ["....1"]),
      objectLayer(
        "Things",
        doors.map((door, x) => box(x, 0, 1, 1, door)),
      ),
    ]);
    const [plain, locked] = [readMap(file, { lockedDoors: false }), readMap(file)];
    expect([plain.rows, locked.rows]).toEqual([["+++.#"], ["**+.#"]]);
    expect([markersOf(plain).length, markersOf(locked).length]).toEqual([1, 1]);
  });
});
