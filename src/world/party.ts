import { type Position, tileNumber } from "../grid/position.js";
import { limits } from "../kernel/limits.js";
import type { GameState } from "../model/state.js";

/** A living player's tile. Every monster measures its distance to each, so it is rounded once for them all. */
export interface PlayerTile {
  readonly playerIndex: number;
  readonly tileX: number;
  readonly tileY: number;
}

/** The living players. It must be made again once one of them has moved or died. */
export interface Party {
  readonly all: readonly PlayerTile[];
  /** A spatial hash, filled on demand: for a square block of the map, the players in it and in the eight around it. */
  byBlock: Map<number, readonly PlayerTile[]> | undefined;
}

/** The side of a block. It is more than a monster's default sight, so that most questions can use the blocks. */
const BLOCK_TILES = 16;
/** Up to this many players, going through them all is quicker than looking up a block. */
const FEW_PLAYERS = 8;

export function partyOf({ players }: GameState): Party {
  const all: PlayerTile[] = [];
  for (let playerIndex = 0; playerIndex < players.length; playerIndex++) {
    const { alive, position } = players[playerIndex];
    if (alive) all.push({ playerIndex, tileX: tileNumber(position.x) | 0, tileY: tileNumber(position.y) | 0 });
  }
  return { all, byBlock: undefined };
}

/** The players within `tiles` of the tile (x, y), in their order. The list may also hold some who are farther away. */
export function playersAround(party: Party, x: number, y: number, tiles: number): readonly PlayerTile[] {
  if (party.all.length <= FEW_PLAYERS || tiles > BLOCK_TILES) return party.all;
  const blockX = blockOf(x);
  const blockY = blockOf(y);
  const key = blockY * limits.mapSideTiles + blockX;
  party.byBlock ??= new Map();
  let around = party.byBlock.get(key);
  if (around === undefined) {
    around = playersAroundBlock(party, blockX, blockY);
    party.byBlock.set(key, around);
  }
  return around;
}

function playersAroundBlock({ all }: Party, blockX: number, blockY: number): PlayerTile[] {
  return all.filter(
    ({ tileX, tileY }) => Math.abs(blockOf(tileX) - blockX) <= 1 && Math.abs(blockOf(tileY) - blockY) <= 1,
  );
}

function blockOf(coordinate: number): number {
  return (coordinate / BLOCK_TILES) | 0;
}

/** The distance in steps, where a diagonal step counts as one. */
export function chebyshevTo({ tileX, tileY }: PlayerTile, x: number, y: number): number {
  return Math.max(Math.abs(tileX - x), Math.abs(tileY - y));
}

/** The player nearest to a monster's tile, by Chebyshev distance. The earlier one wins a tie. */
export function nearestPlayer(players: readonly PlayerTile[], tile: Position): PlayerTile | undefined {
  const x = tile.x | 0;
  const y = tile.y | 0;
  let nearest: PlayerTile | undefined;
  let least = 0;
  for (const player of players) {
    const moves = chebyshevTo(player, x, y);
    if (nearest !== undefined && moves >= least) continue;
    nearest = player;
    least = moves;
  }
  return nearest;
}

export function tileOfPlayer({ tileX, tileY }: PlayerTile): Position {
  return { x: tileX, y: tileY };
}

export function hasPlayer(party: Party, x: number, y: number): boolean {
  for (const { tileX, tileY } of playersAround(party, x, y, 0)) if (tileX === x && tileY === y) return true;
  return false;
}
