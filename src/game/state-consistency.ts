import { boundsOf, roomNamed } from "../grid/map.js";
import { type Position, samePosition, tileOf } from "../grid/position.js";
import { contains } from "../grid/region.js";
import type { Fault } from "../kernel/errors.js";
import { own } from "../kernel/json.js";
import { show, suggest } from "../kernel/text.js";
import type { Entity } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { actorFinder } from "../world/ids.js";
import { describeOutside, describePlace } from "../world/terrain.js";

/** What is wrong with a state of the right shape: things that no run of the reducers could have led to. */
export function* findInconsistencies(state: GameState): Generator<Fault> {
  yield* repeats(state);
  yield* strayPositions(state);
  yield* unknownNames(state);
  yield* contradictions(state);
  yield* strayLights(state);
  yield* futureBeginnings(state);
  yield* pastDeadlines(state);
}

function* repeats(state: GameState): Generator<Fault> {
  const lists: Record<string, readonly string[]> = {
    players: state.players.map(({ id }) => id),
    monsters: state.monsters.map(({ id }) => id),
    entities: state.entities.map(({ id }) => id),
    lights: state.lights.map(({ id }) => id),
    items: itemIdsOf(state),
    switchedOffRoomIds: state.switchedOffRoomIds,
    terrainChanges: state.terrainChanges.map(describePlace),
  };
  for (const [list, keys] of Object.entries(lists)) {
    const seen = new Set<string>();
    for (const key of keys) {
      if (seen.has(key)) yield { path: [list], message: `the id ${show(key)} is used twice. Each must be unique.` };
      seen.add(key);
    }
  }
}

function itemIdsOf({ players, monsters, groundItems, placedItems }: GameState): string[] {
  return [
    ...players.flatMap(({ inventory, loadout }) => [...inventory, ...loadout]),
    ...monsters.flatMap(({ pocketConsumable }) => pocketConsumable ?? []),
    ...groundItems.map(({ item }) => item),
    ...placedItems,
  ].map(({ id }) => id);
}

function* strayPositions(state: GameState): Generator<Fault> {
  const { map } = state;
  if (map === null) {
    const needsMap =
      state.monsters.length + state.terrainChanges.length > 0 ||
      state.entities.some(({ control }) => control === "auto");
    if (needsMap)
      yield { path: ["map"], message: "got null, but monsters, auto entities and changed tiles need a map." };
    return;
  }
  for (const [path, position] of positionsOf(state)) {
    const { x, y } = tileOf(position ?? { x: 0, y: 0 });
    if (!contains(boundsOf(map), x, y)) yield { path, message: describeOutside({ x, y }, map) };
  }
}

function* positionsOf(state: GameState): Generator<readonly [Fault["path"], Position | null | undefined]> {
  for (const list of [
    "players",
    "monsters",
    "entities",
    "groundItems",
    "placedItems",
    "footprints",
    "smoke",
    "lights",
  ] as const) {
    for (const [index, { position }] of state[list].entries()) yield [[list, index, "position"], position];
  }
  for (const [index, change] of state.terrainChanges.entries()) yield [["terrainChanges", index], change];
  for (const [index, { lineEnd }] of state.placedItems.entries()) yield [["placedItems", index, "lineEnd"], lineEnd];
  for (const [index, { lastKnownPosition, goal, openedDoor, patrol = [] }] of state.monsters.entries()) {
    yield [["monsters", index, "lastKnownPosition"], lastKnownPosition];
    yield [["monsters", index, "goal"], goal];
    yield [["monsters", index, "openedDoor"], openedDoor];
    for (const [place, tile] of patrol.entries()) yield [["monsters", index, "patrol", place], tile];
  }
  for (const [index, { home, errand, openedDoor }] of state.entities.entries()) {
    yield [["entities", index, "home"], home];
    yield [["entities", index, "openedDoor"], openedDoor];
    yield [["entities", index, "errand", "destination"], errand?.destination];
    yield [["entities", index, "errand", "waypoint"], errand?.waypoint];
  }
}

function* unknownNames(state: GameState): Generator<Fault> {
  const unknown = (path: Fault["path"], name: string, known: readonly string[]): Fault => ({
    path,
    message: `got ${show(name)}, which this game does not have. ${suggest(name, known)}`,
  });
  for (const family of ["monsters", "entities"] as const) {
    const kinds: Readonly<Record<string, unknown>> = state.config[family];
    for (const [index, { kind }] of state[family].entries()) {
      if (own(kinds, kind) === undefined) yield unknown([family, index, "kind"], kind, Object.keys(kinds));
    }
  }
  const roomIds = state.map?.rooms.map(({ id }) => id) ?? [];
  for (const id of state.switchedOffRoomIds)
    if (roomNamed(state.map, id) === undefined) yield unknown(["switchedOffRoomIds"], id, roomIds);
  const playerIds = state.players.map(({ id }) => id);
  for (const [index, { hunt, roomId, detects = [] }] of state.entities.entries()) {
    if (roomId !== undefined && roomNamed(state.map, roomId) === undefined)
      yield unknown(["entities", index, "roomId"], roomId, roomIds);
    for (const id of detects) if (!playerIds.includes(id)) yield unknown(["entities", index, "detects"], id, playerIds);
    for (const id of hunt === null ? [] : [...hunt.trackedPlayerIds, ...hunt.detectedPlayerIds]) {
      if (!playerIds.includes(id)) yield unknown(["entities", index, "hunt"], id, playerIds);
    }
  }
}

