import { findPath, type Position } from "wardlight";
import { kingMoves, sameTile } from "./map.js";
import type { Session } from "./session.js";

export const WAIT = "wait";

/** How far out of its way a walk goes to avoid one tile that is watched or taken. */
const DETOUR_TILES = 20;
/** A walk that must wait does so this many tiles early, since the watcher may be coming. */
const FORESIGHT_TILES = 2;

/**
 * The next tile on the way to a clicked one, or null at the end or where there is no way. It waits rather than enter
 * a watcher's sight, unless the player is in it already, has clicked a neighbouring tile, or is after a monster.
 */
export function nextTileTo({ scene, view, now }: Session, to: Position, isAttack: boolean) {
  const here = view.self.position;
  const keyOf = ({ x, y }: Position): string => `${Math.round(x)},${Math.round(y)}`;
  const watched = new Set(scene.overlay?.(view).watchers.flatMap((watcher) => watcher.watched.map(keyOf)));
  const taken = new Set(view.monsters.map(({ position }) => keyOf(position)));
  const extraCost = (tile: Position): number =>
    (watched.has(keyOf(tile)) ? DETOUR_TILES : 0) + (taken.has(keyOf(tile)) && !sameTile(tile, to) ? DETOUR_TILES : 0);
  const ahead = findPath(now.state, here, to, { extraCost })?.tiles.slice(1, 1 + FORESIGHT_TILES) ?? [];
  const isCareful = !isAttack && !watched.has(keyOf(here)) && kingMoves(here, to) > 1;
  return isCareful && ahead.some((tile) => watched.has(keyOf(tile))) ? WAIT : (ahead.at(0) ?? null);
}
