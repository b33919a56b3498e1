import type { Config, GameEvent, GameMap, Position } from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import { playedConfig } from "../scenario/config.js";
import { scenarioFault } from "../scenario/faults.js";
import { type BuiltInMetric, builtInMetrics, type Metric } from "../scenario/metrics.js";
import { moduleOf } from "../scenario/module.js";
import { isRulesetFailure, rulesOf } from "../scenario/rules.js";
import { kindsOf, type Scenario } from "../scenario/scenario.js";
import { endingTest } from "./endings.js";
import { lineUpOf, type Steering } from "./line-up.js";
import { type Beginning, openOn } from "./opening.js";
import { roomNamed } from "./places.js";

const REHEARSAL_MS = 2000;

/** A scenario with all that is worked out once, and shared by its runs. */
export interface Prepared extends Beginning {
  /** One for each player. */
  readonly bots: readonly Steering[];
  /** In the order of a run's values. */
  readonly metrics: readonly NamedMetric[];
  readonly isEnding: (event: GameEvent) => boolean;
  /** One for each map that a run may draw, unless a ruleset failed to open it. */
  readonly rehearsals: readonly Rehearsal[];
}

export type NamedMetric = { readonly name: string } & (
  | { readonly builtIn: BuiltInMetric }
  | { readonly builtIn?: undefined; readonly measure: Metric }
);

/** How one run began. */
export interface Rehearsal {
  readonly map: GameMap;
  readonly starts: readonly Position[];
  readonly entities: readonly { readonly kind: string; readonly position: Position }[];
}

export function prepareScenario(scenario: Scenario): Prepared {
  const module = moduleOf(scenario.module);
  const rules = rulesOf(module.ruleset);
  const bots = lineUpOf(scenario, module);
  const beginning = { scenario, module, rules, config: rules.parseConfig(playedConfig(scenario)) };
  expectKinds(scenario, beginning.config);
  expectLightIds(scenario);
  const isEnding = endingTest(scenario, rules);
  const maps = scenario.mapChoices?.map(({ map }) => map) ?? [scenario.map];
  // A ruleset may lead to floors with other rooms.
  if (rules.name === undefined) for (const map of maps) expectRooms(scenario, map);
  const rehearsals = maps.flatMap((map) => rehearse(beginning, map) ?? []);
  return { ...beginning, bots, metrics: metricsOf(beginning), isEnding, rehearsals };
}

export function metricNames({ metrics }: Prepared): string[] {
  return metrics.map(({ name }) => name);
}

/** The metric that a question is about, unless it says otherwise. */
export function leadingMetric({ objective }: Scenario): string {
  return objective === undefined ? "survived" : "won";
}

function metricsOf({ scenario, module: { metrics: ownMetrics = {} } }: Beginning): NamedMetric[] {
  const builtIns = builtInMetrics(scenario.objective !== undefined);
  const taken = Object.keys(ownMetrics).find((name) => Object.hasOwn(builtIns, name));
  if (taken !== undefined)
    throw scenarioFault(["module", "metrics", taken], "a built-in metric has this name. Choose another.");
  return [
    ...Object.entries(builtIns).map(([name, builtIn]) => ({ name, builtIn })),
    ...Object.entries(ownMetrics).map(([name, measure]) => ({ name, measure })),
  ];
}

function expectKinds(scenario: Scenario, config: Config): void {
  for (const list of ["monsters", "entities"] as const) {
    for (const [index, entry] of scenario[list].entries()) {
      for (const [place, kind] of kindsOf(entry).entries()) {
        if (Object.hasOwn(config[list], kind)) continue;
        const path = [list, index, "kind", ...(typeof entry.kind === "string" ? [] : ["oneOf", place])];
        throw scenarioFault(
          path,
          `got ${show(kind)}, which is not a kind. ${suggest(kind, Object.keys(config[list]))}`,
        );
      }
    }
  }
}

/** `setLight` would replace the first without a word. */
function expectLightIds({ lights = [] }: Scenario): void {
  const ids = new Set<string | undefined>();
  for (const [index, { id }] of lights.entries()) {
    if (id !== undefined && ids.has(id))
      throw scenarioFault(["lights", index, "id"], `${show(id)} is used twice. Choose another.`);
    ids.add(id);
  }
}

function expectRooms({ objective = [] }: Scenario, map: GameMap): void {
  for (const [index, each] of [objective].flat().entries()) {
    if ("room" in each) roomNamed(map, each.room, each === objective ? ["objective"] : ["objective", index]);
  }
}

/**
 * Opens one run, so that whatever would spoil them all is a fault of the scenario. A ruleset that throws or hangs is
 * left for the runs to report, since they have the user's seeds and timeout.
 */
function rehearse(beginning: Beginning, map: GameMap): Rehearsal | undefined {
  try {
    const state = openOn(beginning, map, REHEARSAL_MS)?.state;
    return (
      state && {
        map,
        starts: state.players.map(({ position }) => position),
        entities: state.entities.map(({ kind, position }) => ({ kind, position })),
      }
    );
  } catch (error) {
    if (!isRulesetFailure(error)) throw error;
    return undefined;
  }
}
