import { distance, TOLERANCE, tileOf } from "../../grid/position.js";
import { contains } from "../../grid/region.js";
import {
  type GameEvent,
  type GameMap,
  type GameState,
  hasLineOfSight,
  type Position,
  type Region,
} from "../../index.js";
import { deepFreeze } from "../../kernel/json.js";
import { DEFAULT_WITHIN_METERS, type Objective, type UnmetObjective } from "../bots/objective.js";
import type { GameScenario, Tracker } from "../play/game.js";
import type { ResolvedScenario } from "../play/opening.js";
import { roomNamed } from "../play/places.js";
import { isStock } from "../scenario/rules.js";
import { objectivesOf, type Scenario } from "../scenario/scenario.js";
import { NOVICES } from "./bots/built-in.js";
import { cluesIn, type Identification, identificationOf } from "./clues.js";

interface Goal {
  readonly objective: Objective;
  readonly spentMs: number;
  /** An objective that has been met stays met. */
  readonly isMet: boolean;
}

interface TrackerState {
  readonly goals: readonly Goal[];
  readonly nearMs: number;
  readonly clues: readonly GameEvent[];
  readonly identification: Identification;
}

/** Time near an entity is counted for the bots even where no objective asks for it. */
const ANY_TIME_NEAR: Objective = { nearEntityMs: Number.POSITIVE_INFINITY };

export function mustIdentify(scenario: Scenario): boolean {
  return objectivesOf(scenario).some((objective) => "identify" in objective);
}

/** The time that an objective asks the team to spend. Identifying asks for none. */
export function requiredMs(objective: Objective): number {
  if ("identify" in objective) return 0;
  return "room" in objective ? objective.forMs : objective.nearEntityMs;
}

/** Throws if an objective names a room that the map lacks. Under a ruleset, the room may be on another floor. */
export function expectRooms({ scenario: { objective = [] }, rules }: ResolvedScenario, map: GameMap): void {
  if (!isStock(rules)) return;
  for (const [index, each] of [objective].flat().entries()) {
    if ("room" in each) roomNamed(map, each.room, each === objective ? ["objective"] : ["objective", index]);
  }
}

export function track({ scenario, bots }: GameScenario, state: GameState): Tracker | undefined {
  const goals = objectivesOf(scenario).map((objective) => ({ objective, spentMs: 0, isMet: false }));
  if (goals.length === 0 && bots.every(({ builtInName = "" }) => Object.hasOwn(NOVICES, builtInName))) return undefined;
  return trackerAt({ goals, nearMs: 0, clues: [], identification: identificationOf(state, []) }, state);
}

function trackerAt(tracked: TrackerState, state: GameState): Tracker {
  const { nearMs, identification } = tracked;
  const goals = tracked.goals.map((goal) => (hasReached(goal, identification) ? { ...goal, isMet: true } : goal));
  const unmet = goals.filter(({ isMet }) => !isMet).map(({ objective }) => withRegion(objective, state));
  const near = goals.find(({ objective }) => "nearEntityMs" in objective)?.objective ?? ANY_TIME_NEAR;
  const tracker: Tracker = {
    progress: Object.freeze({
      met: unmet.length === 0,
      unmet: Object.freeze(unmet),
      nearMs,
      possibleKinds: Object.freeze(identification.possibleKinds),
    }),
    afterStep(before, step) {
      const newClues = cluesIn(before, step);
      if (newClues.length === 0) return tracker;
      const clues = [...tracked.clues, ...newClues];
      return trackerAt({ goals, nearMs, clues, identification: identificationOf(step.state, clues) }, step.state);
    },
    // Players move only at a thought, so the time until the next one is judged by the positions at its start.
    afterTime(before, after) {
      const ms = after.timeMs - before.timeMs;
      const isNear = isUnderWay(near, before);
      const gains = goals.map(({ objective }) => (objective === near ? isNear : isUnderWay(objective, before)));
      if (!isNear && !gains.includes(true)) return tracker;
      const later = goals.map((goal, index) => (gains[index] ? { ...goal, spentMs: goal.spentMs + ms } : goal));
      return trackerAt(
        { goals: later, nearMs: nearMs + (isNear ? ms : 0), clues: tracked.clues, identification },
        after,
      );
    },
  };
  return tracker;
}

function hasReached({ objective, spentMs }: Goal, identification: Identification): boolean {
  if ("identify" in objective) return identification.isComplete;
  return spentMs >= requiredMs(objective);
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

export function isInside(room: Region, position: Position): boolean {
  const { x, y } = tileOf(position);
  return contains(room, x, y);
}

function isNearEntity(state: GameState, place: Position, meters = DEFAULT_WITHIN_METERS): boolean {
  const { metersPerTile } = state.config.world;
  return state.entities.some(
    ({ position }) =>
      distance(position, place) * metersPerTile <= meters + TOLERANCE && hasLineOfSight(state, place, position),
  );
}
