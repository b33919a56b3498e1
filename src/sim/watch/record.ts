import {
  type EventType,
  eventsFor,
  type GameEvent,
  type GameMap,
  type GameState,
  type PlayerEvent,
  type Step,
} from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { type Change, changeBetween } from "../../kernel/json-diff.js";
import type { AnyAction, Rules } from "../scenario/rules.js";
import { describeEvent, ROUTINE_EVENTS } from "../words/describe.js";
import { isAbout, type Spotlight } from "./moment.js";
import type { Line, Recording, Tone } from "./recording.js";

export interface PlayedGame {
  readonly title: string;
  readonly rules: Rules;
  readonly start: GameState;
  readonly actions: readonly AnyAction[];
  /** The shortest time between two frames. */
  readonly frameMs: number;
  readonly spotlight?: Spotlight;
}

const MOST_FRAMES = 3000;
/** A page holds every frame, so a crowd gets fewer. */
const MOST_ACTORS_IN_ALL_FRAMES = 600_000;
const MOST_LINES = 5000;
const MOST_PLAYERS_FOLLOWED = 16;

const TONES: Partial<Record<EventType, Tone>> = {
  playerDied: "harm",
  playerDamaged: "harm",
  huntWarningStarted: "hunt",
  huntStarted: "hunt",
  playerDetected: "hunt",
  huntPrevented: "ward",
  entityBlinded: "ward",
  saltTriggered: "ward",
  saltIgnored: "ward",
  playerRemoved: "escape",
};

/** Plays a game again, and keeps what a page needs to show it. */
export function recordGame(game: PlayedGame): Recording {
  const { title, rules, actions, spotlight } = game;
  const { state: last } = actions.reduce((step: Step, action) => rules.step(step.state, action), {
    state: game.start,
    events: [],
  });
  const timer = frameTimer(game, last);
  const logs = [undefined, ...playersOf(game.start, last)].map((playerId) => ({
    playerId,
    lines: [] as Line[],
    omitted: 0,
  }));
  const frames: GameState[] = [];
  let state = game.start;
  let done = 0;
  let moment: number | undefined;
  for (const [index, action] of inFrames(actions, timer.frameMs)) {
    // What is put in place before the clock starts belongs to the first frame.
    if (frames.length === 0 && !SETTING_UP.includes(action.type)) frames.push(state);
    const step = rules.step(state, action);
    if (spotlight && frames.length > 0 && isMoment(spotlight, index, action, step)) moment ??= frames.length;
    for (const log of logs) {
      const events = toldEvents(state, step, log.playerId);
      const kept = events.slice(0, MOST_LINES - log.lines.length);
      for (const event of kept)
        log.lines.push({ frame: frames.length, atMs: event.atMs, text: describeEvent(event), tone: TONES[event.type] });
      log.omitted += events.length - kept.length;
    }
    state = step.state;
    if (frames.length > 0 && timer.isDue(frames[frames.length - 1], state, ++done)) frames.push(state);
  }
  if (frames.at(-1) !== state) frames.push(state);
  const pictures = frames.map(pictureOf);
  const changes = pictures
    .slice(1)
    .map((picture, index): Change => changeBetween(pictures[index], picture, identityOf) ?? {});
  const frame = spotlight && Math.min(moment ?? frames.length, frames.length - 1);
  return { title, caption: spotlight?.caption, moment: frame, first: pictures[0], changes, logs };
}

function isMoment({ subject, actionIndex, atMs }: Spotlight, index: number, action: AnyAction, step: Step): boolean {
  if (subject !== undefined) return [action, ...step.events].some((each) => isAbout(subject, each));
  return index === actionIndex || (atMs !== undefined && step.state.timeMs >= atMs);
}

const SETTING_UP: readonly string[] = ["spawnMonster", "spawnEntity", "addItem", "setLight", "addPlayer"];

/** Frames follow the clock, or else the turns, or in a game that has neither the actions. */
function frameTimer(
  { start, actions, frameMs: leastMs }: PlayedGame,
  last: GameState,
): { frameMs: number; isDue(frame: GameState, state: GameState, done: number): boolean } {
  const actors = Math.max(
    ...[start, last].map(({ players, monsters, groundItems }) => players.length + monsters.length + groundItems.length),
  );
  const most = Math.max(1, Math.min(MOST_FRAMES, Math.floor(MOST_ACTORS_IN_ALL_FRAMES / Math.max(1, actors))));
  const [spanMs, turns] = [last.timeMs - start.timeMs, last.turn - start.turn];
  const frameMs = leastMs * Math.max(1, Math.ceil(spanMs / leastMs / most));
  return {
    frameMs,
    isDue(frame, state, done) {
      if (spanMs > 0) return Math.floor(state.timeMs / frameMs) > Math.floor(frame.timeMs / frameMs);
      return turns > 0
        ? state.turn - frame.turn >= Math.ceil(turns / most)
        : done % Math.ceil(actions.length / most) === 0;
    },
  };
}

/** How time is cut into advances changes nothing, so a long one is cut into frames. */
function* inFrames(actions: readonly AnyAction[], frameMs: number): Generator<[number, AnyAction]> {
  for (const [index, action] of actions.entries()) {
    if (action.type !== "advance") {
      yield [index, action];
      continue;
    }
    for (let leftMs = action.ms; leftMs > 0; leftMs -= frameMs)
      yield [index, { type: "advance", ms: Math.min(leftMs, frameMs) }];
  }
}

function playersOf(...states: readonly GameState[]): string[] {
  return [...new Set(states.flatMap(({ players }) => players.map(({ id }) => id)))].slice(0, MOST_PLAYERS_FOLLOWED);
}

function toldEvents(before: GameState, step: Step, playerId: string | undefined): (GameEvent | PlayerEvent)[] {
  const isTold = ({ type }: GameEvent | PlayerEvent): boolean => !ROUTINE_EVENTS.includes(type);
  if (playerId === undefined || !step.events.some(isTold)) return step.events.filter(isTold);
  const isThere = [before, step.state].some(({ players }) => players.some(({ id }) => id === playerId));
  return isThere ? eventsFor(before, step, playerId).filter(isTold) : [];
}

/** Leaves out what changes all the time and shows nowhere, and all of a ruleset's own. */
function pictureOf(state: GameState): GameState {
  const { ruleset, data, carryMs, serials, ...rest } = state;
  const picture = {
    ...rest,
    map: state.map && pictureOfMap(state.map),
    players: state.players.map(({ data, sanity, ...player }) => ({ ...player, sanity: Math.round(sanity) })),
    monsters: state.monsters.map(({ id, kind, position, hp, alerted, pocketConsumable, facing }) => ({
      id,
      kind,
      position,
      hp,
      alerted,
      pocketConsumable,
      ...(facing && { facing }),
    })),
    entities: state.entities.map(({ random, errand, hunt, data, ...entity }) => entity),
  };
  return picture as unknown as GameState;
}

/** Frames of one floor share one map, so that it is never compared tile by tile. */
const picturesByMap = new WeakMap<GameMap, GameMap>();

function pictureOfMap(map: GameMap): GameMap {
  const picture = picturesByMap.get(map) ?? {
    ...map,
    markers: map.markers.map(({ name, position }) => ({ name, position })),
  };
  picturesByMap.set(map, picture);
  return picture;
}

function identityOf(member: unknown): unknown {
  return isRecord(member) ? (member.id ?? (isRecord(member.item) ? member.item.id : JSON.stringify(member))) : member;
}
