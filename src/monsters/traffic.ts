import { positionIs } from "../grid/grid.js";
import { doorInStep } from "../grid/line.js";
import { type Position, sameTile } from "../grid/position.js";
import { nextOnRoute, sidestep } from "../grid/routes.js";
import { PASSABLE } from "../grid/terrain.js";
import type { Monster } from "../model/actors.js";
import { turnMonster } from "../world/actors.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";
import { NOT_FOUND } from "../world/list-draft.js";
import { hasBody, monsterOn } from "../world/occupancy.js";
import { hasPlayer } from "../world/party.js";
import { bumpsIntoPlayer, openAndHold, stepOnto, takeStep } from "./movement.js";
import { nextPatrolIndex, stopAtTile, waitAt } from "./orders.js";
import { freeSteps, freeTilesAround } from "./pathing.js";
import type { Scene } from "./senses.js";

// How monsters with a goal or a patrol cross the map and get past each other. A monster that is blocked waits if the
// blocker will move on, and changes places with it if not.

/** Bounds the work for each member of a long queue. Real cycles of monsters that block each other are far shorter. */
const LONGEST_CYCLE = 256;
/**
 * A monster pushes past another once it has been blocked for this many acts longer. Otherwise steady traffic could keep
 * it out of a corridor for ever.
 */
const PATIENCE_ACTS = 8;

/**
 * One act on patrol.
 * It goes on to the next tile once it is done with this one, or if terrain or a player bars the way.
 */
export function walkPatrol(draft: Draft, scene: Scene, index: number, patrol: NonNullable<Monster["patrol"]>): void {
  const { patrolIndex = 0, waitTurnsLeft } = draft.monsters[index];
  let next = nextPatrolIndex(draft.monsters[index], patrol);
  const isDueToWait = waitAt(patrol, next) > 0 && sameTile(draft.monsters[index].position, patrol[next]);
  const keepsTile = headFor(draft, scene, index, patrol[next]) || isDueToWait || waitTurnsLeft !== undefined;
  if (!keepsTile) next = (next + 1) % patrol.length;
  if (next !== patrolIndex) editMonster(draft, index).patrolIndex = next;

  const { position, postFacing } = draft.monsters[index];
  if (postFacing !== undefined && sameTile(position, patrol[0])) {
    turnMonster(draft, index, postFacing);
    setOptional<Monster>(editMonster(draft, index), { postFacing: null });
  }
  stopAtTile(draft, index);
}

/** Goes a step towards a tile, or waits for a comrade. False if it is there, or if the terrain or a player stops it. */
export function headFor(draft: Draft, scene: Scene, index: number, destination: Position): boolean {
  const { position } = draft.monsters[index];
  if (sameTile(position, destination)) return false;
  // No path begins inside a wall, so one that is walled in first steps out.
  const isWalledIn = !positionIs(scene.grid, position, PASSABLE);
  const best = isWalledIn ? freeTilesAround(draft, scene, position)[0] : nextOnRoute(scene.grid, position, destination);
  if (best === undefined || bumpsIntoPlayer(draft, scene, index, best)) return false;
  const tile = hasBody(draft, scene.party, best.x, best.y)
    ? sidestep(scene.grid, position, destination, freeSteps(draft, scene, position))
    : best;
  if (tile !== undefined) takeStep(draft, scene, index, tile);
  else if (!getPast(draft, scene, index)) return false;
  resetPatienceOnArrival(draft, scene, index, destination);
  return true;
}

/** For a monster that has no free step. False if no comrade can make way. */
function getPast(draft: Draft, scene: Scene, index: number): boolean {
  const isTravelling = !isAtRest(draft, scene, index);
  if (isTravelling) editMonster(draft, index).blockedActs = (draft.monsters[index].blockedActs ?? 0) + 1;
  const move = wantedMove(draft, scene, index);
  if (move === undefined || hasPlayer(scene.party, move.to.x, move.to.y)) return false;
  const blocker = monsterOn(draft, move.to);
  if (move.door !== undefined) openAndHold(draft, scene.grid, index, move.door);
  else if (blocker === NOT_FOUND) stepOnto(draft, index, move.to);
  else if (isTravelling && mayDisplace(draft, scene, index, blocker)) rotate(draft, scene, [index, blocker]);
  else rotate(draft, scene, cycleLedBy(draft, scene, index));
  return true;
}

function mayDisplace(draft: Draft, scene: Scene, index: number, blocker: number): boolean {
  const [monster, other] = [draft.monsters[index], draft.monsters[blocker]];
  if (shareDestination(monster, other)) return false;
  const longerWait = (monster.blockedActs ?? 0) - (other.blockedActs ?? 0);
  return longerWait >= PATIENCE_ACTS || (!queuesFor(monster, other) && isAtRest(draft, scene, blocker));
}

/** Whether it is to wait at the very tile where the other is waiting now. */
function queuesFor(monster: Monster, other: Monster): boolean {
  const { patrol, goal } = monster;
  if (patrol === undefined || goal !== undefined || other.waitTurnsLeft === undefined) return false;
  const next = nextPatrolIndex(monster, patrol);
  return waitAt(patrol, next) > 0 && sameTile(patrol[next], other.position);
}

