import {
  type CustomAction,
  type EventType,
  eventsFor,
  type GameEvent,
  type GameState,
  type PlayerEvent,
  type Position,
  type Step,
} from "../../index.js";
import { printable } from "../../kernel/text.js";
import { isCustomType } from "../../moves/player-actions.js";
import type { AnyAction } from "../scenario/rules.js";
import { actorName, describeAction, describeEventIn, isPlace, ROUTINE_EVENTS } from "../words/describe.js";
import type { Line, Tone } from "./recording.js";

/** One action of a game, and what came of it. */
export interface Beat {
  /** The place of the action in the game. */
  readonly index: number;
  readonly before: GameState;
  readonly action: AnyAction;
  readonly step: Step;
}

export type Happening = CustomAction | GameEvent | PlayerEvent;

export interface Told {
  readonly happening: Happening;
  readonly line: Line;
}

const TONES: Partial<Record<EventType, Tone>> = {
  playerDied: "harm",
  playerDamaged: "harm",
  huntWarningStarted: "hunt",
  huntStarted: "hunt",
  playerDetected: "hunt",
  monsterAlerted: "hunt",
  huntPrevented: "ward",
  entityBlinded: "ward",
  saltTriggered: "ward",
  saltIgnored: "ward",
};

export function isCustom(given: AnyAction | Happening): given is CustomAction {
  return isCustomType(given.type);
}

/** What a log tells of a beat: the ruleset's own action, and then the events. With a player, only what they knew. */
export function happeningsOf({ before, action, step }: Beat, playerId: string | undefined): Happening[] {
  const isTold = ({ type }: GameEvent | PlayerEvent): boolean => !ROUTINE_EVENTS.includes(type);
  const deeds = isCustom(action) && (playerId === undefined || playerId === action.playerId) ? [action] : [];
  if (playerId === undefined || !step.events.some(isTold)) return [...deeds, ...step.events.filter(isTold)];
  const isThere = [before, step.state].some(({ players }) => players.some(({ id }) => id === playerId));
  return isThere ? [...deeds, ...eventsFor(before, step, playerId).filter(isTold)] : [];
}

/** `reader` is the player whose log it is, who knows neither an entity's kind nor where an unseen one is. */
export function lineOf({ before, step }: Beat, happening: Happening, reader?: string): Omit<Line, "frame"> {
  const states = [before, step.state];
  const { playerId, entityId, position } = happening as { playerId?: string; entityId?: string; position?: Position };
  const player = before.players.find(({ id }) => id === playerId);
  if (isCustom(happening)) {
    const text = describeAction(happening) + (step.refusal ? printable(` is refused: ${step.refusal.message}`) : "");
    return {
      atMs: before.timeMs,
      text,
      tone: "action",
      position: isPlace(position) ? position : player?.position,
      playerId,
    };
  }
  const entities = reader === undefined ? states.flatMap((state) => state.entities) : [];
  const actors = [...states.flatMap((state) => state.monsters), ...entities];
  const names = Object.entries(happening).flatMap(([key, value]) => {
    const actor = ["monsterId", "entityId", "by"].includes(key) && actors.find(({ id }) => id === value);
    return actor ? [[key, actorName(actor)]] : [];
  });
  return {
    atMs: happening.atMs,
    text: describeEventIn(states, { ...happening, ...Object.fromEntries(names) }),
    tone: TONES[happening.type],
    position: position ?? entities.find(({ id }) => id === entityId)?.position,
    playerId,
  };
}
