import type { Facing } from "../grid/cone.js";
import { type Grid, tileIs } from "../grid/grid.js";
import { type Position, sameTile, tileOf } from "../grid/position.js";
import { floodFrom } from "../grid/steps.js";
import { GROUND } from "../grid/terrain.js";
import { dataOf, type WithData } from "../kernel/data.js";
import type { Pace, Player } from "../model/actors.js";
import type { ItemInput } from "../model/items.js";
import type { Refusal } from "../model/step.js";
import { type LoadoutInput, makeLoadoutItem, refuseOverfullLoadout } from "../protection/loadout.js";
import { inventoryOf } from "../world/belongings.js";
import { setOptional } from "../world/copies.js";
import { append, type Draft, editPlayer, emit, listIn } from "../world/draft.js";
import { defaultId, indexOfId, refuseTakenId, takeSerial } from "../world/ids.js";
import { addMember, expectRoom, NOT_FOUND } from "../world/list-draft.js";
import { makeItem } from "../world/make-item.js";
import { hasMonster, refuseOccupied } from "../world/occupancy.js";
import { gridOf, refuseUnlessGround } from "../world/terrain.js";

/** A new player, or a whole `Player` from another state, such as the floor above. */
export interface PlayerInput extends WithData {
  readonly id?: string;
  /** By default the map's next `player` marker or a tile near it that is free, or else its first free tile, or (0, 0) without a map. */
  readonly position?: Position;
  readonly loadout?: readonly LoadoutInput[];
  readonly inventory?: readonly ItemInput[];
  readonly hp?: number;
  readonly sanity?: number;
  /** Follows from `hp`, and is taken only so that a whole `Player` fits. */
  readonly alive?: boolean;
  readonly sneaking?: boolean;
  readonly uvLight?: boolean;
  readonly electronics?: boolean;
  readonly speaking?: boolean;
  readonly brightness?: number | null;
  readonly facing?: Facing | null;
  readonly hidden?: boolean;
  readonly pace?: Pace;
}

/** The ids that these players bring, for themselves and their items. */
export function idsBroughtBy(players: readonly PlayerInput[]): Set<string> {
  const things = players.flatMap((player) => [player, ...(player.inventory ?? []), ...(player.loadout ?? [])]);
  return new Set(things.flatMap((thing) => (typeof thing === "string" || thing.id === undefined ? [] : [thing.id])));
}

/**
 * Adds a player.
 * No default id is taken from `reservedIds`, which are kept for the players and items that bring them.
 */
export function joinPlayer(draft: Draft, input: PlayerInput, reservedIds: ReadonlySet<string>): Refusal | undefined {
  expectRoom(listIn(draft, "players"));
  const {
    loadout = [],
    inventory = [],
    position = startingPosition(gridOf(draft), draft.players.length, (x, y) => hasMonster(draft, x, y)),
  } = input;
  const tile = tileOf(position);
  const isTaken = (id: string): boolean => indexOfId(draft.players, id) !== NOT_FOUND;
  const refusal =
    refuseTakenId(input.id, isTaken) ??
    refuseUnlessGround(draft, position) ??
    (hasMonster(draft, tile.x, tile.y) ? refuseOccupied(tile) : undefined) ??
    refuseOverfullLoadout(draft, loadout.length);
  if (refusal) return refusal;

  const serial = takeSerial(draft, "player");
  const id = input.id ?? defaultId("player", serial, (candidate) => reservedIds.has(candidate) || isTaken(candidate));
  const hp = input.hp ?? draft.config.players.hp;
  const index = append(draft, "players", {
    id,
    position,
    hp,
    alive: hp > 0,
    sanity: input.sanity ?? draft.config.sanity.start,
    inventory: [],
    loadout: [],
    sneaking: input.sneaking ?? false,
    uvLight: input.uvLight ?? false,
    electronics: input.electronics ?? false,
    speaking: input.speaking ?? false,
    brightness: input.brightness ?? null,
  });
  // One at a time, so that each item finds the ids of those before it taken.
  const player = editPlayer(draft, index);
  setOptional<Player>(player, { facing: input.facing, hidden: input.hidden, pace: input.pace, ...dataOf(input) });
  const { playerFuel } = draft.config.torches;
  for (const item of loadout) player.loadout = [...player.loadout, makeLoadoutItem(draft, item, reservedIds)];
  for (const item of inventory) addMember(inventoryOf(draft, index), makeItem(draft, item, playerFuel, reservedIds));
  emit(draft, { type: "playerAdded", atMs: draft.timeMs, playerId: id, position });
  return undefined;
}

/** Where the player with this index begins, if nobody says. */
export function startingPosition(
  grid: Grid | null,
  index: number,
  isOccupied?: (x: number, y: number) => boolean,
): Position {
  if (grid !== null) {
    const starts = grid.map.markers.filter((marker) => marker.name === "player");
    if (starts.length > 0) return freeTileNear(grid, starts[index % starts.length].position, isOccupied);
    for (let y = 0; y < grid.map.height; y++) {
      for (let x = 0; x < grid.map.width; x++) {
        if (tileIs(grid, x, y, GROUND) && !isOccupied?.(x, y)) return { x, y };
      }
    }
  }
  return { x: 0, y: 0 };
}

/** `start`, or the nearest free tile, since a monster may be standing there when a player joins in mid-game. */
function freeTileNear(grid: Grid, start: Position, isOccupied?: (x: number, y: number) => boolean): Position {
  for (const tile of floodFrom(grid, tileOf(start), GROUND)) {
    if (!isOccupied?.(tile.x, tile.y)) return sameTile(tile, start) ? start : tile;
  }
  return start;
}
