import {
  type Config,
  eventsFor,
  type FloorMemory,
  type GameState,
  type PlayerEvent,
  type PlayerView,
  possibleKinds,
  remember,
  type Sound,
  type Step,
  soundsFor,
  viewFor,
} from "wardlight";
import type { Scene } from "../scenes/scene.js";
import type { Sequence } from "./deed.js";
import { causesFirst, type LogLine, narrate } from "./narration.js";

/** The game, and what the player has learnt of it so far. It never changes, so a timeline is a list of these. */
export interface Moment {
  readonly state: GameState;
  readonly memory: FloorMemory;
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
  readonly sounds: readonly Sound[];
}

const MOST_LOG_LINES = 60;

export function firstMoment(state: GameState): Moment {
  return { state, memory: remember(undefined, viewFor(state)), log: [], clues: [], guess: null };
}

/**
 * The moment after `step`. Only what `viewFor`, `eventsFor` and `soundsFor` let through reaches the player, and the
 * words that come with its `cause`.
 */
export function witness(scene: Scene, before: Moment, viewBefore: PlayerView, step: Step, cause?: Sequence): Change {
  const { state } = step;
  const view = scene.rules.viewFor(state);
  const events = eventsFor(before.state, step);
  // A monster that has just died is only in the earlier view.
  const monsters = [...view.monsters, ...viewBefore.monsters];
  const lines = causesFirst(events).flatMap((event) => narrate(scene, event, view.self, monsters) ?? []);
  if (cause?.text) lines.unshift({ atMs: state.timeMs, tone: "plain", text: cause.text, topic: cause.topic });
  const hasNewTimes = (): boolean => timesOf(before.state.config) !== timesOf(state.config);
  const clues = events.filter((event) => (event.type === "configChanged" ? hasNewTimes() : isClue(event)));
  const moment: Moment = {
    state,
    memory: remember(before.memory, view),
    log: lines.reduce(addLine, before.log),
    clues: clues.length > 0 ? [...before.clues, ...clues] : before.clues,
    guess: before.guess,
  };
  return { moment, view, events, sounds: soundsFor(before.state, step, view.self.id) };
}

/** The kinds that the clues leave. `possibleKinds` trusts none from older rules, but no knob changes what salt shows. */
export function suspectsLeft({ state: { config }, clues }: Moment, entityId: string): string[] {
  const timeless = clues.filter(({ type }) => type !== "configChanged" && type !== "smokeReleased");
  const bySalt = possibleKinds(config, timeless, entityId);
  return possibleKinds(config, clues, entityId).filter((kind) => bySalt.includes(kind));
}

/** The knobs by which the time from a smoke to the next hunt tells a kind. */
function timesOf({ protection, hunt, entities }: Config): string {
  const factors = Object.values(entities).map((kind) => kind.sagePreventionFactor);
  return [protection.sage.preventionMs, hunt.warningMs, ...factors].join();
}

/** Only a topic merges lines, so that dragging a slider does not flood the log, and every blow is in it. */
function addLine(log: readonly LogLine[], line: LogLine): readonly LogLine[] {
  const earlier = line.topic !== undefined && log.at(-1)?.topic === line.topic ? log.slice(0, -1) : log;
  return [...earlier, line].slice(-MOST_LOG_LINES);
}

function isClue(event: PlayerEvent): boolean {
  if ("entityId" in event) return event.type !== "entityMoved";
  return event.type === "smokeReleased";
}
