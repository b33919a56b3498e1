import { positionIs } from "../grid/grid.js";
import { doorInStep } from "../grid/line.js";
import { type Position, sameTile } from "../grid/position.js";
import { nextOnRoute, sidestep } from "../grid/routes.js";
import { PASSABLE } from "../grid/terrain.js";
import type { Monster } from "../model/actors.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";
import { NOT_FOUND } from "../world/list-draft.js";
import { hasBody, monsterOn } from "../world/occupancy.js";
import { hasPlayer } from "../world/party.js";
import { bumpsIntoPlayer, openAndHold, stepOnto, takeStep } from "./movement.js";
import { nextPatrolIndex, stopAtTile, waitAt } from "./patrol.js";
import type { Scene } from "./senses.js";
import { freeSteps, freeTilesAround } from "./way.js";

// How monsters under orders get over the map and past each other. One that is blocked waits for a comrade who will move
// on, and changes places with one who will not.

/** Limits the work for each member of a long queue. No ring of monsters that block each other is nearly so long. */
const LARGEST_RING = 256;
/** It cuts in on one who has waited this much less, or steady traffic could keep it out of a corridor for ever. */
const PATIENCE_ACTS = 8;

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
  noteArrival(draft, scene, index, destination);
  return true;
}

/** For a monster that has no free step. False if no comrade can make way. */
function getPast(draft: Draft, scene: Scene, index: number): boolean {
  const isUnderWay = !isAtRest(draft, scene, index);
  if (isUnderWay) editMonster(draft, index).blockedActs = (draft.monsters[index].blockedActs ?? 0) + 1;
  const move = wantedMove(draft, scene, index);
  if (move === undefined || hasPlayer(scene.party, move.to.x, move.to.y)) return false;
  const blocker = monsterOn(draft, move.to);
  if (move.door !== undefined) openAndHold(draft, scene.grid, index, move.door);
  else if (blocker === NOT_FOUND) stepOnto(draft, index, move.to);
  else if (isUnderWay && mayDisplace(draft, scene, index, blocker)) rotate(draft, scene, [index, blocker]);
  else rotate(draft, scene, ringLedBy(draft, scene, index));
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

/** A monster's waits count towards one journey only. */
function noteArrival(draft: Draft, { grid }: Scene, index: number, destination: Position | undefined): void {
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

/** Its next step under orders. It squeezes past those whom the library never moves, in one go. */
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

/** Nowhere, for a patrol that is on its way from one tile to another. */
function standsAt(monster: Monster): Position | undefined {
  const { goal, patrol, waitTurnsLeft } = monster;
  const stands = goal || waitTurnsLeft !== undefined || patrol?.every((tile) => sameTile(tile, patrol[0]));
  return stands ? destinationOf(monster) : undefined;
}

/** It is going nowhere, or is as near as it can get: the rest of its way is full, up to one who was sent there too. */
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
 * Those who each want the tile of the next, if they close a ring, as two do who meet head-on. The first of them to act
 * leads it, so that none has had a step of its own already.
 */
function ringLedBy(draft: Draft, scene: Scene, leader: number): number[] {
  const ring = new Set([leader]);
  for (const member of ring) {
    const move = wantedMove(draft, scene, member);
    const next = move === undefined || move.door !== undefined ? NOT_FOUND : monsterOn(draft, move.to);
    if (next === leader) return [...ring];
    if (next > leader && ring.size < LARGEST_RING) ring.add(next);
  }
  return [];
}

/** Each takes the tile of the next, and the last that of the first, whose act this is. */
function rotate(draft: Draft, scene: Scene, ring: readonly number[]): void {
  const tiles = ring.map((index) => draft.monsters[index].position);
  for (const [place, index] of ring.entries()) {
    if (place > 0) {
      stopAtTile(draft, index);
      const monster = editMonster(draft, index);
      monster.gaveWay = true;
      // It may be leaving a tile of its patrol before it has had an act in which to tick that off.
      if (monster.patrol) monster.patrolIndex = nextPatrolIndex(monster, monster.patrol);
    }
    const destination = destinationOf(draft.monsters[index]);
    stepOnto(draft, index, tiles[(place + 1) % ring.length]);
    noteArrival(draft, scene, index, destination);
    if (place > 0) stopAtTile(draft, index);
  }
}
