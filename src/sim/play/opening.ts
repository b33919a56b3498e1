import type { Config, GameMap, GameSetup, Step } from "../../index.js";
import { scenarioFault, within } from "../scenario/faults.js";
import { checkedMap } from "../scenario/map.js";
import type { ScenarioModule } from "../scenario/module.js";
import { type AnyAction, isStock, type Rules } from "../scenario/rules.js";
import { playedConfig, type Scenario } from "../scenario/scenario.js";
import { callWithin } from "../system/watchdog.js";
import { type Drawn, drawsOf } from "./draws.js";
import { markersNamed } from "./places.js";
import { spawnsOf } from "./spawns.js";

/** The state in which a run begins, and what led to it. */
export interface Opening extends Step, Drawn {
  readonly setup: GameSetup;
  readonly actions: AnyAction[];
  /** The ids of the scenario's players, in its order. A ruleset may have added other players to the state. */
  readonly playerIds: readonly string[];
}

/** A scenario with its module loaded and its config parsed, which is all that is needed to open a run. */
export interface ResolvedScenario {
  readonly scenario: Scenario;
  readonly module: ScenarioModule;
  readonly rules: Rules;
  readonly config: Config;
}

/** Whether a ruleset or a map generator takes part in opening a run, which may then hang or fail for some seeds. */
export function opensWithUsersCode({ rules, scenario }: ResolvedScenario): boolean {
  return !isStock(rules) || scenario.mapChoices?.some(({ generate }) => generate !== undefined) === true;
}

/** Opens a run on this map, and draws no other. Returns `undefined` if the user's code took longer than `timeoutMs`. */
export function openOn(resolved: ResolvedScenario, map: GameMap, timeoutMs: number): Opening | undefined {
  const fixed = { ...resolved, scenario: { ...resolved.scenario, map, mapChoices: undefined } };
  if (!opensWithUsersCode(fixed)) return openRun(fixed, 0);
  const opening = callWithin(timeoutMs, () => openRun(fixed, 0));
  if (opening === undefined) workingCopies.delete(map);
  return opening;
}

/** Draws what varies, creates the game, and spawns everything that the scenario places. */
export function openRun({ scenario, module, rules, config }: ResolvedScenario, seed: number | string): Opening {
  const drawn = drawsOf(scenario, module, String(seed));
  const setup = setupOf(scenario, drawn.map, seed);
  const created = within([], () => rules.createGame({ ...setup, config, map: workingCopyOf(drawn.map) }));
  const players = created.players.slice(0, scenario.players.length);
  if (players.length < scenario.players.length || players.some(({ alive }) => !alive)) {
    throw scenarioFault(["players"], "the ruleset removes or kills one as the game is created. Let all of them start.");
  }
  const spawns = spawnsOf(scenario, created, drawn.draws);
  const actions = spawns.map(({ action }) => action);
  const { state, events, refusal } = within([], () => rules.run(created, actions));
  if (refusal === undefined) return { ...drawn, setup, state, events, actions, playerIds: players.map(({ id }) => id) };
  const { index = 0, message, code } = refusal;
  const { path } = spawns[index];
  if (code === "idTaken") throw scenarioFault([...path, "id"], `${message} Choose another.`);
  throw code.startsWith("noSuch")
    ? scenarioFault([...path, "holder"], message)
    : scenarioFault([...path, "position"], `${message} Choose a free tile of floor.`);
}

function setupOf(scenario: Scenario, map: GameMap, seed: number | string): GameSetup {
  const { depth, data } = scenario;
  const players = scenario.players.map(({ bot, forbid, knowsMap, leaveAtMs, marker, ...player }, index) =>
    marker === undefined ? player : { ...player, position: markersNamed(map, marker, ["players", index])[0].position },
  );
  return { map, depth, config: playedConfig(scenario), players, ...(data && { data }), seed };
}

// The core keeps its caches with the map, and a timeout can stop it halfway through writing one. So runs are played on
// a working copy of the scenario's map, which is thrown away with its caches after a timeout.

const workingCopies = new WeakMap<GameMap, GameMap>();

function workingCopyOf(map: GameMap): GameMap {
  const copy = workingCopies.get(map) ?? checkedMap({ ...map });
  workingCopies.set(map, copy);
  return copy;
}

export function discardWorkingCopies({ map, mapChoices = [] }: Scenario): void {
  for (const each of [map, ...mapChoices.map((choice) => choice.map)]) workingCopies.delete(each);
}
