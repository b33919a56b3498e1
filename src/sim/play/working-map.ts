import type { GameMap } from "../../index.js";
import { checkedMap } from "../scenario/generated-map.js";

// The core keeps its caches with the map, and a timeout can stop it halfway through writing one. So runs are played
// on a copy of the scenario's map, which can be thrown away with all that is cached for it.

const copies = new WeakMap<GameMap, GameMap>();

export function workingCopyOf(map: GameMap): GameMap {
  const copy = copies.get(map) ?? checkedMap({ ...map });
  copies.set(map, copy);
  return copy;
}

export function discardWorkingCopy(map: GameMap): void {
  copies.delete(map);
}
