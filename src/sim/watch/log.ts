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
import { own } from "../../kernel/json.js";
import { printable } from "../../kernel/text.js";
import { isCustomType } from "../../moves/player-actions.js";
import type { AnyAction } from "../scenario/rules.js";
import { actorName, describeAction, describeEventIn, inWords, isPlace, ROUTINE_EVENTS } from "../words/describe.js";
import type { Line, Tone } from "./recording.js";

// Turns the steps of a game into log lines, and finds the line that a run is shown for.

/** One action of a game, with its result. */
export interface PlayedStep {
  /** The action's index among the game's actions. */
  readonly index: number;
  readonly before: GameState;
  readonly action: AnyAction;
  readonly step: Step;
}

type ActionOrEvent = CustomAction | GameEvent | PlayerEvent;

export interface LogEntry {
  readonly source: ActionOrEvent;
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

export function isCustom(given: AnyAction | ActionOrEvent): given is CustomAction {
  return isCustomType(given.type);
}

/** What a log reports of a step: a ruleset's own action, and then the events. Given a player, only what they knew. */
export function sourcesOf({ before, action, step }: PlayedStep, playerId: string | undefined): ActionOrEvent[] {
  const isLogged = ({ type }: GameEvent | PlayerEvent): boolean => !ROUTINE_EVENTS.includes(type);
  const customActions = isCustom(action) && (playerId === undefined || playerId === action.playerId) ? [action] : [];
  if (playerId === undefined || !step.events.some(isLogged)) return [...customActions, ...step.events.filter(isLogged)];
  const isThere = [before, step.state].some(({ players }) => players.some(({ id }) => id === playerId));
  return isThere ? [...customActions, ...eventsFor(before, step, playerId).filter(isLogged)] : [];
}

/**
 * `reader` is the player whose log this is, if any. A player knows neither an entity's kind nor where an unseen one is.
 */
export function lineOf({ before, step }: PlayedStep, source: ActionOrEvent, reader?: string): Omit<Line, "frame"> {
  const states = [before, step.state];
  const { playerId, entityId, position } = source as { playerId?: string; entityId?: string; position?: Position };
  const player = before.players.find(({ id }) => id === playerId);
  if (isCustom(source)) {
    const text = describeAction(source) + (step.refusal ? printable(` is refused: ${step.refusal.message}`) : "");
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
  const names = Object.entries(source).flatMap(([key, value]) => {
    const actor = ["monsterId", "entityId", "by"].includes(key) && actors.find(({ id }) => id === value);
    return actor ? [[key, actorName(actor)]] : [];
  });
  return {
    atMs: source.atMs,
    text: describeEventIn(states, { ...source, ...Object.fromEntries(names) }),
    tone: TONES[source.type],
    position: position ?? entities.find(({ id }) => id === entityId)?.position,
    playerId,
  };
}

/**
 * Why a run is shown. The page puts `caption` above the run, and opens paused a little before `subject` first acts. If
 * there is no subject, or the log never names it, the page opens a little before the run's end.
 */
export interface Spotlight {
  readonly caption?: string;
  /** A pick's value, an item, a kind of actor or a type of action. */
  readonly subject?: string;
}

/**
 * The events in which each protection item acts. The log first names these items as they are put down, which shows
 * nothing of what they do.
 */
const ACTS: Readonly<Record<string, readonly EventType[]>> = {
  crucifix: ["huntPrevented"],
  sage: ["smokeReleased"],
  salt: ["saltTriggered", "saltIgnored"],
};

interface MomentFinder {
  /** Call this with the log entries of each step after the set-up, in order. */
  note(entries: readonly LogEntry[]): void;
  /** The first line in which the subject acts, or else the first that names it. */
  found(): Line | undefined;
}

export function momentFinder(subject: string | undefined): MomentFinder {
  let moment: Line | undefined;
  let mention: Line | undefined;
  return {
    note(entries) {
      if (subject === undefined) return;
      moment ??= entries.find((entry) => isActOf(subject, entry))?.line;
      mention ??= entries.find(({ line }) => mentions(line, subject))?.line;
    },
    found: () => moment ?? mention,
  };
}

function isActOf(subject: string, { source, line }: LogEntry): boolean {
  const { type } = source;
  if (subject === "torches") return type === "torchLit" && "monsterId" in source;
  const acts: readonly string[] | undefined = own(ACTS, subject);
  const isAct = acts?.includes(type) ?? !/Spawned$|^itemAdded$/.test(type);
  return type === subject || (isAct && mentions(line, subject));
}

/** A subject without a letter never matches, since a bare number would be found in coordinates and hit points. */
function mentions({ text }: Line, subject: string): boolean {
  return /\p{L}/u.test(subject) && wordsOf(text).includes(wordsOf(subject));
}

/** Puts a space on both sides of each word, so that "rope" is found in "useRope" but not in "proper". */
function wordsOf(text: string): string {
  return ` ${inWords(text).toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}
