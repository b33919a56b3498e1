import type { GameState, Step } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { type Change, changeBetween } from "../../kernel/json-diff.js";
import type { AnyAction, Rules } from "../scenario/rules.js";
import { endingOf, judged, type Outcome, tasksAt } from "./goal.js";
import { momentFinder, type Spotlight } from "./moment.js";
import { factsOf, pictureOf } from "./picture.js";
import type { Frame, Line, Recording } from "./recording.js";
import { type Beat, happeningsOf, isCustom, lineOf, type Told } from "./story.js";

export interface PlayedGame {
  readonly title: string;
  readonly rules: Rules;
  readonly start: GameState;
  readonly actions: readonly AnyAction[];
  /** The shortest time between two frames. */
  readonly frameMs: number;
  /** A replay has none. */
  readonly outcome?: Outcome;
  readonly spotlight?: Spotlight;
}

const MOST_FRAMES = 3000;
/** A page holds every frame, so a crowd gets fewer. */
const MOST_ACTORS_IN_ALL_FRAMES = 600_000;
/** A ruleset's `view` may be slow, so a long game of many players asks for it in only some frames. */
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
  const finder = momentFinder(spotlight ?? {});
  const stills: GameState[] = [];
  const fates = new Map<string | undefined, Line>();
  for (const beat of beatsOf(game, frameMs)) {
    if (isFrameBefore(beat, stills)) stills.push(beat.before);
    const stories = logs.map(({ playerId }) => storyOf(beat, stills.length, playerId, outcome));
    for (const [index, log] of logs.entries()) {
      const kept = stories[index].slice(0, MOST_LINES - log.lines.length);
      log.lines.push(...kept.map(({ line }) => line));
      log.omitted += stories[index].length - kept.length;
    }
    for (const { happening, line } of stories[0]) {
      if (/^player(Died|Removed)$/.test(happening.type) && !fates.has(line.playerId)) fates.set(line.playerId, line);
    }
    finder.note(beat, stills.length, stories[0]);
  }
  const frames = framesOf(game, [...stills, last], playerIds);
  const ending = endingOf(outcome, fates);
  const text = `${ending.verdict}. ${ending.reasons}`.trim();
  const end = { frame: stills.length, atMs: last.timeMs, text, tone: ending.tone };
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

/** How time is cut into advances changes nothing, so a long one is cut into frames. */
function* beatsOf({ rules, start, actions }: PlayedGame, frameMs: number): Generator<Beat> {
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

/** Frames follow the clock, or else the turns, or in a game that has neither the actions. */
function framing(
  { start, actions, frameMs: leastMs }: PlayedGame,
  last: GameState,
): { frameMs: number; isFrameBefore(beat: Beat, stills: readonly GameState[]): boolean } {
  const actors = Math.max(
    ...[start, last].map(({ players, monsters, groundItems }) => players.length + monsters.length + groundItems.length),
  );
  const most = Math.max(1, Math.min(MOST_FRAMES, Math.floor(MOST_ACTORS_IN_ALL_FRAMES / Math.max(1, actors))));
  const [spanMs, turns] = [last.timeMs - start.timeMs, last.turn - start.turn];
  const frameMs = leastMs * Math.max(1, Math.ceil(spanMs / leastMs / most));
  const isDue = (frame: GameState, { before, index }: Beat): boolean => {
    if (spanMs > 0) return Math.floor(before.timeMs / frameMs) > Math.floor(frame.timeMs / frameMs);
    return turns > 0
      ? before.turn - frame.turn >= Math.ceil(turns / most)
      : index % Math.ceil(actions.length / most) === 0;
  };
  const deeds = new Set<string>();
  let spareFrames = Math.floor(most / 3);
  return {
    frameMs,
    isFrameBefore(beat, stills) {
      const { before, action, step } = beat;
      const frame = stills.at(-1);
      const deed = isCustom(action) ? `${action.type} ${action.playerId}` : undefined;
      // A floor's last moment gets a frame of its own, and so does each round of an exploit that takes no time.
      const wantsOwn =
        step.events.some(({ type }) => type === "floorEntered") || (deed !== undefined && deeds.has(deed));
      // What is put in place before the clock starts belongs to the first frame.
      const isFrame =
        frame === undefined
          ? !SETTING_UP.includes(action.type)
          : frame !== before && (isDue(frame, beat) || (wantsOwn && spareFrames-- > 0));
      if (isFrame) deeds.clear();
      if (deed !== undefined) deeds.add(deed);
      return isFrame;
    },
  };
}

function storyOf(beat: Beat, frame: number, reader: string | undefined, outcome: Outcome | undefined): Told[] {
  const happenings = happeningsOf(beat, reader);
  const arrival = happenings.findIndex(({ type }) => type === "floorEntered");
  return happenings.map((happening, place) => {
    // What led to another floor is shown on the one that was left.
    const line = { frame: place < arrival ? frame - 1 : frame, ...lineOf(beat, happening, reader) };
    return { happening, line: happening.type === "playerRemoved" && outcome ? judged(outcome, line) : line };
  });
}

function framesOf({ rules, outcome }: PlayedGame, stills: readonly GameState[], playerIds: readonly string[]): Frame[] {
  const stride = Math.ceil((stills.length * playerIds.length) / MOST_VIEWS);
  const viewers = rules.name === undefined ? [] : playerIds;
  let views: Frame["views"] = viewers.map((id) => ({ id, facts: [] }));
  return stills.map((state, index) => {
    const isLast = index === stills.length - 1;
    // A player who has left keeps the last view that they had.
    if (isLast || index % stride === 0)
      views = views.map((view) =>
        state.players.some(({ id }) => id === view.id) ? { ...view, facts: factsOf(rules, state, view.id) } : view,
      );
    return { ...pictureOf(state), goal: outcome ? tasksAt(outcome, state, isLast) : [], views };
  });
}

function playersOf(...states: readonly GameState[]): string[] {
  return [...new Set(states.flatMap(({ players }) => players.map(({ id }) => id)))].slice(0, MOST_PLAYERS_FOLLOWED);
}

function identityOf(member: unknown): unknown {
  return isRecord(member) ? (member.id ?? (isRecord(member.item) ? member.item.id : JSON.stringify(member))) : member;
}