/** The count of blocked acts is for one journey, so it is cleared when the monster has got as far as it can. */
function resetPatienceOnArrival(draft: Draft, { grid }: Scene, index: number, destination: Position | undefined): void {
  const { position, blockedActs } = draft.monsters[index];
  if (blockedActs === undefined) return;
  const goesOn = destination && positionIs(grid, position, PASSABLE) && nextOnRoute(grid, position, destination);
  if (!goesOn) setOptional<Monster>(editMonster(draft, index), { blockedActs: null });
}

interface Move {
  readonly to: Position;
  /** The closed door that must be opened first. */
  readonly door: Position | undefined;
}

/** Its next step towards its goal or patrol. Monsters that can never be moved are passed over, all in one step. */
function wantedMove(draft: Draft, { grid }: Scene, index: number): Move | undefined {
  const monster = draft.monsters[index];
  const destination = destinationOf(monster);
  if (destination === undefined || !positionIs(grid, monster.position, PASSABLE)) return undefined;
  let door: Position | undefined;
  // Each round goes a step along the route, which ends.
  for (let from = monster.position, to = nextOnRoute(grid, from, destination); to !== undefined; ) {
    door ??= doorInStep(grid, from.x, from.y, to.x, to.y);
    const blocker = monsterOn(draft, to);
    if (blocker === NOT_FOUND || isMovable(draft, draft.monsters[blocker])) return { to, door };
    from = to;
    to = nextOnRoute(grid, from, destination);
  }
  return undefined;
}

function isMovable(draft: Draft, { control, kind }: Monster): boolean {
  return control === "auto" && draft.config.monsters[kind].speed > 0;
}

function destinationOf(monster: Monster): Position | undefined {
  const { goal, patrol, alerted } = monster;
  return goal ?? (patrol === undefined || alerted ? undefined : patrol[nextPatrolIndex(monster, patrol)]);
}

/** Whether both are to stand on one tile. */
function shareDestination(one: Monster, other: Monster): boolean {
  const here = standsAt(one);
  const there = standsAt(other);
  return here !== undefined && there !== undefined && sameTile(here, there);
}

/** The tile where it is to stand. Nothing while it walks from one tile of a patrol to another. */
function standsAt(monster: Monster): Position | undefined {
  const { goal, patrol, waitTurnsLeft } = monster;
  const stands = goal || waitTurnsLeft !== undefined || patrol?.every((tile) => sameTile(tile, patrol[0]));
  return stands ? destinationOf(monster) : undefined;
}

/**
 * Whether it will not move on: it has nowhere to go,
 * or every tile of the rest of its way is taken, and the last by a monster that will stay there.
 */
function isAtRest(draft: Draft, scene: Scene, index: number): boolean {
  const monster = draft.monsters[index];
  if (wantedMove(draft, scene, index) === undefined) return true;
  const destination = destinationOf(monster) as Position;
  let holder = NOT_FOUND;
  for (let tile = nextOnRoute(scene.grid, monster.position, destination); tile !== undefined; ) {
    holder = monsterOn(draft, tile);
    if (holder === NOT_FOUND) return false;
    tile = nextOnRoute(scene.grid, tile, destination);
  }
  return shareDestination(monster, draft.monsters[holder]) || !isMovable(draft, draft.monsters[holder]);
}

/**
 * The monsters of a deadlock, in which each wants the tile of the next, as when two meet head-on. The list is empty
 * unless `leader` is the first of them to act, so that none has had its step already.
 */
function cycleLedBy(draft: Draft, scene: Scene, leader: number): number[] {
  const cycle = new Set([leader]);
  for (const member of cycle) {
    const move = wantedMove(draft, scene, member);
    const next = move === undefined || move.door !== undefined ? NOT_FOUND : monsterOn(draft, move.to);
    if (next === leader) return [...cycle];
    if (next > leader && cycle.size < LONGEST_CYCLE) cycle.add(next);
  }
  return [];
}

/** Moves each monster onto the tile of the next, and the last onto that of the first. It is the first monster's act. */
function rotate(draft: Draft, scene: Scene, cycle: readonly number[]): void {
  const tiles = cycle.map((index) => draft.monsters[index].position);
  for (const [place, index] of cycle.entries()) {
    if (place > 0) {
      stopAtTile(draft, index);
      const monster = editMonster(draft, index);
      monster.gaveWay = true;
      // It may be moved off a tile of its patrol before its own act,
      // in which it would have counted that tile as reached.
      if (monster.patrol) monster.patrolIndex = nextPatrolIndex(monster, monster.patrol);
    }
    const destination = destinationOf(draft.monsters[index]);
    stepOnto(draft, index, tiles[(place + 1) % cycle.length]);
    resetPatienceOnArrival(draft, scene, index, destination);
    if (place > 0) stopAtTile(draft, index);
  }
}
