import type { Position } from "../grid/position.js";
import type { Holder } from "../model/events.js";
import { isLitTorch, type Torch } from "../model/items.js";
import { inventoryOf, setPocket } from "../world/belongings.js";
import { type Draft, emit, removeAt, removeFrom, replaceAt } from "../world/draft.js";
import { replaceMember } from "../world/list-draft.js";
import { indexesOf } from "../world/lists.js";

/** One turn's burning, for every lit torch wherever it is. */
export function burnTorches(draft: Draft): void {
  for (let index = 0; index < draft.players.length; index++) {
    const { id, position, inventory } = draft.players[index];
    for (const slot of indexesOf(inventory)) {
      const item = inventory[slot];
      if (!isLitTorch(item)) continue;
      if (item.fuel > 1) {
        replaceMember(inventoryOf(draft, index), slot, burned(item));
      } else {
        removeFrom(draft, inventoryOf(draft, index), slot);
        emitBurnOut(draft, item, position, { playerId: id });
      }
    }
  }

  for (const index of indexesOf(draft.monsters)) {
    const { id, position, pocketConsumable: item } = draft.monsters[index];
    if (!isLitTorch(item)) continue;
    setPocket(draft, index, item.fuel > 1 ? burned(item) : null);
    if (item.fuel === 1) emitBurnOut(draft, item, position, { monsterId: id });
  }

  for (const index of indexesOf(draft.groundItems)) {
    const { position, item } = draft.groundItems[index];
    if (!isLitTorch(item)) continue;
    if (item.fuel > 1) {
      replaceAt(draft, "groundItems", index, { position, item: burned(item) });
    } else {
      removeAt(draft, "groundItems", index);
      emitBurnOut(draft, item, position, {});
    }
  }
}

/** A copy of a torch that is lit or not. It is a literal, since a spread would be slow for every torch on every turn. */
export function withFlame({ id, fuel, data }: Torch, lit: boolean, fuelLeft = fuel): Torch {
  return data === undefined
    ? { id, type: "torch", lit, fuel: fuelLeft }
    : { id, type: "torch", lit, fuel: fuelLeft, data };
}

function burned(torch: Torch): Torch {
  return withFlame(torch, true, torch.fuel - 1);
}

function emitBurnOut(draft: Draft, torch: Torch, position: Position, holder: Holder): void {
  emit(draft, { type: "torchBurnedOut", atMs: draft.timeMs, itemId: torch.id, position, ...holder });
}
