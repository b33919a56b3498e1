import type { GameState, Item, LoadoutItem } from "../index.js";

export interface Belonging {
  readonly item: Item | LoadoutItem;
  readonly holder: string;
}

/** Who holds an item, in words. A player and a monster may share an id. */
export function holderOf({ playerId, monsterId }: { readonly playerId?: string; readonly monsterId?: string }): string {
  if (playerId !== undefined) return `${PLAYER}${JSON.stringify(playerId)}`;
  return monsterId === undefined ? GROUND : `the monster ${JSON.stringify(monsterId)}`;
}

export const GROUND = "the ground";
const PLAYER = "the player ";

export function isPlayer(holder: string): boolean {
  return holder.startsWith(PLAYER);
}

/** Every item of every sort, wherever it is. */
export function belongingsOf({ players, monsters, groundItems, placedItems }: GameState): Belonging[] {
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
