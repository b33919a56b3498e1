import type { GameState, Step } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { type Change, changeBetween } from "../../kernel/json-diff.js";
import type { AnyAction, Rules } from "../scenario/rules.js";
import { drawableState, factsOf } from "./frame.js";
import { endingOf, type Outcome, tasksAt, withVerdict } from "./goal.js";
import { isCustom, type LogEntry, lineOf, momentFinder, type PlayedStep, type Spotlight, sourcesOf } from "./log.js";
import type { Frame, Line, Recording } from "./recording.js";

interface PlayedGame {
  readonly title: string;
  readonly rules: Rules;
  readonly start: GameState;
  readonly actions: readonly AnyAction[];
  /** The shortest time between two frames. */
  readonly frameMs: number;
  /** Missing for a replay, which has no scenario to judge it by. */
  readonly outcome?: Outcome;
  readonly spotlight?: Spotlight;
}

const MOST_FRAMES = 3000;
/** A page holds every frame, so a game with many actors gets fewer frames. */
const MOST_ACTORS_IN_ALL_FRAMES = 600_000;
/** A ruleset's `view` may be slow, so in a long game of many players it is called for only some frames. */
const MOST_VIEWS = 6000;
const MOST_LINES = 5000;
const MOST_PLAYERS_FOLLOWED = 16;
const SETTING_UP: readonly string[] = ["spawnMonster", "spawnEntity", "addItem", "setLight", "addPlayer"];

/** Plays a game again, and keeps what a page needs to show it. */
export function recordGame(game: PlayedGame): Recording {
  const { title, rules, start, actions, outcome, spotlight } = game;
  const { state: last } = actions.reduce((step: Step, action) => rules.step(step.state, action), {
    state: start,
    events: [],
  });
  const playerIds = playersOf(start, last);
  const logs = [undefined, ...playerIds].map((playerId) => ({ playerId, lines: [] as Line[], omitted: 0 }));
  const { frameMs, isFrameBefore } = framing(game, last);
  const finder = momentFinder(spotlight?.subject);
  const frameStates: GameState[] = [];
  const fates = new Map<string | undefined, Line>();
  for (const played of stepsOf(game, frameMs)) {
    if (isFrameBefore(played, frameStates)) frameStates.push(played.before);
    const entries = logs.map(({ playerId }) => entriesOf(played, frameStates.length, playerId, outcome));
    for (const [index, log] of logs.entries()) {
      const kept = entries[index].slice(0, MOST_LINES - log.lines.length);
      log.lines.push(...kept.map(({ line }) => line));
      log.omitted += entries[index].length - kept.length;
    }
    for (const { source, line } of entries[0]) {
      if (/^player(Died|Removed)$/.test(source.type) && !fates.has(line.playerId)) fates.set(line.playerId, line);
    }
    if (frameStates.length > 0) finder.note(entries[0]);
  }
  const frames = framesOf(game, [...frameStates, last], playerIds);
  const ending = endingOf(outcome, fates);
  const text = `${ending.verdict}. ${ending.reasons}`.trim();
  const end = { frame: frameStates.length, atMs: last.timeMs, text, tone: ending.tone };
  logs[0].lines.push(end);
  return {
    title,
    caption: spotlight?.caption,
    moment: spotlight && (finder.found() ?? end),
    ending,
    first: frames[0],
    changes: frames.slice(1).map((frame, index): Change => changeBetween(frames[index], frame, identityOf) ?? {}),
    logs,
  };
}

/** Plays the actions one by one. A long `advance` is split into steps of one frame, which does not change the game. */
function* stepsOf({ rules, start, actions }: PlayedGame, frameMs: number): Generator<PlayedStep> {
  let before = start;
  for (const [index, whole] of actions.entries()) {
    const parts = whole.type === "advance" ? Math.ceil(whole.ms / frameMs) : 1;
    for (let part = 0; part < parts; part++) {
      const action = whole.type === "advance" ? { ...whole, ms: Math.min(whole.ms - part * frameMs, frameMs) } : whole;
      const step = rules.step(before, action);
      yield { index, before, action, step };
      before = step.state;
    }
  }
}