function* contradictions(state: GameState): Generator<Fault> {
  if (state.ruleset && !state.data) yield { path: ["data"], message: "is missing. A ruleset's game has an object." };
  for (const [index, { alive, hp, inventory }] of state.players.entries()) {
    if (alive !== hp > 0) yield { path: ["players", index, "alive"], message: `got ${alive}, but hp is ${hp}.` };
    if (!alive && inventory.length > 0)
      yield { path: ["players", index, "inventory"], message: "a dead player carries nothing." };
  }
  for (const [index, { alerted, lastKnownPosition, patrol, patrolIndex, waitTurnsLeft }] of state.monsters.entries()) {
    if (patrol === undefined ? patrolIndex !== undefined : patrol[patrolIndex ?? 0] === undefined)
      yield {
        path: ["monsters", index, "patrolIndex"],
        message: `got ${show(patrolIndex)}, which is no place in its patrol.`,
      };
    const waitTurns = patrol && patrol.length > 1 && patrol[patrolIndex ?? 0]?.waitTurns;
    if (waitTurnsLeft !== undefined && (!waitTurns || waitTurnsLeft > waitTurns))
      yield {
        path: ["monsters", index, "waitTurnsLeft"],
        message: `got ${waitTurnsLeft}, but its patrol has no such wait at that tile.`,
      };
    if (!alerted && lastKnownPosition !== null)
      yield { path: ["monsters", index, "alerted"], message: "got false, but the monster has a trail." };
  }
  for (const [index, entity] of state.entities.entries()) {
    if (!phaseHoldsTogether(entity)) {
      yield {
        path: ["entities", index, "huntPhase"],
        message: `got ${show(entity.huntPhase)}, which does not fit phaseUntilMs, heldUntilMs and hunt.`,
      };
    }
  }
  for (const [index, { type, lineEnd }] of state.placedItems.entries()) {
    if (type !== "salt" && lineEnd !== null)
      yield { path: ["placedItems", index, "lineEnd"], message: "only salt forms a line. Use null." };
  }
  const unstarted = state.timeMs + state.turn + state.placedItems.length === 0;
  if (state.phase === "equipment" && !(unstarted && state.entities.every(({ huntPhase }) => huntPhase === "idle"))) {
    yield { path: ["phase"], message: 'got "equipment", but time has passed, an item is placed or a hunt has begun.' };
  }
}

function* strayLights(state: GameState): Generator<Fault> {
  const findActor = actorFinder(state);
  for (const [index, { holder, position }] of state.lights.entries()) {
    if (holder === undefined) continue;
    const actor = findActor(holder);
    if (actor === undefined || ("alive" in actor && !actor.alive)) {
      yield { path: ["lights", index, "holder"], message: "names no living actor of this game." };
    } else if (!samePosition(position, actor.position)) {
      yield { path: ["lights", index, "position"], message: `is not its holder's, ${describePlace(actor.position)}.` };
    }
  }
}

function* futureBeginnings({ timeMs, lastSage, entities }: GameState): Generator<Fault> {
  const future = (path: Fault["path"], atMs = 0): Fault[] =>
    atMs > timeMs ? [{ path, message: `got ${atMs}, which is after timeMs (${timeMs}).` }] : [];
  yield* future(["lastSage", "atMs"], lastSage?.atMs);
  for (const [index, { hunt }] of entities.entries())
    yield* future(["entities", index, "hunt", "startedAtMs"], hunt?.startedAtMs);
}

function phaseHoldsTogether({ huntPhase, phaseUntilMs, heldUntilMs, hunt }: Entity): boolean {
  if (huntPhase === "warning" && heldUntilMs !== null) return false;
  return (huntPhase === "idle") === (phaseUntilMs === null) && (huntPhase === "hunting") === (hunt !== null);
}

function* pastDeadlines(state: GameState): Generator<Fault> {
  const past = (path: Fault["path"], deadline: number | null): Fault[] =>
    deadline !== null && deadline <= state.timeMs
      ? [{ path, message: `got ${deadline}, which is not after timeMs (${state.timeMs}).` }]
      : [];
  for (const [index, entity] of state.entities.entries()) {
    for (const timer of ["phaseUntilMs", "heldUntilMs", "blindUntilMs", "slowedUntilMs"] as const)
      yield* past(["entities", index, timer], entity[timer]);
  }
  for (const list of ["footprints", "smoke"] as const) {
    for (const [index, { untilMs }] of state[list].entries()) yield* past([list, index, "untilMs"], untilMs);
  }
}
