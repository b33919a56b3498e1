import type { Config, GameEvent } from "../../index.js";
import { own } from "../../kernel/json.js";
import { show, suggest } from "../../kernel/text.js";
import type { Bot } from "../bots/bot.js";
import { BUILT_IN_BOTS } from "../bots/built-in.js";
import { scenarioFault } from "../scenario/faults.js";
import type { Metric } from "../scenario/metrics.js";
import { moduleOf } from "../scenario/module.js";
import { isRulesetFailure, rulesOf } from "../scenario/rules.js";
import type { Scenario } from "../scenario/scenario.js";
import { endingTest } from "./endings.js";
import { type Beginning, openRun } from "./opening.js";
import { markersNamed } from "./places.js";
import { entriesOf } from "./spawns.js";
import { discardWorkingCopy } from "./working-map.js";

const REHEARSAL_MS = 2000;

/** What is worked out once for a scenario, and shared by all its runs. */
export interface Prepared extends Beginning {
  /** One for each player. */
  readonly bots: readonly { readonly name: string; readonly think: Bot; readonly isBuiltIn: boolean }[];
  readonly ownMetrics: readonly (readonly [name: string, measure: Metric])[];
  readonly isEnding: (event: GameEvent) => boolean;
}

export function prepareScenario(scenario: Scenario): Prepared {
  const { map, depth, data } = scenario;
  const { ruleset, bots: ownBots = {}, metrics = {} } = moduleOf(scenario.module);
  const rules = rulesOf(ruleset);
  const bots = scenario.players.map((player, index) => {
    const ownBot = own(ownBots, player.bot);
    const think = ownBot ?? own(BUILT_IN_BOTS, player.bot)?.(player);
    if (think !== undefined) return { name: player.bot, think: think as Bot, isBuiltIn: ownBot === undefined };
    const names = Object.keys({ ...BUILT_IN_BOTS, ...ownBots });
    throw scenarioFault(
      ["players", index, "bot"],
      `got ${show(player.bot)}, which is not a bot. ${suggest(player.bot, names)}`,
    );
  });
  const players = scenario.players.map(({ bot, leaveAtMs, marker, ...player }, index) =>
    marker === undefined ? player : { ...player, position: markersNamed(map, marker, ["players", index])[0] },
  );
  const config = rules.parseConfig(scenario.config);
  expectKinds(scenario, config);
  const prepared = {
    scenario,
    rules,
    setup: { map, depth, config, players, ...(data && { data }) },
    bots,
    ownMetrics: Object.entries(metrics),
    isEnding: endingTest(scenario, rules),
  };
  rehearse(prepared);
  return prepared;
}

function expectKinds(scenario: Scenario, config: Config): void {
  for (const { path, entry } of entriesOf(scenario)) {
    const kinds = config[path[0]];
    if (Object.hasOwn(kinds, entry.kind)) continue;
    throw scenarioFault(
      [...path, "kind"],
      `got ${show(entry.kind)}, which is not a kind. ${suggest(entry.kind, Object.keys(kinds))}`,
    );
  }
}

/**
 * Opens one run, so that whatever would spoil them all is a fault of the scenario. A ruleset that throws or hangs is
 * left for the runs to report, since they have the user's seeds and timeout.
 */
function rehearse(prepared: Prepared): void {
  try {
    if (openRun(prepared, 0, REHEARSAL_MS) === undefined) discardWorkingCopy(prepared.scenario.map);
  } catch (error) {
    if (!isRulesetFailure(error)) throw error;
  }
}
