import type { GameEvent, GameState, Item, LoadoutItem, Step } from "../../index.js";

const GROUND = "the ground";
const PLAYER = "the player ";

interface OwnedItem {
  readonly item: Item | LoadoutItem;
  readonly holder: string;
}

/** Names the holder of an item for a message. It says "player" or "monster", because the two may share an id. */
function holderOf({ playerId, monsterId }: { readonly playerId?: string; readonly monsterId?: string }): string {
  if (playerId !== undefined) return `${PLAYER}${JSON.stringify(playerId)}`;
  return monsterId === undefined ? GROUND : `the monster ${JSON.stringify(monsterId)}`;
}

function isPlayer(holder: string): boolean {
  return holder.startsWith(PLAYER);
}

/** Every item in the state: in an inventory, a loadout or a pocket, lying on the ground, or placed. */
export function allItemsOf({ players, monsters, groundItems, placedItems }: GameState): OwnedItem[] {
  return [
    ...players.flatMap(({ id, inventory, loadout }) =>
      [...inventory, ...loadout].map((item) => ({ item, holder: holderOf({ playerId: id }) })),
    ),
    ...monsters.flatMap(({ id, pocketConsumable: item }) =>
      item ? [{ item, holder: holderOf({ monsterId: id }) }] : [],
    ),
    ...[...groundItems.map(({ item }) => item), ...placedItems].map((item) => ({ item, holder: GROUND })),
  ];
}

interface ItemHistory {
  /** The holder is unknown for sage that a player brought into the game and used within this step. */
  holder?: string;
  /** The item as it was before the step. It is absent for an item that was created during the step. */
  readonly original?: OwnedItem["item"];
  readonly events: GameEvent[];
}

interface TrackedItems {
  /** The items that should still exist according to the events, by id. */
  readonly remaining: ReadonlyMap<string, ItemHistory>;
  /** The items that the events removed. An id may occur more than once. */
  readonly removed: readonly (readonly [string, ItemHistory])[];
  /** The holders who got items that no event names: by spawning, by joining or by choosing a loadout. */
  readonly suppliedHolders: ReadonlySet<string>;
}

/**
 * Follows each item through the step's events, to learn where it should be afterwards. Comparing the two states is not
 * enough: a step may be a whole `run`, in which an item changes hands, is removed, and leaves its id to a new item.
 */
export function trackItems(before: GameState, { events }: Step): TrackedItems {
  const remaining = new Map<string, ItemHistory>();
  for (const { item, holder } of allItemsOf(before)) remaining.set(item.id, { holder, original: item, events: [] });
  const suppliedHolders = new Set<string>();
  const removed: [string, ItemHistory][] = [];
  const historyOf = (id: string): ItemHistory => {
    const history = remaining.get(id) ?? { events: [] };
    remaining.set(id, history);
    return history;
  };
  const remove = (id: string): void => {
    removed.push([id, historyOf(id)]);
    remaining.delete(id);
  };
  const removeHeldBy = (holder: string, only: (history: ItemHistory) => boolean = () => true): void => {
    for (const [id, history] of remaining) if ((history.holder ?? holder) === holder && only(history)) remove(id);
  };

  for (const event of events) {
    switch (event.type) {
      case "itemAdded":
      case "itemPickedUp":
        historyOf(event.itemId).holder = holderOf(event);
        break;
      case "itemDropped":
      case "protectionItemPlaced":
        historyOf(event.itemId).holder = GROUND;
        break;
      case "itemRemoved":
      case "torchBurnedOut":
        remove(event.itemId);
        break;
      case "protectionItemDepleted":
        historyOf(event.itemId).events.push(event);
        remove(event.itemId);
        break;
      case "playerRemoved":
      case "monsterRemoved":
        removeHeldBy(holderOf(event));
        break;
      case "floorEntered":
        for (const [id, { holder }] of remaining) if (holder !== undefined && !isPlayer(holder)) remove(id);
        break;
      case "loadoutSelected":
        removeHeldBy(holderOf(event), ({ original }) => original !== undefined && "charges" in original);
        suppliedHolders.add(holderOf(event));
        break;
      case "playerAdded":
      case "monsterSpawned":
        suppliedHolders.add(holderOf(event));
        break;
      case "torchLit":
      case "torchDoused":
        remaining.get(event.itemId)?.events.push(event);
        break;
      case "chargeConsumed":
        historyOf(event.itemId).events.push(event);
        break;
    }
  }
  return { remaining, removed, suppliedHolders };
}
