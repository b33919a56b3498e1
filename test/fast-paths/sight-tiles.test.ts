import fc from "fast-check";
import { expect, test } from "vitest";
import { createGame, createMap, fieldOfView, hasLineOfSight, run, viewFor } from "../../src/index.js";
import { allTiles, keyOf, plainSeenTiles, plainSight } from "./plain.js";
import { check, withTiles } from "./worlds.js";

test("a view's tiles equal plain ones, whatever was looked at before", () => {
  const sight = fc.record({ sightTiles: fc.integer({ min: 1, max: 20 }), minVisibleBrightness: fc.nat(60) });
  check(
    fc.tuple(withTiles(1), sight, fc.nat(3)),
    ([[states, [position]], players, darkness]) => {
      for (const state of states) {
        const configured = run(state, [
          { type: "setConfig", config: { players, lighting: { enabled: darkness > 0 } } },
        ]).state;
        const {
          players: [self],
        } = createGame({ seed: 1, players: [{ id: "eye", position }] });
        const looking = { ...configured, players: [...configured.players, self] };
        expect(JSON.stringify(viewFor(looking, "eye").tiles)).toBe(JSON.stringify(plainSeenTiles(looking, position)));
      }
    },
    80,
  );
});

test("sight stays exact over hundreds of tiles", () => {
  const map = createMap(300, 15, (x, y) => ((x * 7 + y * 13 + x * y * y) % 101 === 0 ? "wall" : "floor"));
  const state = createGame({ seed: 1, map });
  for (const eye of [
    { x: 1, y: 3 },
    { x: 298, y: 8 },
  ]) {
    const seen = plainSight(state, eye);
    const expected = allTiles(map)
      .map(keyOf)
      .filter((key) => seen.has(key))
      .join(" ");
    expect(fieldOfView(state, eye, 400).map(keyOf).join(" ")).toBe(expected);
    expect(
      allTiles(map)
        .filter((tile) => hasLineOfSight(state, eye, tile))
        .map(keyOf)
        .join(" "),
    ).toBe(expected);
  }
});