/**
 * Decides where frames begin. They are spaced by game time if the clock runs, or else by turns, or else by actions.
 * `isFrameBefore` must be called once for each step, in order.
 */
function framing(
  { start, actions, frameMs: leastMs }: PlayedGame,
  last: GameState,
): { frameMs: number; isFrameBefore(played: PlayedStep, frameStates: readonly GameState[]): boolean } {
  const actors = Math.max(
    ...[start, last].map(({ players, monsters, groundItems }) => players.length + monsters.length + groundItems.length),
  );
  const most = Math.max(1, Math.min(MOST_FRAMES, Math.floor(MOST_ACTORS_IN_ALL_FRAMES / Math.max(1, actors))));
  const [spanMs, turns] = [last.timeMs - start.timeMs, last.turn - start.turn];
  const frameMs = leastMs * Math.max(1, Math.ceil(spanMs / leastMs / most));
  const isDue = (frame: GameState, { before, index }: PlayedStep): boolean => {
    if (spanMs > 0) return Math.floor(before.timeMs / frameMs) > Math.floor(frame.timeMs / frameMs);
    return turns > 0
      ? before.turn - frame.turn >= Math.ceil(turns / most)
      : index % Math.ceil(actions.length / most) === 0;
  };
  const customActions = new Set<string>();
  let spareFrames = Math.floor(most / 3);
  return {
    frameMs,
    isFrameBefore(played, frameStates) {
      const { before, action, step } = played;
      const frame = frameStates.at(-1);
      const customAction = isCustom(action) ? `${action.type} ${action.playerId}` : undefined;
      // The last state of a floor gets an extra frame. So does a custom action that is repeated within one frame, so
      // that each round of an exploit shows even if it takes no time.
      const wantsExtraFrame =
        step.events.some(({ type }) => type === "floorEntered") ||
        (customAction !== undefined && customActions.has(customAction));
      // Actions that only set the floor up are part of the first frame.
      const isFrame =
        frame === undefined
          ? !SETTING_UP.includes(action.type)
          : frame !== before && (isDue(frame, played) || (wantsExtraFrame && spareFrames-- > 0));
      if (isFrame) customActions.clear();
      if (customAction !== undefined) customActions.add(customAction);
      return isFrame;
    },
  };
}

function entriesOf(
  played: PlayedStep,
  frame: number,
  reader: string | undefined,
  outcome: Outcome | undefined,
): LogEntry[] {
  const sources = sourcesOf(played, reader);
  const arrival = sources.findIndex(({ type }) => type === "floorEntered");
  return sources.map((source, place) => {
    // Events that led to a new floor are shown in the last frame of the old one.
    const line = { frame: place < arrival ? frame - 1 : frame, ...lineOf(played, source, reader) };
    return { source, line: source.type === "playerRemoved" && outcome ? withVerdict(outcome, line) : line };
  });
}

function framesOf(
  { rules, outcome }: PlayedGame,
  frameStates: readonly GameState[],
  playerIds: readonly string[],
): Frame[] {
  const stride = Math.ceil((frameStates.length * playerIds.length) / MOST_VIEWS);
  const viewers = rules.name === undefined ? [] : playerIds;
  let views: Frame["views"] = viewers.map((id) => ({ id, facts: [] }));
  return frameStates.map((state, index) => {
    const isLast = index === frameStates.length - 1;
    // A player who has left keeps their last view.
    if (isLast || index % stride === 0)
      views = views.map((view) =>
        state.players.some(({ id }) => id === view.id) ? { ...view, facts: factsOf(rules, state, view.id) } : view,
      );
    return { ...drawableState(state), goal: outcome ? tasksAt(outcome, state, isLast) : [], views };
  });
}

function playersOf(...states: readonly GameState[]): string[] {
  return [...new Set(states.flatMap(({ players }) => players.map(({ id }) => id)))].slice(0, MOST_PLAYERS_FOLLOWED);
}

/** Tells the diff which members of two lists are the same thing. */
function identityOf(member: unknown): unknown {
  return isRecord(member) ? (member.id ?? (isRecord(member.item) ? member.item.id : JSON.stringify(member))) : member;
}
