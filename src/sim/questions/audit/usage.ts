import type { GameState } from "../../../index.js";
import { unlessItThrows } from "../../../kernel/errors.js";
import { runSeed } from "../../batches/batch.js";
import type { Candidate } from "../../experiment/candidate.js";
import { discardWorkingCopies, openRun } from "../../play/opening.js";
import { play } from "../../play/play.js";
import type { Prepared } from "../../play/prepare.js";
import type { AnyAction } from "../../scenario/rules.js";
import { stepWithin } from "../../system/watchdog.js";

// A value of a pick that changes no run may be useless, or the bots may never have tried it. To tell which, a run's
// actions are replayed in a twin game that lacks the value. If the twin refuses one of them, the bot did use the value.
// If instead the twin refuses an action that the bot could have taken and never did, the value went unused.

/** A play that has a value, and the same play without it. */
interface Twins {
  readonly holding: Candidate;
  readonly lacking: Candidate;
}

type States = readonly [holding: GameState, lacking: GameState];

const RUNS_REPLAYED = 10;
/** The players' possible actions are tried at this many moments of a run, and at a bounded number of places in each. */
const MOMENTS_TRIED = 4;
const MOST_PLACES_TRIED = 16;
const MOST_CHOICES_TRIED = 32;

/**
 * Finds the type of an action that the value allows and that no play took. Returns `undefined` if there is none, or if
 * a play used the value in some other way.
 */
export function unusedAction(name: string, plays: readonly Twins[], timeoutMs: number): string | undefined {
  let unused: string | undefined;
  for (const twins of plays) {
    const { holding } = twins;
    const done = new Set(holding.observations?.flat());
    if (done.has(name)) return undefined;
    for (let index = 0; index < RUNS_REPLAYED; index++) {
      const seed = runSeed(holding.seed, index);
      const { actions } = play(holding.prepared, seed, { timeoutMs });
      const isUnused = holdsInTime(twins, timeoutMs, () => {
        const states = replayInBoth(twins, seed, actions);
        for (const { type } of actions) done.add(type);
        if (states && index === 0) unused ??= firstUntried(name, twins, states, done);
        return states !== undefined;
      });
      if (!isUnused) return undefined;
    }
    // The first play is the best one. If the value allows no action there, it is passive or does nothing.
    if (unused === undefined) return undefined;
  }
  return unused;
}

/** Runs a test that calls the ruleset, under the timeout. A test that hangs counts as false. */
function holdsInTime({ lacking }: Twins, timeoutMs: number, test: () => boolean): boolean {
  let holds = false;
  const takeStep = (): boolean => {
    holds = test();
    return false;
  };
  if (!stepWithin(timeoutMs, takeStep)) discardWorkingCopies(lacking.prepared.scenario);
  return holds;
}

/**
 * Replays the actions in both games, and returns their states at a few moments. Returns `undefined` if either game
 * refuses an action.
 */
function replayInBoth({ holding, lacking }: Twins, seed: string, actions: readonly AnyAction[]): States[] | undefined {
  const [one, other] = [openRun(holding.prepared, seed), openRun(lacking.prepared, seed)];
  const rest = actions.slice(one.actions.length);
  const stride = Math.ceil(rest.length / MOMENTS_TRIED);
  let states: States = [one.state, other.state];
  const moments: States[] = [];
  for (const [index, action] of rest.entries()) {
    if (index % stride === 0) moments.push(states);
    const [next, twin] = [after(holding.prepared, states[0], action), after(lacking.prepared, states[1], action)];
    if (next === undefined || twin === undefined) return undefined;
    states = [next, twin];
  }
  return moments;
}

function firstUntried(
  name: string,
  twins: Twins,
  moments: readonly States[],
  done: ReadonlySet<string>,
): string | undefined {
  const [holding, lacking] = [twins.holding.prepared, twins.lacking.prepared];
  const isUntried = (action: AnyAction): boolean => !done.has(action.type) || Object.values(action).includes(name);
  for (const [state, twin] of moments) {
    for (const { id: playerId, position } of state.players.filter(({ alive }) => alive)) {
      // An action may work only at a marker that no bot goes to.
      const markers = state.map?.markers.slice(0, MOST_PLACES_TRIED) ?? [];
      for (const to of [position, ...markers.map((marker) => marker.position)]) {
        const walk = { type: "movePlayer", playerId, to } as const;
        const [there, twinThere] = [after(holding, state, walk) ?? state, after(lacking, twin, walk) ?? twin];
        const allowed = choicesIn(holding, there, playerId).find(
          (action) => isUntried(action) && after(holding, there, action) && !after(lacking, twinThere, action),
        );
        if (allowed) return allowed.type;
      }
    }
  }
  return undefined;
}

function choicesIn({ game, rules }: Prepared, state: GameState, playerId: string): AnyAction[] {
  const own = rules.ownActions.flatMap(({ type, hasChoices }) =>
    hasChoices
      ? (unlessItThrows(() => rules.choices(state, playerId, type)) ?? []).slice(0, MOST_CHOICES_TRIED)
      : { type },
  );
  return [...game.uses, ...own].map((action) => ({ ...action, playerId }));
}

/**
 * The state after an action, or `undefined` if it is refused. An error counts as a refusal: real play may never reach
 * these states, so the ruleset is not at fault.
 */
function after({ rules }: Prepared, state: GameState, action: AnyAction): GameState | undefined {
  const step = unlessItThrows(() => rules.step(state, action));
  return step?.refusal ? undefined : step?.state;
}
