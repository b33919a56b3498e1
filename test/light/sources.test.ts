import { describe, expect, test } from "vitest";
import { computeLightMap, createGame, darknessActive, lightAt, lightSources } from "../../src/index.js";
import { BURN, dungeon, lamp, litTorch, spawn, torch } from "../support/dungeon.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

describe("darkness", () => {
  test.each([
    [{}, true],
    [{ depth: 4 }, true],
    [{ depth: 40 }, true],
    [{ depth: 3 }, false],
    [{ depth: 9, config: { lighting: { enabled: false } } }, false],
    [{ depth: 1, config: { lighting: { darkFromDepth: 1 } } }, true],
    [{ depth: 4, config: { lighting: { darkFromDepth: 5 } } }, false],
  ])("falls from depth 4 while lighting is enabled, and otherwise all is at 255: %j", (setup, dark) => {
    const state = gameOn(".#", setup);
    const level = dark ? 0 : 255;
    const { brightness, rgba } = computeLightMap(state);
    expect(darknessActive(state)).toBe(dark);
    expect([...brightness]).toEqual([level, level]);
    expect([...rgba]).toEqual([level, level, level, 255, level, level, level, 255]);
    expect([lightAt(state, at(0, 0)), lightAt(state, at(1, 0))]).toEqual([level, level]);
  });

  test("needs a map", () => {
    expect(darknessActive(createGame({ seed: 1, depth: 9 }))).toBe(false);
  });
});

describe("what shines", () => {
  const FLAME = [255, 196, 152];

  test("a player's torch, one on the ground, a monster's that is a little dimmer, and the host's lights", () => {
    const state = after(
      dungeon("@.a..", { players: [{ inventory: [litTorch()] }], monsters: { a: { pocketConsumable: litTorch() } } }),
      { type: "addItem", item: litTorch(), to: { position: at(1.2, 0) } },
      lamp(at(3, 0), 4, 99),
      lamp(at(4, 0), 2, 50, { id: "blue", color: [0, 0, 255] }),
    );
    const flame = (id, holder) => ({ id, holder, flickers: true, flickerAmplitude: 0.05 });
    const steady = (id) => ({ id, flickers: false, flickerAmplitude: 0 });
    expect(lightSources(state).sort((a, b) => a.position.x - b.position.x)).toEqual([
      {
        ...flame("torch:item-1", { playerId: "player-1" }),
        position: at(0, 0),
        radius: 8,
        intensity: 255,
        color: [255, 208, 168],
      },
      { ...flame("torch:item-3"), position: at(1.2, 0), radius: 6, intensity: 230, color: FLAME },
      { ...flame("torch:item-2", { monsterId: "a" }), position: at(2, 0), radius: 6, intensity: 220, color: FLAME },
      { ...steady("light:lamp"), position: at(3, 0), radius: 4, intensity: 99, color: [255, 255, 255] },
      { ...steady("light:blue"), position: at(4, 0), radius: 2, intensity: 50, color: [0, 0, 255] },
    ]);
  });

  test.each([[torch()], [{ type: "other", name: "key" }]])("not %j, wherever it is", (item) => {
    const state = after(
      dungeon("@.a", { players: [{ inventory: [item] }], monsters: { a: { pocketConsumable: item } } }),
      {
        type: "addItem",
        item,
        to: { position: at(1, 0) },
      },
    );
    expect(lightSources(state)).toEqual([]);
  });

  test("a player is one light, however many torches they carry", () => {
    expect(lightSources(gameOn("@", { players: [{ inventory: [torch(), litTorch(), litTorch()] }] }))).toHaveLength(1);
  });

  test("a dead player's torch shines as one on the ground", () => {
    const state = after(gameOn("@", { players: [{ inventory: [litTorch()] }] }), { type: "damagePlayer", amount: 20 });
    expect(lightSources(state)).toMatchObject([{ radius: 6, intensity: 230 }]);
  });

  test("each sort of torch follows its knobs", () => {
    const carriedTorch = { radius: 2, intensity: 16, color: [255, 0, 0] };
    const state = dungeon("a..", {
      config: { lighting: { carriedTorch } },
      monsters: { a: { pocketConsumable: litTorch() } },
    });
    expect([...computeLightMap(state).rgba]).toEqual([16, 0, 0, 255, 9, 0, 0, 255, 0, 0, 0, 255]);
  });
});

describe("the cap on monsters' torches", () => {
  const bearer = (position) => spawn(position, { pocketConsumable: litTorch() });
  const shining = (state) => lightSources(state).map(({ position }) => position);
  const capped = (maxCarriedLights, players, ...tiles) =>
    after(gameOn(openFloor(40, 6), { players, config: { lighting: { maxCarriedLights } } }), ...tiles.map(bearer));
  const inward = Array.from({ length: 30 }, (_, serial) => at(30 - serial, 0));

  test("lets the 24 nearest shine: of 30, the last to spawn too, beside the player", () => {
    const state = capped(undefined, [{ position: at(0, 0) }], ...inward);
    expect(shining(state)).toEqual(inward.slice(6));
    expect([lightAt(state, at(1, 0)), lightAt(state, at(30, 0))]).toEqual([220, 0]);
  });

  test("leaves the others burning", () => {
    const { monsters } = after(capped(undefined, [{ position: at(0, 0) }], ...inward), BURN);
    expect(monsters.map(({ pocketConsumable }) => pocketConsumable)).toMatchObject(
      Array(30).fill({ lit: true, fuel: 99 }),
    );
  });

  test("is lifted by null, and at 0 lets none shine", () => {
    expect(shining(capped(null, [{}], ...inward))).toEqual(inward);
    expect(shining(capped(0, [{}], ...inward))).toEqual([]);
  });

  test("measures as the crow flies, not in king's moves", () => {
    expect(shining(capped(1, [{ position: at(0, 0) }], at(3, 3), at(4, 0)))).toEqual([at(4, 0)]);
  });

  test("breaks ties by spawn order, between tiles and not exact positions", () => {
    const players = [{ position: at(5.4, 0) }];
    expect(shining(capped(1, players, at(3, 0), at(7, 0)))).toEqual([at(3, 0)]);
    expect(shining(capped(1, players, at(7, 0), at(3, 0)))).toEqual([at(7, 0)]);
  });

  test("counts the distance to any living player, and to no dead one", () => {
    const players = [{ position: at(0, 0) }, { position: at(20, 0), hp: 0 }, { position: at(39, 0) }];
    expect(shining(capped(2, players, at(21, 0), at(36, 0), at(4, 0)))).toEqual([at(36, 0), at(4, 0)]);
  });

  test("goes by spawn order when nobody is alive", () => {
    for (const players of [[], [{ position: at(0, 0), hp: 0 }]]) {
      expect(shining(capped(2, players, at(9, 0), at(30, 0), at(1, 0)))).toEqual([at(9, 0), at(30, 0)]);
    }
  });

  test("counts neither unlit torches nor other lights", () => {
    const state = after(
      capped(1, [{ position: at(0, 0), inventory: [litTorch()] }]),
      spawn(at(1, 0), { pocketConsumable: torch() }),
      { type: "addItem", item: litTorch(), to: { position: at(2, 0) } },
      bearer(at(9, 0)),
    );
    expect(shining(state)).toEqual([at(0, 0), at(2, 0), at(9, 0)]);
  });
});
