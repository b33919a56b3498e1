import {
  hasLineOfSight,
  type Item,
  type Position,
  playerOf,
  type Refusal,
  type RulesetAnswer,
  terrainAt,
} from "wardlight";
import type { Context } from "./schema.js";
import { tilesBetween } from "./tiles.js";

export const KEY = "key";
const CLATTER_VOLUME = 5;

interface Aim {
  readonly playerId: string;
  readonly position: Position;
}

export function isKey(item: Item): boolean {
  return item.type === "other" && item.name === KEY;
}

/** The torch lands alight, with a clatter. A burning one is thrown first. */
export function throwTorch({ state, knobs }: Context, { playerId, position }: Aim): RulesetAnswer | Refusal {
  const { position: from, inventory } = playerOf(state, playerId);
  const torches = inventory.filter((item) => item.type === "torch");
  const torch = torches.find(({ lit }) => lit) ?? torches.at(0);
  if (!torch) return { code: "noTorch", message: "You have no torch." };
  if (tilesBetween(from, position) > knobs.throwTiles) return { code: "outOfReach", message: "That is too far." };
  if (!hasLineOfSight(state, from, position)) return { code: "blocked", message: "Something is in the way." };
  // An action is all or nothing, so the thief keeps a torch, unlit, that the library will not drop in a wall.
  return [
    !torch.lit && [{ type: "lightTorch", playerId, itemId: torch.id }],
    { type: "dropItem", playerId, itemId: torch.id, to: position },
    { type: "announce", name: "thrown", position, playerId, audience: "witnesses" },
    { type: "emitNoise", position, volume: CLATTER_VOLUME },
  ];
}

/** The key stays in the lock. */
export function unlock({ state }: Context, { playerId, position }: Aim): RulesetAnswer | Refusal {
  const thief = playerOf(state, playerId);
  const key = thief.inventory.find(isKey);
  if (terrainAt(state, position) !== "lockedDoor" || tilesBetween(thief.position, position) > 1) {
    return { code: "noLock", message: "Stand beside a locked door." };
  }
  if (!key) return { code: "noKey", message: "It is locked. Find the key." };
  return [
    { type: "removeItem", itemId: key.id },
    { type: "setTile", position, terrain: "openDoor" },
    { type: "announce", name: "unlocked", position, playerId, audience: "witnesses" },
  ];
}
