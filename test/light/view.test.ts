import { describe, expect, it } from "vitest";
import { createGame, flickerAt, lightSources, viewFor } from "../../src/index.js";
import { dungeon, lamp, litTorch } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { summon } from "../support/haunting.js";
import { after, at, gameOn } from "../support/scene.js";

const lightsIn = (state, playerId, options) =>
  [...viewFor(state, playerId, options).lights].sort((a, b) => a.position.x - b.position.x);
const placesOfLights = (state, playerId, options) => lightsIn(state, playerId, options).map(({ position }) => position);

describe("a view's lights", () => {
  it("are those in sight, as lightSources gives them but for the id", () => {
    const bearer = { pocketConsumable: litTorch() };
    const state = after(
      dungeon("@..a#b", { monsters: { a: bearer, b: bearer } }),
      lamp(undefined, 4, 200, { holder: { playerId: "player-1" }, coneDegrees: 40 }),
    );
    const coded = (light) => ({ ...light, id: expect.stringMatching(/^[0-9a-f]{16}$/) });
    expect(lightsIn(state)).toStrictEqual(lightSources(state).slice(0, 2).map(coded));
    expect(lightsIn(state).map(({ holder }) => holder)).toEqual([{ playerId: "player-1" }, { monsterId: "a" }]);
  });

  it("hold a sconce from its front, and not from behind", () => {
    const state = after(gameOn(".@.\n###\n.@."), lamp(at(1, 1), 5, 255, { coneDegrees: 180, facing: at(0, 1) }));
    expect([placesOfLights(state, "player-1"), placesOfLights(state, "player-2")]).toEqual([[], [at(1, 1)]]);
  });

  it("leave out one that is off or gives nothing, and an invisible entity's", () => {
    const state = after(gameOn("@.."), summon("ghost", "mare", at(1, 0)));
    const glow = lamp(undefined, 4, 255, { holder: { entityId: "ghost" } });
    expect(placesOfLights(after(state, glow))).toEqual([at(1, 0)]);
    for (const actions of [
      [{ ...glow, on: false }],
      [{ ...glow, intensity: 0 }],
      [glow, { type: "updateEntity", entityId: "ghost", visible: false }],
    ]) {
      expect(placesOfLights(after(state, ...actions))).toEqual([]);
    }
  });

  it("are those in range without a map, and those that the host says with canSee", () => {
    const state = after(
      createGame({ seed: 1, players: [{ inventory: [litTorch()] }] }),
      lamp(at(9, 0), 1, 1),
      lamp(at(99, 0), 1, 1, { id: "far" }),
    );
    expect(placesOfLights(state)).toEqual([at(0, 0), at(9, 0)]);
    expect(placesOfLights(state, "player-1", { canSee: (_from, _to, { id }) => id === "far" })).toEqual([at(99, 0)]);
  });
});

describe("a torch round a corner", () => {
  const corner = (setup) =>
    dungeon("@...\n###.\n###a", { monsters: { a: { pocketConsumable: litTorch() } }, ...setup });

  it("is listed by its glow, without its holder", () => {
    const { monsters, lights } = viewFor(corner());
    expect([monsters, lights.map(({ position }) => position)]).toEqual([[], [at(3, 2)]]);
    expect(lights[0]).not.toHaveProperty("holder");
    expect(viewFor(corner(), "player-1", { tiles: false }).lights).toEqual(lights);
  });

  it("keeps its id as it comes into sight, is dropped and is picked up", () => {
    let state = corner();
    const seen = [
      { type: "moveMonster", monsterId: "a", to: at(3, 0) },
      { type: "damageMonster", monsterId: "a", amount: 99 },
      { type: "movePlayer", to: at(2.5, 0) },
      { type: "pickUpItem", itemId: "item-1" },
    ].flatMap((action) => {
      state = after(state, action);
      return viewFor(state).lights;
    });
    expect(seen.map(({ holder }) => holder)).toEqual([
      { monsterId: "a" },
      undefined,
      undefined,
      { playerId: "player-1" },
    ]);
    expect(seen.map(({ id }) => id)).toEqual(Array(4).fill(viewFor(corner()).lights[0].id));
  });

  it("is not listed where its glow cannot show: on a bright floor, or in a white room", () => {
    const rooms = [{ id: "hall", x: 0, y: 0, width: 4, height: 3, ambient: 255 }];
    expect([placesOfLights(corner({ depth: 0 })), placesOfLights(corner({ rooms }))]).toEqual([[], []]);
    expect(placesOfLights(corner({ rooms: [{ ...rooms[0], ambient: 200 }] }))).toEqual([at(3, 2)]);
  });

  it("is the host's to show with canSee: with its bearer, alone, or not at all", () => {
    const holdersIf = (shows) =>
      lightsIn(corner(), "player-1", { canSee: (_from, _to, target) => shows(target) }).map(({ holder }) => holder);
    expect(holdersIf(({ type }) => type === "monster")).toEqual([{ monsterId: "a" }]);
    expect(holdersIf(({ type }) => type === "light")).toEqual([undefined]);
    expect(holdersIf(({ id }) => id !== "a")).toEqual([]);
  });
});

describe("the id of a light", () => {
  it("differs between a torch and a lamp of the same name", () => {
    const state = after(gameOn("@", { players: [{ inventory: [litTorch({ id: "lamp" })] }] }), lamp(at(0, 0), 3, 99));
    for (const [a, b] of [lightSources(state), viewFor(state).lights]) expect(a.id).not.toBe(b.id);
  });

  it("sets the order of a view's lights, which so does not tell which came first", () => {
    const lamps = [0, 1, 2, 3].map((x) => lamp(at(x, 0), 3, 255, { id: `lamp-${x}` }));
    const [forwards, backwards] = [lamps, [...lamps].reverse()].map((list) => viewFor(after(gameOn("@..."), ...list)));
    expect(forwards.lights).toHaveLength(4);
    expect(forwards.lights).toEqual(backwards.lights);
  });
});

describe("flickerAt on a view", () => {
  const config = { lighting: { flickerAmplitude: 0.4 } };
  const flame = lamp(at(2, 0), 6, 255, { flickers: true, coneDegrees: 90 });
  const state = after(gameOn("@....#...", { config }), flame, {
    type: "addItem",
    item: litTorch(),
    to: { position: at(7, 0) },
  });
  const view = JSON.parse(JSON.stringify(viewFor(state, "player-1", { tiles: false })));

  it("is the state's for a flame in sight", () => {
    expect(flickerAt(view, at(3, 0), 500)).toBe(flickerAt(state, at(3, 0), 500));
    expect([flickerAt(view, at(3, 0), 500) === 1, flickerAt(view, at(1, 0), 500)]).toEqual([false, 1]);
  });

  it("knows of no other", () => {
    expect([flickerAt(view, at(8, 0), 500), flickerAt(state, at(8, 0), 500) === 1]).toEqual([1, false]);
  });

  it("names a light that is malformed", () => {
    expectError(() => flickerAt({ ...view, lights: [{}] }, at(0, 0), 0), "invalidInput", "flickerAt: view.lights");
  });
});
