import { describe, expect, test } from "vitest";
import { canHunt, createGame, entityStatus, spawnEntity, step } from "../../src/index.js";
import { ghostOf, haunting, moveGhost, START_HUNT, summon, wait } from "../support/haunting.js";
import { after, at, errorOf, expectRefusal, gameOn, play } from "../support/scene.js";

describe("spawnEntity", () => {
  test("announces an entity that moves by itself, unless told otherwise", () => {
    const { state, events } = spawnEntity(gameOn(".."), { kind: "mare", position: at(0.7, 0) });
    expect(events).toEqual([
      { type: "entitySpawned", atMs: 0, entityId: "entity-1", position: at(0.7, 0), kind: "mare" },
    ]);
    expect(state.entities).toMatchObject([{ id: "entity-1", control: "auto", position: at(0.7, 0) }]);
  });

  test("numbers entities, and passes over an id that is taken", () => {
    const ids = ["entity-2", undefined, undefined];
    const state = after(createGame({ seed: 1 }), ...ids.map((id) => summon(id, "spirit", at(0, 0))));
    expect(state.entities.map(({ id }) => id)).toEqual(["entity-2", "entity-3", "entity-4"]);
    expectRefusal(state, summon("entity-3", "demon", at(0, 0)), "idTaken");
  });

  test("puts a host's entity anywhere on the map, and one that walks on walkable ground", () => {
    const state = gameOn(".#");
    expect(after(state, summon("ghost", "spirit", at(1, 0))).entities).toHaveLength(1);
    expectRefusal(state, summon("ghost", "spirit", at(1, 0), "auto"), "blocked");
    for (const control of ["host", "auto"])
      expectRefusal(state, summon("ghost", "spirit", at(2, 0), control), "outsideMap");
  });

  test("throws for an unknown kind, and suggests the nearest", () => {
    const error = errorOf(() => haunting({ kind: "deamon" }));
    expect(error).toMatchObject({ code: "unknownKind", message: expect.stringContaining('"demon"') });
  });
});

describe("moveEntity", () => {
  const scene = () => haunting({ drawing: "G#+@." });

  test("passes walls, doors and players in silence, and opens nothing", () => {
    expect(play(scene(), moveGhost(at(4.2, 0, 1))).events).toEqual([
      { type: "entityMoved", atMs: 0, entityId: "ghost", position: at(4.2, 0, 1), from: at(0, 0) },
    ]);
    expect(ghostOf(after(scene(), moveGhost(at(1, 0)))).position).toEqual(at(1, 0));
  });

  test("to where the entity stands tells nothing", () => {
    expect(step(scene(), moveGhost(at(0, 0))).events).toEqual([]);
  });

  test("does not leave the map", () => {
    expectRefusal(scene(), moveGhost(at(5, 0)), "outsideMap");
  });
});

test("updateEntity keeps the brightness when it is given none", () => {
  const state = after(haunting(), { type: "updateEntity", entityId: "ghost", brightness: 9 });
  expect(ghostOf(state).brightness).toBe(9);
  expect(step(state, { type: "updateEntity", entityId: "ghost" }).state).toBe(state);
});

test("removeEntity takes an entity out, and its hunt with it", () => {
  const { state, events } = play(
    after(haunting(), ...START_HUNT),
    { type: "removeEntity", entityId: "ghost" },
    wait(99_000),
  );
  expect(events).toEqual([{ type: "entityRemoved", atMs: 3000, entityId: "ghost", position: at(100, 0) }]);
  for (const query of [canHunt, entityStatus]) expect(errorOf(() => query(state, "ghost")).code).toBe("unknownId");
});
