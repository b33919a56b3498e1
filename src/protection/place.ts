import { atHeightOf, type Position, sameTile } from "../grid/position.js";
import type { PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { isWithinMeters, refuseOutOfReach, refuseThroughWall } from "../world/distance.js";
import { append, type Draft, editPlayer, emit, replaceAt } from "../world/draft.js";
import { freeTileFor, pushGroundItem } from "../world/ground-items.js";
import { indexesOf } from "../world/lists.js";
import { refuseUnlessGround } from "../world/terrain.js";

// Putting a crucifix or salt down, and pushing items off a tile that has become solid.

export function refusePlacing(
  state: GameState,
  hand: Position,
  { type, position, lineEnd }: PlacedItem,
): Refusal | undefined {
  return (
    refuseUnlessGround(state, position) ??
    refuseOutOfReach(state, hand, position, state.config.protection[type].reachMeters) ??
    (lineEnd === null ? undefined : refuseLine(state, position, lineEnd))
  );
}

function refuseLine(state: GameState, start: Position, end: Position): Refusal | undefined {
  const { maxLineMeters } = state.config.protection.salt;
  if (!isWithinMeters(state, start, end, maxLineMeters)) {
    return refuse("lineTooLong", `A line of salt is at most ${maxLineMeters} m long.`);
  }
  return refuseUnlessGround(state, end) ?? refuseThroughWall(state, start, end);
}

export function placeItem(draft: Draft, playerIndex: number, item: PlacedItem): void {
  const player = editPlayer(draft, playerIndex);
  player.loadout = player.loadout.filter((held) => held.id !== item.id);
  append(draft, "placedItems", item);
  const { id: itemId, type: itemType, position } = item;
  emit(draft, { type: "protectionItemPlaced", atMs: draft.timeMs, itemId, itemType, position, playerId: player.id });
}

/** Moves a placed item to another tile. A line of salt becomes a pile, if it could not have been poured from there. */
function pushPlacedItem(draft: Draft, index: number, { x, y }: Position): void {
  const item = draft.placedItems[index];
  const { id: itemId, type: itemType, position: from, lineEnd } = item;
  const position = atHeightOf(from, x, y);
  const staysLine = lineEnd !== null && refuseLine(draft, position, lineEnd) === undefined;
  replaceAt(draft, "placedItems", index, { ...item, position, lineEnd: staysLine ? lineEnd : null });
  emit(draft, { type: "itemMoved", atMs: draft.timeMs, itemId, position, from, itemType });
}

/** Pushes the items on a tile off it, if the tile is no longer ground. */
export function clearTile(draft: Draft, tile: Position): void {
  const indexesOn = (items: readonly { readonly position: Position }[]): number[] =>
    indexesOf(items).filter((index) => sameTile(items[index].position, tile));
  const [lying, placed] = [indexesOn(draft.groundItems), indexesOn(draft.placedItems)];
  const free = lying.length + placed.length > 0 ? freeTileFor(draft, tile) : undefined;
  if (free === undefined) return;
  for (const index of lying) pushGroundItem(draft, index, free);
  for (const index of placed) pushPlacedItem(draft, index, free);
}
