import { tileOf } from "../../grid/position.js";
import { type GameEvent, type GameState, hasLineOfSight, type Position, type Region, type Step } from "../../index.js";
import { deepFreeze } from "../../kernel/json.js";
import {
  DEFAULT_WITHIN_METERS,
  NOTHING_TO_DO,
  type Objective,
  type ObjectiveProgress,
  type UnmetObjective,
} from "../bots/objective.js";
import { cluesIn, type Identification, identificationOf } from "./clues.js";

/** The core gives every limit this much for rounding. */
const SPARE_METERS = 1e-9;

/** Follows the objectives of one run. One that has been met stays met. */
export interface Tracker {
  readonly goals: readonly Goal[];
  /** The goal whose time is `nearMs`. If no objective is of that form, it is none of `goals`. */
  readonly near: Goal;
  readonly clues: GameEvent[];
  identification: Identification;
  /** Frozen, since the user's bots get it. */
  progress: ObjectiveProgress;
}

interface Goal {
  readonly objective: Objective;
  spentMs: number;
  isMet: boolean;
}

export function startTracking(objectives: readonly Objective[], state: GameState): Tracker {
  const goalOf = (objective: Objective): Goal => ({ objective, spentMs: 0, isMet: false });
  const goals = objectives.map(goalOf);
  const near =
    goals.find(({ objective }) => "nearEntityMs" in objective) ?? goalOf({ nearEntityMs: Number.POSITIVE_INFINITY });
  const tracker: Tracker = {
    goals,
    near,
    clues: [],
    identification: identificationOf(state, []),
    progress: NOTHING_TO_DO,
  };
  review(tracker, state);
  return tracker;
}

export function noteStep(tracker: Tracker, before: GameState, step: Step): void {
  const clues = cluesIn(before, step);
  if (clues.length === 0) return;
  for (const clue of clues) tracker.clues.push(clue);
  tracker.identification = identificationOf(step.state, tracker.clues);
  review(tracker, step.state);
}

/** Players move only at a thought, so the time up to the next counts by how all stood as it began. */
export function noteTime(tracker: Tracker, before: GameState, after: GameState): void {
  const { goals, near } = tracker;
  const gaining = (goals.includes(near) ? goals : [...goals, near]).filter(({ objective }) =>
    isUnderWay(objective, before),
  );
  for (const goal of gaining) goal.spentMs += after.timeMs - before.timeMs;
  if (gaining.length > 0) review(tracker, after);
}

function review(tracker: Tracker, state: GameState): void {
  const { goals, near, identification } = tracker;
  for (const goal of goals) {
    const { objective, spentMs } = goal;
    goal.isMet ||=
      "identify" in objective
        ? identification.isComplete
        : spentMs >= ("room" in objective ? objective.forMs : objective.nearEntityMs);
  }
  const unmet = goals.filter(({ isMet }) => !isMet).map(({ objective }) => withRegion(objective, state));
  tracker.progress = Object.freeze({
    met: unmet.length === 0,
    unmet: Object.freeze(unmet),
    nearMs: near.spentMs,
    possibleKinds: Object.freeze(identification.possibleKinds),
  });
}

function withRegion(objective: Objective, state: GameState): UnmetObjective {
  const room = "room" in objective && roomOf(state, objective.room);
  return room
    ? deepFreeze({ ...objective, region: { x: room.x, y: room.y, width: room.width, height: room.height } })
    : objective;
}

function roomOf({ map }: GameState, id: string): Region | undefined {
  return map?.rooms.find((room) => room.id === id);
}

function isUnderWay(objective: Objective, state: GameState): boolean {
  if ("identify" in objective) return false;
  const room = "room" in objective ? roomOf(state, objective.room) : undefined;
  const counts = (position: Position): boolean =>
    "room" in objective
      ? room !== undefined && isInside(room, position)
      : isNearEntity(state, position, objective.withinMeters);
  return state.players.some(({ alive, position }) => alive && counts(position));
}

function isInside(room: Region, position: Position): boolean {
  const { x, y } = tileOf(position);
  return x >= room.x && x < room.x + room.width && y >= room.y && y < room.y + room.height;
}

function isNearEntity(state: GameState, place: Position, meters = DEFAULT_WITHIN_METERS): boolean {
  return state.entities.some(({ position }) => {
    const [dx, dy, dz] = [position.x - place.x, position.y - place.y, (position.z ?? 0) - (place.z ?? 0)];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz) * state.config.world.metersPerTile;
    return distance <= meters + SPARE_METERS && hasLineOfSight(state, place, position);
  });
}
