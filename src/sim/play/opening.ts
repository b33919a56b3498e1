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
  /** Of the scenario's players, in its order. A ruleset may have added others. */
  readonly playerIds: readonly string[];
}

/** What all openings of a scenario are made from. */
export interface Beginning {
  readonly scenario: Scenario;
  readonly module: ScenarioModule;
  readonly rules: Rules;
  readonly config: Config;
}

/** Whether a ruleset or a generator has a hand in it. Then it may hang, and may fail for some seeds only. */
export function opensWithUsersCode({ rules, scenario }: Beginning): boolean {
  return !isStock(rules) || scenario.mapChoices?.some(({ generate }) => generate !== undefined) === true;
}

/** Opens a run on this map, whatever it would draw. It gives nothing if the user's code took longer than `timeoutMs`. */
export function openOn(beginning: Beginning, map: GameMap, timeoutMs: number): Opening | undefined {
  const fixed = { ...beginning, scenario: { ...beginning.scenario, map, mapChoices: undefined } };
  if (!opensWithUsersCode(fixed)) return openRun(fixed, 0);
  const opening = callWithin(timeoutMs, () => openRun(fixed, 0));
  if (opening === undefined) workingCopies.delete(map);
  return opening;
}

export function openRun({ scenario, module, rules, config }: Beginning, seed: number | string): Opening {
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

// The core keeps its caches with the map, and a timeout can stop it halfway through writing one. So runs are played
// on a copy of the scenario's map, which can be thrown away with all that is cached for it.

const workingCopies = new WeakMap<GameMap, GameMap>();

function workingCopyOf(map: GameMap): GameMap {
  const copy = workingCopies.get(map) ?? checkedMap({ ...map });
  workingCopies.set(map, copy);
  return copy;
}

export function discardWorkingCopies({ map, mapChoices = [] }: Scenario): void {
  for (const each of [map, ...mapChoices.map((choice) => choice.map)]) workingCopies.delete(each);
}
