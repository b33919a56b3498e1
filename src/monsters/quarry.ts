import { doorInStep } from "../grid/line.js";
import { type Position, sameTile } from "../grid/position.js";
import type { Monster } from "../model/actors.js";
import { placeActor } from "../world/actors.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";
import { hasPlayer, kingMovesTo, type PlayerTile, tileOfPlayer } from "../world/party.js";
import { goesInCircles } from "../world/pursuit.js";
import { turnTowards } from "./facing.js";
import { canStrike } from "./reach.js";
import { nearestSeen, type Scene } from "./senses.js";
import { hasWayTo, stepAlongTrail } from "./way.js";

// Which of several players a monster goes for.

/** The player to go for, given the nearest in sight. Nothing if the monster does better to keep to its trail. */
export function chooseQuarry(draft: Draft, scene: Scene, index: number, nearest: PlayerTile): PlayerTile | undefined {
  const monster = draft.monsters[index];
  if (!hasChoice(scene, monster)) return nearest;
  const { lastKnownPosition: trail } = monster;
  const quarry = nearestAttainable(draft, scene, monster, nearest);
  if (trail === null) return quarry ?? nearest;
  if (quarry === undefined) return hasWayTo(draft, scene, monster, trail) ? undefined : nearest;

  const goal = tileOfPlayer(quarry);
  const leavesAnother = !sameTile(trail, goal) && hasPlayer(scene.party, trail.x, trail.y);
  if (!leavesAnother || canStrike(draft, scene, monster, quarry) || !hasWayTo(draft, scene, monster, trail))
    return quarry;
  return goesInCircles(foresee(draft, scene, index, goal)) ? undefined : quarry;
}

/** Whether the players in sight are mere decoys, out of its reach, while `place` is not. */
export function prefersPlace(
  draft: Draft,
  scene: Scene,
  monster: Monster,
  nearest: PlayerTile,
  place: Position,
): boolean {
  if (!hasChoice(scene, monster) || nearestAttainable(draft, scene, monster, nearest) !== undefined) return false;
  return hasWayTo(draft, scene, monster, place);
}

/** A lone player draws it away from nobody, and a monster that the host steers pursues nobody. */
function hasChoice({ party }: Scene, { control, goal }: Monster): boolean {
  return party.all.length > 1 && control === "auto" && goal === undefined;
}

/** The nearest player in sight that it can strike, or else walk to. */
function nearestAttainable(draft: Draft, scene: Scene, monster: Monster, nearest: PlayerTile): PlayerTile | undefined {
  const kind = draft.config.monsters[monster.kind];
  if (kingMovesTo(nearest, monster.position.x, monster.position.y) <= kind.attackTiles) {
    if (canStrike(draft, scene, monster, nearest)) return nearest;
    const other = nearestSeen(draft, scene, monster, kind, (player) => canStrike(draft, scene, monster, player));
    if (other !== undefined) return other;
  }
  if (hasWayTo(draft, scene, monster, tileOfPlayer(nearest))) return nearest;
  return nearestSeen(draft, scene, monster, kind, (player) => hasWayTo(draft, scene, monster, tileOfPlayer(player)));
}

/** The goal of each turn to come. The monster really walks, so that its torch lights what it would, and is put back. */
function* foresee(draft: Draft, scene: Scene, index: number, firstGoal: Position): Generator<Position> {
  const { position: start, kind: kindName, facing = null, postFacing = null } = draft.monsters[index];
  const kind = draft.config.monsters[kindName];
  try {
    for (let goal = firstGoal, age = 0; age < kind.alertTurns; ) {
      yield goal;
      const { x, y } = draft.monsters[index].position;
      const tile = stepAlongTrail(draft, scene, draft.monsters[index], goal);
      // An opened door stays open, so no circle leads through a closed one.
      if (!tile || doorInStep(scene.grid, x, y, tile.x, tile.y)) return;
      turnTowards(draft, index, tile);
      placeActor(draft, "monsters", index, tile);
      const monster = draft.monsters[index];
      const nearest = nearestSeen(draft, scene, monster, kind);
      const quarry = nearest && nearestAttainable(draft, scene, monster, nearest);
      if (quarry !== undefined && canStrike(draft, scene, monster, quarry)) return;
      if (quarry !== undefined) goal = tileOfPlayer(quarry);
      age = nearest === undefined ? age + 1 : 0;
    }
  } finally {
    setOptional<Monster>(editMonster(draft, index), { facing, postFacing });
    placeActor(draft, "monsters", index, start);
  }
}
