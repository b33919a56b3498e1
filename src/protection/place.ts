import { atHeightOf, type Position } from "../grid/position.js";
import type { PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { isWithinMeters, refuseOutOfReach, refuseThroughWall } from "../world/distance.js";
import { append, type Draft, editPlayer, emit, replaceAt } from "../world/draft.js";
import { refuseUnlessGround } from "../world/terrain.js";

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

/** A line of salt that could not have been poured from its new start is swept into a pile. */
export function pushPlacedItem(draft: Draft, index: number, { x, y }: Position): void {
  const item = draft.placedItems[index];
  const { id: itemId, type: itemType, position: from, lineEnd } = item;
  const position = atHeightOf(from, x, y);
  const staysLine = lineEnd !== null && refuseLine(draft, position, lineEnd) === undefined;
  replaceAt(draft, "placedItems", index, { ...item, position, lineEnd: staysLine ? lineEnd : null });
  emit(draft, { type: "itemMoved", atMs: draft.timeMs, itemId, position, from, itemType });
}
