import { anyTileBetween, blocksBlow, crossesSeam, doorInStep } from "../grid/line.js";
import { type Position, sameTile } from "../grid/position.js";
import type { Monster } from "../model/actors.js";
import { placeActor } from "../world/actors.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";
import { hasBody } from "../world/occupancy.js";
import { chebyshevTo, hasPlayer, type PlayerTile, tileOfPlayer } from "../world/party.js";
import { neverEnds } from "../world/pursuit.js";
import { turnTowards } from "./movement.js";
import { hasPathTo, stepAlongTrail } from "./pathing.js";
import { nearestSeen, type Scene } from "./senses.js";

// Which player a monster goes for, and whether it can strike them.

/** The player to go for, given the nearest one in sight. Nothing if the monster should keep to its trail instead. */
export function chooseTarget(draft: Draft, scene: Scene, index: number, nearest: PlayerTile): PlayerTile | undefined {
  const monster = draft.monsters[index];
  if (!hasChoice(scene, monster)) return nearest;
  const { lastKnownPosition: trail } = monster;
  const target = nearestReachable(draft, scene, monster, nearest);
  if (trail === null) return target ?? nearest;
  if (target === undefined) return hasPathTo(draft, scene, monster, trail) ? undefined : nearest;

  const goal = tileOfPlayer(target);
  const switchesTarget = !sameTile(trail, goal) && hasPlayer(scene.party, trail.x, trail.y);
  if (!switchesTarget || canStrike(draft, scene, monster, target) || !hasPathTo(draft, scene, monster, trail))
    return target;
  return neverEnds(simulateChase(draft, scene, index, goal)) ? undefined : target;
}

/**
 * Whether it should go to a noise at `place` although it sees a player.
 * It should if it can reach the noise, and cannot reach anyone whom it sees.
 */
export function prefersNoise(
  draft: Draft,
  scene: Scene,
  monster: Monster,
  nearest: PlayerTile,
  place: Position,
): boolean {
  if (!hasChoice(scene, monster) || nearestReachable(draft, scene, monster, nearest) !== undefined) return false;
  return hasPathTo(draft, scene, monster, place);
}

/** There is nothing to choose with only one player, nor for a monster that the host steers or has given a goal. */
function hasChoice({ party }: Scene, { control, goal }: Monster): boolean {
  return party.all.length > 1 && control === "auto" && goal === undefined;
}

/** The nearest player in sight that it can strike, or else walk to. */
function nearestReachable(draft: Draft, scene: Scene, monster: Monster, nearest: PlayerTile): PlayerTile | undefined {
  const kind = draft.config.monsters[monster.kind];
  if (chebyshevTo(nearest, monster.position.x, monster.position.y) <= kind.attackTiles) {
    if (canStrike(draft, scene, monster, nearest)) return nearest;
    const other = nearestSeen(draft, scene, monster, kind, (player) => canStrike(draft, scene, monster, player));
    if (other !== undefined) return other;
  }
  if (hasPathTo(draft, scene, monster, tileOfPlayer(nearest))) return nearest;
  return nearestSeen(draft, scene, monster, kind, (player) => hasPathTo(draft, scene, monster, tileOfPlayer(player)));
}

/**
 * Yields where the monster would head on each turn to come.
 * It is really moved, so that its torch lights what it would, and is put back at the end.
 */
function* simulateChase(draft: Draft, scene: Scene, index: number, firstGoal: Position): Generator<Position> {
  const { position: start, kind: kindName, facing = null, postFacing = null } = draft.monsters[index];
  const kind = draft.config.monsters[kindName];
  try {
    for (let goal = firstGoal, age = 0; age < kind.alertTurns; ) {
      yield goal;
      const { x, y } = draft.monsters[index].position;
      const tile = stepAlongTrail(draft, scene, draft.monsters[index], goal);
      // An opened door stays open, so a chase that meets a closed one is not going in circles.
      if (!tile || doorInStep(scene.grid, x, y, tile.x, tile.y)) return;
      turnTowards(draft, index, tile);
      placeActor(draft, "monsters", index, tile);
      const monster = draft.monsters[index];
      const nearest = nearestSeen(draft, scene, monster, kind);
      const target = nearest && nearestReachable(draft, scene, monster, nearest);
      if (target !== undefined && canStrike(draft, scene, monster, target)) return;
      if (target !== undefined) goal = tileOfPlayer(target);
      age = nearest === undefined ? age + 1 : 0;
    }
  } finally {
    setOptional<Monster>(editMonster(draft, index), { facing, postFacing });
    placeActor(draft, "monsters", index, start);
  }
}

/**
 * Whether it can strike a player who is in its line of sight. Walls, windows and closed doors stop a blow, and a shot
 * that `needsClearShot`. Other actors stop such a shot too.
 */
export function canStrike(
  draft: Draft,
  { grid, party }: Scene,
  { kind, position }: Monster,
  player: PlayerTile,
): boolean {
  const { attackTiles, needsClearShot } = draft.config.monsters[kind];
  if (chebyshevTo(player, position.x, position.y) > attackTiles) return false;
  const target = tileOfPlayer(player);
  if (attackTiles <= 1) return !blocksBlow(grid, position, target);
  if (!needsClearShot) return !crossesSeam(grid, position, target);
  return (
    !blocksBlow(grid, position, target) && !anyTileBetween(position, target, (x, y) => hasBody(draft, party, x, y))
  );
}
