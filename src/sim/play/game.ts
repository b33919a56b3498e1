import { type Action, type GameEvent, type GameState, type Player, type Step, step } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import type { PlayerOutcome } from "./metrics.js";
import { openRun, type Stage } from "./stage.js";

/** A player's part in a run. */
export interface Seat extends Mutable<PlayerOutcome> {
  readonly steering: Stage["bots"][number];
  readonly random: () => number;
  memory: unknown;
  lastAttackTurn: number;
}

type Mutable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

/** A run in progress. Only the runner holds one, and writes it freely. */
export interface Game {
  readonly stage: Stage;
  readonly seed: number | string;
  readonly seats: readonly Seat[];
  readonly events: GameEvent[];
  /** All that changed the state: enough for a replay. */
  readonly actions: Action[];
  state: GameState;
  /** Whose code runs now, for the message if it throws or hangs. */
  running: Seat | string | undefined;
}

export function startGame(stage: Stage, seed: number | string): Game {
  const { state, events, actions } = openRun(stage, seed);
  const seats = state.players.map(({ id }, index): Seat => {
    const roller = { random: openStream(state.seed, "bot", index) };
    const steering = stage.bots[index];
    return {
      id,
      bot: steering.name,
      fate: "alive",
      timeAliveMs: 0,
      timeInLightMs: 0,
      steering,
      random: () => rollFraction(roller),
      memory: undefined,
      lastAttackTurn: -1,
    };
  });
  return { stage, seed, seats, events: [...events], actions, state, running: undefined };
}

export function perform(game: Game, action: Action): Step {
  const result = step(game.state, action);
  if (result.refusal !== undefined) return result;
  game.state = result.state;
  game.actions.push(action);
  for (const event of result.events) game.events.push(event);
  return result;
}

/** For a seat whose player has not escaped. */
export function playerIn({ state }: Game, seat: Seat): Player {
  return state.players.find(({ id }) => id === seat.id) as Player;
}
