import type { Config, GameEvent, GameMap } from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import { exitsOf } from "../bots/atlas.js";
import { scenarioFault } from "../scenario/faults.js";
import type { BuiltInMetric, Metric } from "../scenario/metrics.js";
import { moduleOf } from "../scenario/module.js";
import { isRulesetFailure, isStock } from "../scenario/rules.js";
import { kindsOf, playedConfig, type Scenario } from "../scenario/scenario.js";
import { endingTest } from "./endings.js";
import type { Game, GameScenario, SampleOpening } from "./game.js";
import { lineUpOf } from "./line-up.js";
import { openOn, type ResolvedScenario } from "./opening.js";

const SAMPLE_TIMEOUT_MS = 2000;

/** A scenario with everything that is worked out once and shared by its runs. */
export interface Prepared extends GameScenario {
  readonly game: Game;
  /** In the same order as the `values` of a played run. */
  readonly metrics: readonly NamedMetric[];
  readonly isEnding: (event: GameEvent) => boolean;
}

export type NamedMetric = { readonly name: string } & (
  | { readonly builtIn: BuiltInMetric }
  | { readonly builtIn?: undefined; readonly measure: Metric }
);

export function prepareScenario(scenario: Scenario, game: Game): Prepared {
  const module = moduleOf(scenario.module);
  const { rules } = game;
  const resolved = { scenario, module, rules, config: rules.parseConfig(playedConfig(scenario)) };
  const bots = lineUpOf(scenario, module, { ...game.bots, ...game.botsFor(resolved.config) });
  expectKinds(scenario, resolved.config);
  expectLightIds(scenario);
  expectForbidden(resolved);
  const isEnding = endingTest(scenario, rules);
  const maps = scenario.mapChoices?.map(({ map }) => map) ?? [scenario.map];
  for (const map of maps) game.expectPlayable(resolved, map);
  const sampleOpenings = maps.flatMap((map) => sampleOpeningOn(resolved, map) ?? []);
  return { ...resolved, game, bots, metrics: metricsOf(resolved, game), isEnding, sampleOpenings };
}

export function metricNames({ metrics }: Prepared): string[] {
  return metrics.map(({ name }) => name);
}

/** The metric that a question is about, unless it says otherwise. */
export function leadingMetric(prepared: Prepared): string {
  return metricNames(prepared).includes("won") ? "won" : "survived";
}

/** Whether runs end on an event, but no metric says which of the endings is a win. */
export function isGoalInDoubt(prepared: Prepared): boolean {
  return leadingMetric(prepared) !== "won" && [prepared.scenario.end.onEvent ?? []].flat().length > 0;
}

/** The metric that says whether the players did what the game asks of them. Doing nothing should not meet it. */
export function goalMetric(prepared: Prepared): string {
  const { rules, sampleOpenings } = prepared;
  if (leadingMetric(prepared) === "won") return "won";
  if (isGoalInDoubt(prepared)) {
    const fix = 'Export a metric "won" from the module, or name the metric to judge by.';
    throw scenarioFault(["end", "onEvent"], `nothing says which of its endings is a win. ${fix}`);
  }
  const hasExit = sampleOpenings.some(({ map }) => exitsOf(map).length > 0);
  return hasExit || !isStock(rules) ? "escaped" : "survived";
}

function metricsOf(resolved: ResolvedScenario, game: Game): NamedMetric[] {
  const ownMetrics = resolved.module.metrics ?? {};
  const builtIns = game.metricsOf(resolved);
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
      for (const [subIndex, kind] of kindsOf(entry).entries()) {
        if (Object.hasOwn(config[list], kind)) continue;
        const path = [list, index, "kind", ...(typeof entry.kind === "string" ? [] : ["oneOf", subIndex])];
        throw scenarioFault(
          path,
          `got ${show(kind)}, which is not a kind. ${suggest(kind, Object.keys(config[list]))}`,
        );
      }
    }
  }
}

function expectForbidden({ scenario, rules: { actionTypes } }: ResolvedScenario): void {
  for (const [index, { forbid = [] }] of scenario.players.entries()) {
    const subIndex = forbid.findIndex((type) => !actionTypes.includes(type));
    if (subIndex < 0) continue;
    const meant = actionTypes.find((type) => type.endsWith(`/${forbid[subIndex]}`));
    const fix = meant ? `Write ${show(meant)}.` : suggest(forbid[subIndex], actionTypes);
    throw scenarioFault(
      ["players", index, "forbid", subIndex],
      `got ${show(forbid[subIndex])}, which no player can send. ${fix}`,
    );
  }
}

/** Refuses two lights with one id, since `setLight` would silently replace the first. */
function expectLightIds({ lights = [] }: Scenario): void {
  const ids = new Set<string | undefined>();
  for (const [index, { id }] of lights.entries()) {
    if (id !== undefined && ids.has(id))
      throw scenarioFault(["lights", index, "id"], `${show(id)} is used twice. Choose another.`);
    ids.add(id);
  }
}

/**
 * Opens one run, so that a mistake that would spoil every run is reported when the scenario loads. A ruleset that
 * throws or hangs is left for the real runs to report, since they have the user's seeds and timeout.
 */
function sampleOpeningOn(resolved: ResolvedScenario, map: GameMap): SampleOpening | undefined {
  try {
    const state = openOn(resolved, map, SAMPLE_TIMEOUT_MS)?.state;
    return (
      state && {
        map,
        starts: state.players.map(({ position }) => position),
        monsters: state.monsters.map(({ kind, position }) => ({ kind, position })),
        entities: state.entities.map(({ kind, position }) => ({ kind, position })),
      }
    );
  } catch (error) {
    if (!isRulesetFailure(error)) throw error;
    return undefined;
  }
}
