import type { GameSetup, Step } from "../../index.js";
import { scenarioFault, within } from "../scenario/faults.js";
import type { AnyAction, Rules } from "../scenario/rules.js";
import type { Scenario } from "../scenario/scenario.js";
import { spawnGroupsOf, spawnsOf } from "./spawns.js";
import { stepWithin, withoutExit } from "../system/watchdog.js";
import { workingCopyOf } from "./working-map.js";

/** The state in which a run begins, and the spawns that led to it. */
export interface Opening extends Step {
  readonly actions: AnyAction[];
  /** Of the scenario's players, in its order. A ruleset may have added others. */
  readonly playerIds: readonly string[];
}

/** What all openings of a scenario are made from. */
export interface Beginning {
  readonly scenario: Scenario;
  readonly rules: Rules;
  readonly setup: Omit<GameSetup, "seed">;
}

/** Gives nothing if a ruleset took longer than `timeoutMs`. The stock game cannot hang, and is not timed. */
export function openRun(beginning: Beginning, seed: number | string, timeoutMs: number): Opening | undefined {
  if (beginning.rules.name === undefined) return open(beginning, seed);
  let opening: Opening | undefined;
  const takeStep = (): boolean => {
    opening = open(beginning, seed);
    return false;
  };
  return withoutExit(() => stepWithin(timeoutMs, takeStep)) ? opening : undefined;
}

function open({ scenario, rules, setup }: Beginning, seed: number | string): Opening {
  const created = within([], () => rules.createGame({ ...setup, map: workingCopyOf(scenario.map), seed }));
  const players = created.players.slice(0, scenario.players.length);
  if (players.length < scenario.players.length || players.some(({ alive }) => !alive)) {
    throw scenarioFault(["players"], "the ruleset removes or kills one as the game is created. Let all of them start.");
  }
  const spawns = spawnsOf(spawnGroupsOf(scenario, created), created);
  const actions = spawns.map(({ action }) => action);
  const { state, events, refusal } = within([], () => rules.run(created, actions));
  if (refusal === undefined) return { state, events, actions, playerIds: players.map(({ id }) => id) };
  const { index = 0, message, code } = refusal;
  const { path } = spawns[index].group;
  throw code === "idTaken"
    ? scenarioFault([...path, "id"], `${message} Choose another.`)
    : scenarioFault([...path, "position"], `${message} Choose a free tile of floor.`);
}
