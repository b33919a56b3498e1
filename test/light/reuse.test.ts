import { describe, expect, test } from "vitest";
import { falloffTable } from "../../src/light/falloff.js";
import { lightsOf } from "../../src/light/sources.js";
import { lamp, litTorch, spawn } from "../support/dungeon.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

// No light map shows whether these caches work or how large they grow, so the tests ask them directly.

describe("a table of falloff", () => {
  const tableOf = (red, green = 0, radius = 3) => falloffTable({ radius, intensity: 200, color: [red, green, 0] });

  test("is made once for lights that look alike, with others in between", () => {
    const tables = () => [1, 2, 3].map((red) => tableOf(red));
    // The first round may meet a full cache, which is then emptied.
    tables();
    const [before, again] = [tables(), tables()];
    for (const [index, table] of again.entries()) expect(table).toBe(before[index]);
  });

  test("is given up once 256 others have been made", () => {
    const first = tableOf(0, 1);
    for (let red = 0; red < 256; red++) tableOf(red, 2);
    expect(tableOf(0, 1)).not.toBe(first);
  });

  test("is never that of a light with another radius, whatever their colours", () => {
    for (let red = 0; red < 256; red++) {
      expect([tableOf(0, 3, 5).length, tableOf(red, 3, 4).length]).toEqual([25, 16]);
    }
  });
});

describe("the lights of a state", () => {
  const field = gameOn(`@${openFloor(19, 1)}`);
  const row = (count, action) => Array.from({ length: count }, (_, index) => action(at(index + 1, 0)));
  const lying = (position) => ({ type: "addItem", item: litTorch(), to: { position } });

  test.each([
    ["a light of the host", [lamp(at(1, 0), 3, 200)]],
    ["many monsters", row(16, spawn)],
    ["many items", row(16, lying)],
  ])("are gathered once where it has %s", (_, actions) => {
    const state = after(field, ...actions);
    expect(lightsOf(state)).toBe(lightsOf(state));
  });
});
