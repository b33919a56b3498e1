import type { Fault } from "../../index.js";
import { own } from "../../kernel/json.js";
import { show, suggest } from "../../kernel/text.js";
import { findFaults } from "../../kernel/validate.js";
import type { Bot, BotOptions } from "../bots/bot.js";
import { BUILT_IN_BOTS, BUILT_IN_PREFIX, NOVICES } from "../bots/built-in.js";
import { optionsSchemaOf } from "../bots/define.js";
import { scenarioError, scenarioFault } from "../scenario/faults.js";
import type { ScenarioModule } from "../scenario/module.js";
import { botOf, type Scenario } from "../scenario/scenario.js";
import { strayKeys } from "./stray-keys.js";

/** The bot of one player. */
export interface Steering {
  readonly name: string;
  readonly think: Bot;
  /** As the scenario has them: a bot from `defineBot` fills in its own defaults. */
  readonly options: BotOptions;
  readonly leaveAtMs?: number;
  /** Its name among the built-in bots, if it is one of them. */
  readonly builtInName?: string;
}

const NO_OPTIONS: BotOptions = Object.freeze({});

/** Finds each player's bot, and checks its options. */
export function lineUpOf({ players }: Scenario, { bots: ownBots = {} }: ScenarioModule): Steering[] {
  return players.map((player, index) => {
    const path = ["players", index, "bot"];
    const { name, options = NO_OPTIONS } = botOf(player);
    const ownBot = own(ownBots, name) as Bot | undefined;
    const builtInName = ownBot
      ? undefined
      : name.startsWith(BUILT_IN_PREFIX)
        ? name.slice(BUILT_IN_PREFIX.length)
        : name;
    const think = ownBot ?? own(BUILT_IN_BOTS, builtInName ?? name);
    if (think === undefined) {
      const fix = suggest(name, Object.keys({ ...BUILT_IN_BOTS, ...ownBots }));
      throw scenarioFault(
        typeof player.bot === "string" ? path : [...path, "name"],
        `got ${show(name)}, which is not a bot. ${fix}`,
      );
    }
    const steering = { name, think, options, leaveAtMs: player.leaveAtMs, builtInName };
    const faults = optionFaults(steering);
    if (faults.length === 0) return steering;
    throw scenarioError(faults.map((fault) => ({ ...fault, path: [...path, "options", ...fault.path] })));
  });
}

export function isNovice({ builtInName }: Steering): boolean {
  return builtInName !== undefined && Object.hasOwn(NOVICES, builtInName);
}

/** A plain function of the user's takes whatever it is given. */
function optionFaults(steering: Steering): Fault[] {
  const { name, think, options } = steering;
  if (isNovice(steering)) {
    return Object.keys(options).map((key) => ({
      path: [key],
      message: `the bot ${show(name)} takes no options. Remove it.`,
    }));
  }
  const schema = optionsSchemaOf(think);
  return schema === undefined ? [] : [...strayKeys(schema, options), ...findFaults(schema, options)];
}
