import {
  eventsFor,
  type GameState,
  type PlayerEvent,
  type PlayerView,
  type Step,
  type Terrain,
  viewFor,
} from "wardlight";
import type { Scene } from "../scenes/scene.js";
import type { Sequence } from "./deed.js";
import { mapOf } from "./map.js";
import { type LogLine, narrate } from "./narration.js";

/** The game, and what the player has learnt of it so far. It never changes, so a timeline is a list of these. */
export interface Moment {
  readonly state: GameState;
  /** Each tile as it was last seen, row by row, or null. */
  readonly remembered: readonly (Terrain | null)[];
  readonly log: readonly LogLine[];
  /** What `possibleKinds` reasons from. */
  readonly clues: readonly PlayerEvent[];
  /** The kind that the player has named. */
  readonly guess: string | null;
}

export interface Change {
  readonly moment: Moment;
  readonly view: PlayerView;
  readonly events: readonly PlayerEvent[];
}

const MOST_LOG_LINES = 60;

export function firstMoment(state: GameState): Moment {
  const remembered = remember(unexplored(state), viewFor(state), mapOf(state).width);
  return { state, remembered, log: [], clues: [], guess: null };
}

/**
 * The moment after `step`. Only what `viewFor` and `eventsFor` let through reaches the player's memory, and the
 * words that come with its `cause`.
 */
export function witness(scene: Scene, before: Moment, viewBefore: PlayerView, step: Step, cause?: Sequence): Change {
  const { state } = step;
  const view = scene.rules.viewFor(state);
  const events = eventsFor(before.state, step);
  // A monster that has just died is only in the earlier view.
  const monsters = [...view.monsters, ...viewBefore.monsters];
  const lines = events.flatMap((event) => narrate(scene, event, view.self, monsters) ?? []);
  if (cause?.text) lines.unshift({ atMs: state.timeMs, tone: "plain", text: cause.text, topic: cause.topic });
  const clues = events.filter(isClue);
  const known = state.map === before.state.map ? before.remembered : unexplored(state);
  const moment: Moment = {
    state,
    remembered: remember(known, view, mapOf(state).width),
    log: lines.reduce(addLine, before.log),
    clues: clues.length > 0 ? [...before.clues, ...clues] : before.clues,
    guess: before.guess,
  };
  // A noise that the log tells of is heard, even from a place that is not seen.
  const heard = cause?.text ? step.events.filter((event) => event.type === "noiseEmitted") : [];
  return { moment, view, events: [...new Set([...heard, ...events])] };
}

/** The clues since the rules last changed: `possibleKinds` trusts no older ones. */
export function currentClues({ clues }: Moment): readonly PlayerEvent[] {
  return clues.slice(clues.findLastIndex(({ type }) => type === "configChanged") + 1);
}

function unexplored(state: GameState): Moment["remembered"] {
  const { width, height } = mapOf(state);
  return new Array<Terrain | null>(width * height).fill(null);
}

function remember(known: Moment["remembered"], view: PlayerView, width: number): Moment["remembered"] {
  const news = view.tiles.filter(({ position: { x, y }, terrain }) => known[y * width + x] !== terrain);
  if (news.length === 0) return known;
  const updated = [...known];
  for (const { position, terrain } of news) updated[position.y * width + position.x] = terrain;
  return updated;
}

/** Only a topic merges lines, so that dragging a slider does not flood the log, and every blow is in it. */
function addLine(log: readonly LogLine[], line: LogLine): readonly LogLine[] {
  const earlier = line.topic !== undefined && log.at(-1)?.topic === line.topic ? log.slice(0, -1) : log;
  return [...earlier, line].slice(-MOST_LOG_LINES);
}

function isClue(event: PlayerEvent): boolean {
  if ("entityId" in event) return event.type !== "entityMoved";
  return event.type === "smokeReleased" || event.type === "configChanged";
}
