import { spawn } from "./dungeon.js";
import { after, at, gameOn, openFloor } from "./scene.js";

export const ALWAYS = { torch: { spawnChance: 1 } };

/** The pockets of `count` monsters that spawn in one game. */
export function pockets(kind, count, setup, fields) {
  const crowd = Array.from({ length: count }, (_, serial) =>
    spawn(at(serial % 100, Math.floor(serial / 100)), { kind, pocketConsumable: undefined, ...fields }),
  );
  return after(gameOn(openFloor(100, 40), setup), ...crowd).monsters.map((monster) => monster.pocketConsumable);
}

export const extremes = (torches) => [Math.min, Math.max].map((pick) => pick(...torches.map(({ fuel }) => fuel)));
