import { between, groundDistance } from "../../grid/position.js";
import type { PlayerAction, PlayerView } from "../../index.js";
import { deepFreeze, isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { NOTHING_TO_DO } from "../bots/objective.js";
import type { AnyAction } from "../scenario/rules.js";
import { isOnExit } from "./endings.js";
import { type BotPlayer, type Game, isPlaying, perform, playerIn } from "./game.js";
import { LazyView } from "./view.js";

const MOST_ACTIONS_A_THOUGHT = 256;
/** What rounding leaves of a time that is spent. */
const NO_TIME_MS = 1e-6;

/** Asks a bot what its player does in the next `spanMs`, and does as much of it as a player could. */
export function takeThought(game: Game, player: BotPlayer, spanMs: number): void {
  player.lastThought = undefined;
  if (player.waitsAtExit && isPlaying(game, player)) leaveIfAtExit(game, player);
  if (!isPlaying(game, player)) return;
  const { state, floorsEntered, hasOwnBot } = game;
  const view = hasOwnBot ? game.prepared.rules.viewFor(state, player.id) : new LazyView(state, playerIn(game, player));
  const doneBefore = game.actions.length;
  carryOut(game, player, consult(game, player, view), spanMs);
  if (game.players.length === 1 || game.floorsEntered !== floorsEntered) return;
  const actions = game.actions.slice(doneBefore).filter(({ type }) => type !== "removePlayer") as PlayerAction[];
  player.lastThought = Object.freeze({ id: player.id, view, actions: hasOwnBot ? deepFreeze(actions) : actions });
}

/** The core holds each action to the player's pace. A move that would not fit the time is cut short for the bot. */
function carryOut(game: Game, player: BotPlayer, requests: readonly unknown[], spanMs: number): void {
  const { floorsEntered } = game;
  let timeLeftMs = spanMs;
  for (const request of requests) {
    // What was meant for one floor is not done on the next.
    if (!isPlaying(game, player) || game.floorsEntered !== floorsEntered) return;
    // Most of a route lies past the time that there is, and checking it would cost more than walking the rest.
    if (timeLeftMs <= NO_TIME_MS && isRecord(request) && isMove(request)) continue;
    const action = actionOf(game, player, request);
    if (isMove(action)) timeLeftMs = move(game, player, action, timeLeftMs);
    else perform(game, action);
  }
}

type Move = Extract<PlayerAction, { readonly type: "movePlayer" | "walkPlayer" }>;

function isMove(action: { readonly type?: unknown }): action is Move {
  return action.type === "movePlayer" || action.type === "walkPlayer";
}

/** The compiler has checked what a built-in bot sends. */
function actionOf(game: Game, player: BotPlayer, request: unknown): AnyAction {
  if (player.steering.builtInName !== undefined)
    return { playerId: player.id, paced: true, ...(request as PlayerAction) };
  game.running = player;
  const action = game.prepared.rules.parsePlayerAction(request, player.id);
  game.running = undefined;
  return action;
}

function consult(game: Game, player: BotPlayer, view: PlayerView): readonly unknown[] {
  const { think, options, leaveAtMs } = player.steering;
  const { objective } = game.prepared.scenario;
  const team = game.players.length === 1 ? [] : game.players.flatMap(({ lastThought }) => lastThought ?? []);
  const progress = game.tracker?.progress ?? NOTHING_TO_DO;
  game.running = player;
  const decision: unknown = think(view, player.memory, player.random, {
    options,
    objective,
    progress,
    team,
    leaveAtMs,
  });
  if (!isRecord(decision) || !Array.isArray(decision.actions)) {
    // Nobody else waits for it, and a rejection without a handler would end the process.
    if (decision instanceof Promise) decision.catch(() => undefined);
    throw new Error(
      `it returned ${decision instanceof Promise ? "a promise" : show(decision)}. Return { actions: [...], memory }.`,
    );
  }
  if (decision.actions.length > MOST_ACTIONS_A_THOUGHT) {
    throw new Error(
      `it returned ${decision.actions.length} actions. Return at most ${MOST_ACTIONS_A_THOUGHT} at a time.`,
    );
  }
  player.memory = decision.memory;
  game.running = undefined;
  return decision.actions;
}

/** Goes as far as the time allows, and returns the time that is left. An obstacle takes it all. */
function move(game: Game, player: BotPlayer, action: Move, timeLeftMs: number): number {
  const { position: from, id: playerId, sneaking } = playerIn(game, player);
  const { pace, world } = game.state.config;
  const tilesPerMs = (sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond) / world.metersPerTile / 1000;
  const aim = action.type === "movePlayer" ? action.to : { x: from.x + action.by.x, y: from.y + action.by.y };
  const neededMs = groundDistance(from, aim) / tilesPerMs;
  // It is going nowhere, or its speed is 0.
  if (!(neededMs > 0 && Number.isFinite(neededMs))) return timeLeftMs;
  const share = neededMs <= timeLeftMs + NO_TIME_MS ? 1 : timeLeftMs / neededMs;
  const { x, y } = share === 1 ? aim : between(from, aim, share);
  if (action.type === "movePlayer") perform(game, { type: "movePlayer", playerId, to: { x, y }, paced: true });
  else perform(game, { ...action, by: { x: action.by.x * share, y: action.by.y * share } });
  if (!isPlaying(game, player)) return 0;

  const { position } = playerIn(game, player);
  leaveIfAtExit(game, player);
  return position.x === x && position.y === y ? timeLeftMs - neededMs : 0;
}

/** The runner asks as any host would, so a ruleset may refuse. */
function leaveIfAtExit(game: Game, player: BotPlayer): void {
  const { map } = game.state;
  const { atExit = true } = game.prepared.scenario.end;
  player.waitsAtExit = atExit && map !== null && isOnExit(map, playerIn(game, player).position);
  if (player.waitsAtExit) perform(game, { type: "removePlayer", playerId: player.id });
}
