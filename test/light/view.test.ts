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
