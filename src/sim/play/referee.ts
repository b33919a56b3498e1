import { between, groundDistance, tileKey, tileOf } from "../../grid/position.js";
import type { CustomAction, GameMap, PlayerAction, PlayerView, Position } from "../../index.js";
import { deepFreeze, isRecord } from "../../kernel/json.js";
import { exitsOf } from "../bots/atlas.js";
import { NOTHING_TO_DO } from "../bots/objective.js";
import { wrongReturn } from "../scenario/faults.js";
import { FORBIDDEN } from "./coverage.js";
import { type BotPlayer, isPlaying, perform, playerIn, type Run } from "./run.js";
import { LazyView } from "./view.js";

const MOST_ACTIONS_PER_THOUGHT = 256;
/** Less time than this is only an error of rounding. */
const TOLERANCE_MS = 1e-6;

/** Supplies a player's actions in place of their bot. The actions are trusted to be well formed. */
export type Decider = (player: BotPlayer) => readonly unknown[];

/** Asks a bot what its player does in the next `spanMs`, and does as much of it as a player could. */
export function takeThought(run: Run, player: BotPlayer, spanMs: number, decide?: Decider): void {
  player.lastThought = undefined;
  if (player.waitsAtExit && isPlaying(run, player)) leaveIfAtExit(run, player);
  if (!isPlaying(run, player)) return;
  if (decide) {
    carryOut(run, player, decide(player), spanMs, true);
    return;
  }
  const { state, floorsEntered, hasUsersBot } = run;
  const view = hasUsersBot
    ? run.prepared.rules.viewFor(state, player.id)
    : new LazyView(state, playerIn(run, player), run.prepared.rules);
  const doneBefore = run.actions.length;
  carryOut(run, player, askBot(run, player, view), spanMs, player.botSetup.builtInName !== undefined);
  if (run.players.length === 1 || run.floorsEntered !== floorsEntered) return;
  const actions = run.actions.slice(doneBefore).filter(({ type }) => type !== "removePlayer") as PlayerAction[];
  player.lastThought = Object.freeze({ id: player.id, view, actions: hasUsersBot ? deepFreeze(actions) : actions });
}

/**
 * Does a thought's actions in order. A move that is too long for the time is cut short, or the core would refuse it.
 */
function carryOut(run: Run, player: BotPlayer, requests: readonly unknown[], spanMs: number, isTrusted: boolean): void {
  const { floorsEntered } = run;
  player.refusals = [];
  let timeLeftMs = spanMs;
  for (const request of requests) {
    // Actions that were meant for one floor are not done on the next.
    if (!isPlaying(run, player) || run.floorsEntered !== floorsEntered) return;
    // Most of a route lies beyond the time available. Parsing those moves would take longer than walking the others.
    if (timeLeftMs <= TOLERANCE_MS && isRecord(request) && isMove(request)) continue;
    const action = isTrusted
      ? { playerId: player.id, paced: true as const, ...(request as PlayerAction) }
      : parse(run, player, request);
    if (isMove(action)) timeLeftMs = move(run, player, action, timeLeftMs);
    else attempt(run, player, action);
  }
}

type Move = Extract<PlayerAction, { readonly type: "movePlayer" | "walkPlayer" }>;

function isMove(action: { readonly type?: unknown }): action is Move {
  return action.type === "movePlayer" || action.type === "walkPlayer";
}

function parse(run: Run, player: BotPlayer, request: unknown): PlayerAction | CustomAction {
  run.running = player;
  const action = run.prepared.rules.parsePlayerAction(request, player.id);
  run.running = undefined;
  return action;
}

/** Does a player's action, or records why it was refused. */
function attempt(run: Run, player: BotPlayer, action: PlayerAction | CustomAction): void {
  const refusal = player.botSetup.forbid.includes(action.type)
    ? { code: FORBIDDEN, message: "The scenario forbids this player to do that." }
    : perform(run, action).refusal;
  if (refusal === undefined) return;
  const { code, message } = refusal;
  const refused = Object.freeze({ playerId: player.id, atMs: run.state.timeMs, action, code, message });
  run.refusals.push(refused);
  player.refusals.push(refused);
}

function askBot(run: Run, player: BotPlayer, view: PlayerView): readonly unknown[] {
  const { think, options, leaveAtMs, knowsMap } = player.botSetup;
  const { objective } = run.prepared.scenario;
  const team = run.players.length === 1 ? [] : run.players.flatMap(({ lastThought }) => lastThought ?? []);
  const { state } = run;
  const progress = run.tracker?.progress ?? NOTHING_TO_DO;
  run.running = player;
  const decision: unknown = think(view, player.memory, player.random, {
    options,
    objective,
    progress,
    team,
    leaveAtMs,
    map: (knowsMap && state.map) || undefined,
    choices: (type) => run.prepared.rules.choices(state, player.id, type),
    refusals: player.refusals,
  });
  if (!isRecord(decision) || !Array.isArray(decision.actions)) {
    throw wrongReturn(decision, "Return { actions: [...], memory }.");
  }
  if (decision.actions.length > MOST_ACTIONS_PER_THOUGHT) {
    throw new Error(
      `it returned ${decision.actions.length} actions. Return at most ${MOST_ACTIONS_PER_THOUGHT} at a time.`,
    );
  }
  player.memory = decision.memory;
  run.running = undefined;
  return decision.actions;
}

/** Moves the player as far as the time allows, and returns the time that is left. An obstacle uses it all up. */
function move(run: Run, player: BotPlayer, action: Move, timeLeftMs: number): number {
  const { position: from, id: playerId, sneaking } = playerIn(run, player);
  const { pace, world } = run.state.config;
  const tilesPerMs = (sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond) / world.metersPerTile / 1000;
  const target = action.type === "movePlayer" ? action.to : { x: from.x + action.by.x, y: from.y + action.by.y };
  const neededMs = groundDistance(from, target) / tilesPerMs;
  // The move has no length, or the player's speed is 0.
  if (!(neededMs > 0 && Number.isFinite(neededMs))) return timeLeftMs;
  const share = neededMs <= timeLeftMs + TOLERANCE_MS ? 1 : timeLeftMs / neededMs;
  const { x, y } = share === 1 ? target : between(from, target, share);
  if (action.type === "movePlayer") attempt(run, player, { type: "movePlayer", playerId, to: { x, y }, paced: true });
  else attempt(run, player, { ...action, by: { x: action.by.x * share, y: action.by.y * share } });
  if (!isPlaying(run, player)) return 0;

  const { position } = playerIn(run, player);
  leaveIfAtExit(run, player);
  return position.x === x && position.y === y ? timeLeftMs - neededMs : 0;
}

/** A player leaves by `removePlayer`, as under any host, so a ruleset may refuse to let them go. */
function leaveIfAtExit(run: Run, player: BotPlayer): void {
  const { map } = run.state;
  const { atExit = true } = run.prepared.scenario.end;
  player.waitsAtExit = atExit && map !== null && isOnExit(map, playerIn(run, player).position);
  if (player.waitsAtExit) perform(run, { type: "removePlayer", playerId: player.id });
}

const exitKeysByMap = new WeakMap<GameMap, ReadonlySet<number>>();

function isOnExit(map: GameMap, position: Position): boolean {
  let keys = exitKeysByMap.get(map);
  if (keys === undefined) {
    keys = new Set(exitsOf(map).map(tileKey));
    exitKeysByMap.set(map, keys);
  }
  return keys.has(tileKey(tileOf(position)));
}
