import { openStream, rollBetween } from "../../../kernel/random.js";
import { validVariant } from "../../experiment/experiment.js";
import type { Changes } from "../../loading/changes.js";
import { BUILT_IN_PREFIX } from "../../play/line-up.js";
import type { Prepared } from "../../play/prepare.js";
import { everyPlayer } from "../../scenario/scenario.js";
import { type BotOption, botOptionsOf, changesOfOptions, combinationsOf, countCombinations } from "../bot-options.js";

/** A bot with its options. */
export interface Strategy {
  readonly botName: string;
  readonly replacesBot: boolean;
  /** The options that differ from the bot's current ones, in words. */
  readonly tactics: readonly string[];
  readonly changes: Changes;
}

const STEPS_OF_A_RANGE = 3;
const MOST_TACTICS = 24;

/** The scenario's own bots. Returns `undefined` if a player has no bot. */
export function ownStrategy({ bots, scenario }: Prepared): Strategy | undefined {
  if (scenario.players.some(({ bot }) => bot === undefined)) return undefined;
  return {
    botName: [...new Set(bots.map(({ name }) => name))].join(" and "),
    replacesBot: false,
    tactics: [],
    changes: {},
  };
}

/** Gives every player the same bot: the module's bot of that name, or else the built-in one. */
export function strategyOf({ scenario }: Prepared, name: string, options?: Changes): Strategy {
  const changes = { [`${everyPlayer(scenario)}.bot`]: options ? { name, options } : name };
  return { botName: name.replace(BUILT_IN_PREFIX, ""), replacesBot: true, tactics: [], changes };
}

/**
 * Returns the strategy, followed by its versions with other options. The list is empty if the bot has an option without
 * a default.
 */
export function withTactics(base: Prepared, strategy: Strategy): Strategy[] {
  const variant = validVariant(base, strategy.changes);
  if (variant === undefined) return [];
  const options = botOptionsOf(variant.prepared, STEPS_OF_A_RANGE);
  return someCombinationsOf(options).map((values): Strategy => {
    const changed = [...options.keys()].filter((index) => values[index] !== options[index].values[0]);
    if (changed.length === 0) return strategy;
    const changes = changesOfOptions(
      changed.map((index) => options[index]),
      changed.map((index) => values[index]),
    );
    return {
      ...strategy,
      tactics: [...new Set(changed.map((index) => `${options[index].name} ${String(values[index])}`))],
      changes: { ...strategy.changes, ...changes },
    };
  });
}

/**
 * Returns all combinations if there are few. Otherwise it returns the current values, each single change, and then a
 * random sample.
 */
function someCombinationsOf(tactics: readonly BotOption[]): unknown[][] {
  if (countCombinations(tactics) <= MOST_TACTICS) return combinationsOf(tactics);
  const current = tactics.map(({ values }) => values[0]);
  const single = tactics.flatMap(({ values }, index) => values.slice(1).map((value) => current.with(index, value)));
  const roller = { random: openStream("audit", "tactics", 0) };
  const drawn = Array.from({ length: MOST_TACTICS }, () =>
    tactics.map(({ values }) => values[rollBetween(roller, 0, values.length - 1)]),
  );
  const distinct = new Map([current, ...single, ...drawn].map((values) => [JSON.stringify(values), values]));
  return [...distinct.values()].slice(0, 2 * MOST_TACTICS);
}
