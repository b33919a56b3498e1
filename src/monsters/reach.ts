import { tileIs } from "../grid/grid.js";
import { anyTileBetween, blocksBlow } from "../grid/line.js";
import { CLEAR, GROUND } from "../grid/terrain.js";
import type { Monster } from "../model/actors.js";
import type { Draft } from "../world/draft.js";
import { hasBody } from "../world/occupancy.js";
import { kingMovesTo, type PlayerTile, tileOfPlayer } from "../world/party.js";
import type { Scene } from "./senses.js";

/** For a player in its line of sight. What stops an arm stops a blow; a shot may need a clear line. */
export function canStrike(
  draft: Draft,
  { grid, party }: Scene,
  { kind, position }: Monster,
  player: PlayerTile,
): boolean {
  const { attackTiles, needsClearShot } = draft.config.monsters[kind];
  if (kingMovesTo(player, position.x, position.y) > attackTiles) return false;
  if (attackTiles <= 1) return !blocksBlow(grid, position, tileOfPlayer(player));
  const isWindow = (x: number, y: number): boolean => tileIs(grid, x, y, CLEAR) && !tileIs(grid, x, y, GROUND);
  return (
    !needsClearShot ||
    !anyTileBetween(position, tileOfPlayer(player), (x, y) => isWindow(x, y) || hasBody(draft, party, x, y))
  );
}
