import type { GameState } from "../../../index.js";
import { unlessItThrows } from "../../../kernel/errors.js";
import { runSeed } from "../../batches/batch.js";
import type { Candidate } from "../../experiment/candidate.js";
import { discardWorkingCopies, openRun } from "../../play/opening.js";
import { play } from "../../play/play.js";
import type { Prepared } from "../../play/prepare.js";
import type { AnyAction } from "../../scenario/rules.js";
import { stepWithin, withoutExit } from "../../system/watchdog.js";

// A thing that changes no run may be useless, or the bots may never have thought of using it. To tell which, a run's
// actions are done again in a twin game that lacks the thing. If the twin refuses one of them, the bot did use it.
// If instead the twin refuses an action that the bot could have done and never did, the thing went unused.

/** A play that has a thing, and the same play without it. */
export interface Twins {
  readonly holding: Candidate;
  readonly lacking: Candidate;
}

type States = readonly [holding: GameState, lacking: GameState];

const RUNS_REPLAYED = 10;
/** The moments of a run, and the places at each of them, at which the players' choices are tried. */
const MOMENTS_TRIED = 4;
const MOST_PLACES_TRIED = 16;
const MOST_CHOICES_TRIED = 32;

/** The type of an action that the thing allows and that none of the plays did, if none of them used it otherwise. */
export function unusedAction(name: string, plays: readonly Twins[], timeoutMs: number): string | undefined {
  let unused: string | undefined;
  for (const twins of plays) {
    const { holding } = twins;
    const done = new Set(holding.facts?.flat());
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
    // The first play is the best. If the thing allows nothing there, it works by itself or not at all.
    if (unused === undefined) return undefined;
  }
  return unused;
}

/** Whether the thing changes a view, and yet no run's outcome: a lamp or a map that the bot never looks at. */
export function onlyShowsMore(name: string, twins: Twins, timeoutMs: number): boolean {
  const { holding, lacking } = twins;
  if (holding.values.some((value, index) => value !== (lacking.values[index] ?? value))) return false;
  const seed = runSeed(holding.seed, 0);
  const { actions } = play(holding.prepared, seed, { timeoutMs });
  // A view may list the picks themselves.
  const withoutName = (_: string, value: unknown): unknown =>
    Array.isArray(value) ? value.filter((entry) => entry !== name) : value;
  const viewsOf = (state: GameState): string =>
    JSON.stringify(
      state.players.map(({ id }) => ({ ...holding.prepared.rules.viewFor(state, id), self: undefined })),
      withoutName,
    );
  const differs = ([state, twin]: States): boolean => viewsOf(state) !== viewsOf(twin);
  return holdsInTime(twins, timeoutMs, () => replayInBoth(twins, seed, actions)?.some(differs) ?? false);
}

/** Runs a test that calls the ruleset. It is false if that hangs. */
function holdsInTime({ lacking }: Twins, timeoutMs: number, test: () => boolean): boolean {
  let holds = false;
  const takeStep = (): boolean => {
    holds = test();
    return false;
  };
  if (!withoutExit(() => stepWithin(timeoutMs, takeStep))) discardWorkingCopies(lacking.prepared.scenario);
  return holds;
}

/** The states of both games along a run, or nothing if the one that lacks the thing cannot follow. */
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

/** Nothing if the action is refused. These states were not reached by play, so a ruleset that fails in one is not at fault. */
function after({ rules }: Prepared, state: GameState, action: AnyAction): GameState | undefined {
  const step = unlessItThrows(() => rules.step(state, action));
  return step?.refusal ? undefined : step?.state;
}
