import type { Position } from "../grid/position.js";
import type { PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { isWithinMeters, refuseOutOfReach, refuseThroughWall } from "../world/distance.js";
import { append, type Draft, editPlayer, emit } from "../world/draft.js";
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
