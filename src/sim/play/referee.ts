import { between, groundDistance } from "../../grid/position.js";
import type { PlayerAction, PlayerView, Position } from "../../index.js";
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

function carryOut(game: Game, player: BotPlayer, requests: readonly unknown[], spanMs: number): void {
  const { rules } = game.prepared;
  const { floorsEntered } = game;
  let timeLeftMs = spanMs;
  for (const request of requests) {
    // What was meant for one floor is not done on the next.
    if (!isPlaying(game, player) || game.floorsEntered !== floorsEntered) return;
    // Most of a route lies past the time that there is, and checking it would cost more than walking the rest.
    if (timeLeftMs <= NO_TIME_MS && isRecord(request) && request.type === "movePlayer") continue;
    const action = actionOf(game, player, request);
    if (action.type === "movePlayer") {
      timeLeftMs = move(game, player, action.to, timeLeftMs);
    } else if (!rules.oncePerTurn.has(action.type)) {
      perform(game, action);
    } else if (player.lastTurns.get(action.type) !== game.state.turn && !perform(game, action).refusal) {
      player.lastTurns.set(action.type, game.state.turn);
    }
  }
}

/** The compiler has checked what a built-in bot sends. */
function actionOf(game: Game, player: BotPlayer, request: unknown): AnyAction {
  if (player.steering.builtInName !== undefined) return { playerId: player.id, ...(request as PlayerAction) };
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

/** Walks towards `to` on the player's own level, and returns the time that is left. An obstacle takes it all. */
function move(game: Game, player: BotPlayer, to: Position, timeLeftMs: number): number {
  const { pace } = game.prepared.scenario;
  const { position: from, sneaking } = playerIn(game, player);
  const metersPerSecond = sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond;
  const tilesPerMs = metersPerSecond / game.state.config.world.metersPerTile / 1000;
  const tiles = groundDistance(from, to);
  if (tiles === 0 || tilesPerMs === 0) return timeLeftMs;
  const neededMs = tiles / tilesPerMs;
  const { x, y } = neededMs <= timeLeftMs + NO_TIME_MS ? to : between(from, to, timeLeftMs / neededMs);
  perform(game, { type: "movePlayer", playerId: player.id, to: { x, y } });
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
