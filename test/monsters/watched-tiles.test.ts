import { expect, it } from "vitest";
import { watchedTiles } from "../../src/index.js";
import { after, at, errorOf, gameOn, openFloor } from "../support/scene.js";

const watchedOn = (kind, ...actions) => {
  const config = {
    monsters: { guard: { sightTiles: 3, darkSightTiles: 1, sightDegrees: 90, peaceful: false, ...kind } },
  };
  const guard = { type: "spawnMonster", id: "a", kind: "guard", position: at(1, 2), pocketConsumable: null };
  const watched = watchedTiles(after(gameOn(openFloor(6, 5), { config }), guard, ...actions), "a");
  const mark = (x, y) => (watched.some((tile) => tile.x === x && tile.y === y) ? "x" : ".");
  return [0, 1, 2, 3, 4].map((y) => [0, 1, 2, 3, 4, 5].map((x) => mark(x, y)).join("")).join(" ");
};
const lamp = { type: "setLight", id: "lamp", position: at(4, 1), radius: 1, intensity: 50 };

it("a monster watches the tiles beside it, and those in its cone that it can make out", () => {
  expect(watchedOn({})).toBe("...... xxx... xxx... xxx... ......");
  expect(watchedOn({ seesInDark: true })).toBe("...xx. xxxxx. xxxxx. xxxxx. ...xx.");
  expect(watchedOn({ minVisibleBrightness: 50 }, lamp)).toBe("...... xxx.x. xxx... xxx... ......");
  expect(watchedOn({ minVisibleBrightness: 51 }, lamp)).toBe(watchedOn({}));
  expect(watchedOn({ peaceful: true })).not.toContain("x");
  expect(errorOf(() => watchedTiles(gameOn("@"), "a")).code).toBe("unknownId");
});

it("a monster does not watch the tiles behind a wall", () => {
  const wall = [0, 1, 2, 3, 4].map((y) => ({ type: "setTile", position: at(2, y), terrain: "wall" }));
  expect(watchedOn({ seesInDark: true }, ...wall)).toBe("...... xx.... xx.... xx.... ......");
});

it("a monster that sees all round watches as far to each side", () => {
  const allRound = { seesInDark: true, sightDegrees: 360, sightTiles: 2 };
  expect(watchedOn(allRound)).toBe("xxxx.. xxxx.. xxxx.. xxxx.. xxxx..");
});
