import type { GameEvent, GameState, Step } from "../../index.js";
import { type Belonging, belongingsOf, GROUND, holderOf, isPlayer } from "../belongings.js";

// A step may be a whole `run`, in which an item changes hands, is removed, and leaves its id to a new one. So each
// item is followed through the events, to learn where it should be afterwards.

interface Entry {
  /** Unknown for a bundle of sage that a newcomer brought and used. */
  holder?: string;
  /** Missing for an item that was made during the step. */
  readonly original?: Belonging["item"];
  readonly events: GameEvent[];
}

interface Ledger {
  /** The items that, by the events, still exist. */
  readonly entries: ReadonlyMap<string, Entry>;
  readonly ended: readonly (readonly [string, Entry])[];
  /** Those who got items in this step that no event names: at a spawn, a join or the choice of a loadout. */
  readonly supplied: ReadonlySet<string>;
}

export function ledgerOf(before: GameState, { events }: Step): Ledger {
  const entries = new Map<string, Entry>();
  for (const { item, holder } of belongingsOf(before)) entries.set(item.id, { holder, original: item, events: [] });
  const supplied = new Set<string>();
  const ended: [string, Entry][] = [];
  const entryOf = (id: string): Entry => {
    const entry = entries.get(id) ?? { events: [] };
    entries.set(id, entry);
    return entry;
  };
  const end = (id: string): void => {
    ended.push([id, entryOf(id)]);
    entries.delete(id);
  };
  const strike = (holder: string, only: (entry: Entry) => boolean = () => true): void => {
    for (const [id, entry] of entries) if ((entry.holder ?? holder) === holder && only(entry)) end(id);
  };

  for (const event of events) {
    switch (event.type) {
      case "itemAdded":
      case "itemPickedUp":
        entryOf(event.itemId).holder = holderOf(event);
        break;
      case "itemDropped":
      case "protectionItemPlaced":
        entryOf(event.itemId).holder = GROUND;
        break;
      case "itemRemoved":
      case "torchBurnedOut":
        end(event.itemId);
        break;
      case "protectionItemDepleted":
        entryOf(event.itemId).events.push(event);
        end(event.itemId);
        break;
      case "playerRemoved":
      case "monsterRemoved":
        strike(holderOf(event));
        break;
      case "floorEntered":
        for (const [id, { holder }] of entries) if (holder !== undefined && !isPlayer(holder)) end(id);
        break;
      case "loadoutSelected":
        strike(holderOf(event), ({ original }) => original !== undefined && "charges" in original);
        supplied.add(holderOf(event));
        break;
      case "playerAdded":
      case "monsterSpawned":
        supplied.add(holderOf(event));
        break;
      case "torchLit":
      case "torchDoused":
        entries.get(event.itemId)?.events.push(event);
        break;
      case "chargeConsumed":
        entryOf(event.itemId).events.push(event);
        break;
    }
  }
  return { entries, ended, supplied };
}
