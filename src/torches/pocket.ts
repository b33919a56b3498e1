import type { Position } from "../grid/position.js";
import { contains } from "../grid/region.js";
import { openStream, type Roller, rollBetween, rollChance } from "../kernel/random.js";
import { isDark } from "../light/sources.js";
import type { MonsterKind, NumberRange } from "../model/config.js";
import type { Item } from "../model/items.js";
import type { GameState } from "../model/state.js";
import type { Draft } from "../world/draft.js";
import { claimItemId } from "../world/make-item.js";

export function monsterFuelRange(state: GameState, kind: MonsterKind): NumberRange {
  const { min, max } = state.config.torches.monsterFuel;
  const bonus = kind.torch?.bonusFuel ?? 0;
  return { min: min + bonus, max: max + bonus };
}

/** Rolls whether a new monster carries a torch. The rolls depend only on the seed and the monster's `serial`. */
export function rollPocket(draft: Draft, kind: MonsterKind, tile: Position, serial: number): Item | null {
  if (kind.torch === null || !isDark(draft)) return null;
  const roller: Roller = { random: openStream(draft.seed, "spawn", serial) };
  if (!rollChance(roller, spawnChance(draft, kind.torch, tile))) return null;
  const lit = rollChance(roller, kind.torch.startLitChance);
  const { min, max } = monsterFuelRange(draft, kind);
  // It is named after the monster.
  // If it took the next item's number, a player could tell from the gaps who has a torch.
  const id = claimItemId(draft, `monster-${serial}-torch`);
  return { id, type: "torch", lit, fuel: rollBetween(roller, min, max) };
}

function spawnChance(state: GameState, habits: NonNullable<MonsterKind["torch"]>, { x, y }: Position): number {
  if (habits.spawnChance === 0) return 0;
  const { maxSpawnDepth, calmRoomKinds, calmRoomFactor } = state.config.torches;
  const chance = habits.spawnChance + habits.spawnChancePerDepth * Math.min(state.depth, maxSpawnDepth);
  const calm = state.map?.rooms.some((room) => contains(room, x, y) && calmRoomKinds.includes(room.kind ?? ""));
  return calm ? chance * calmRoomFactor : chance;
}
