import { anyTileBetween, blocksBlow, crossesSeam } from "../grid/line.js";
import type { Monster } from "../model/actors.js";
import type { Draft } from "../world/draft.js";
import { hasBody } from "../world/occupancy.js";
import { kingMovesTo, type PlayerTile, tileOfPlayer } from "../world/party.js";
import type { Scene } from "./senses.js";

/** For a player in its line of sight. What stops an arm stops a blow, and a shot that needs a clear line. */
export function canStrike(
  draft: Draft,
  { grid, party }: Scene,
  { kind, position }: Monster,
  player: PlayerTile,
): boolean {
  const { attackTiles, needsClearShot } = draft.config.monsters[kind];
  if (kingMovesTo(player, position.x, position.y) > attackTiles) return false;
  const target = tileOfPlayer(player);
  if (attackTiles <= 1) return !blocksBlow(grid, position, target);
  if (!needsClearShot) return !crossesSeam(grid, position, target);
  return (
    !blocksBlow(grid, position, target) && !anyTileBetween(position, target, (x, y) => hasBody(draft, party, x, y))
  );
}
