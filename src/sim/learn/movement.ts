import { sameTile, tileOf } from "../../grid/position.js";
import type { CustomAction, GameState, Position } from "../../index.js";
import { distinctBy } from "../../moves/things.js";
import { STEPS } from "../bots/atlas.js";
import type { Run } from "../play/run.js";
import { inputOf, MOST_CHOICES, positionIn } from "../policy/options.js";
import { MOST_MOVES, type PolicyMove } from "../policy/policy.js";
import { kindOf } from "./vocabulary.js";

// Many rulesets refuse a plain walk, and move the player by actions of their own. To find out how, the learner tries
// every choice in some states of its first runs, and sees where each leaves the player.

export interface Movement {
  mayWalk: boolean;
  /** For each guess at a move, by its JSON, how often it was right. */
  readonly votes: Map<string, number>;
  /** How often a choice was accepted, by the JSON of its verb and input. */
  readonly trials: Map<string, number>;
}

const MOST_GUESSES = 4096;
/** Short enough for any pace to allow it. */
const PROBE_TILES = 1 / 64;

export function tryMoves(movement: Movement, { state, prepared: { rules } }: Run): void {
  const player = state.players.find(({ alive }) => alive);
  if (player === undefined) return;
  const { id: playerId, position } = player;
  movement.mayWalk ||= STEPS.some(([dx, dy]) => {
    const to = { x: position.x + dx * PROBE_TILES, y: position.y + dy * PROBE_TILES };
    return rules.step(state, { type: "movePlayer", playerId, to, paced: true }).refusal === undefined;
  });
  const view = rules.viewFor(state, playerId);
  const positionOf = (after: GameState): Position | undefined =>
    after.players.find(({ id }) => id === playerId)?.position;
  const count = (counts: Map<string, number>, move: PolicyMove): void => {
    const key = JSON.stringify(move);
    if (counts.has(key) || counts.size < MOST_GUESSES) counts.set(key, (counts.get(key) ?? 0) + 1);
  };
  const choices: CustomAction[] = rules.ownActions.flatMap(({ type }) =>
    rules.choices(state, playerId, type).slice(0, MOST_CHOICES),
  );
  for (const choice of choices) {
    const step = rules.step(state, choice);
    const after = step.refusal === undefined ? positionOf(step.state) : undefined;
    if (after === undefined) continue;
    const [from, to, named] = [tileOf(position), tileOf(after), positionIn(choice)];
    const [exact, general] = [inputOf(choice), kindOf(inputOf(choice), { view })].map((input) => ({
      do: choice.type,
      input,
    }));
    count(movement.trials, exact);
    if (named) count(movement.trials, general);
    if (sameTile(from, to)) continue;
    if (named && sameTile(named, to)) count(movement.votes, general);
    count(movement.votes, { ...exact, by: { x: to.x - from.x, y: to.y - from.y } });
    count(movement.votes, { ...exact, to });
  }
}

/** For each choice, the guess that was right most often, if that was at least half of the time. */
export function movesOf({ votes, trials }: Movement): PolicyMove[] {
  const choiceOf = (move: PolicyMove): string => JSON.stringify({ do: move.do, input: move.input });
  const guesses = [...votes]
    .map(([key, count]) => ({ move: JSON.parse(key) as PolicyMove, count }))
    .filter(({ move, count }) => 2 * count >= (trials.get(choiceOf(move)) ?? 0))
    .sort((a, b) => b.count - a.count)
    .map(({ move }) => move);
  const general = guesses.filter(({ by, to }) => (by ?? to) === undefined);
  const exact = guesses.filter((move) => general.every((other) => other.do !== move.do));
  return distinctBy([...general, ...exact], choiceOf).slice(0, MOST_MOVES);
}
