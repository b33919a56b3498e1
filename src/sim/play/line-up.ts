import type { Fault } from "../../index.js";
import { own } from "../../kernel/json.js";
import { show, suggest } from "../../kernel/text.js";
import { findFaults } from "../../kernel/validate.js";
import type { Bot, BotOptions } from "../bots/bot.js";
import { optionsSchemaOf } from "../bots/define.js";
import { scenarioError, scenarioFault } from "../scenario/faults.js";
import type { ScenarioModule } from "../scenario/module.js";
import { botOf, type Scenario } from "../scenario/scenario.js";
import { strayKeys } from "./stray-keys.js";

/** The bot that steers one player, with the player's settings that bear on the bot. */
export interface BotSetup {
  readonly name: string;
  readonly think: Bot;
  /** The options as the scenario wrote them. A bot from `defineBot` fills in its own defaults. */
  readonly options: BotOptions;
  readonly leaveAtMs?: number;
  readonly knowsMap?: boolean;
  readonly forbid: readonly string[];
  /** The bot's name without `BUILT_IN_PREFIX`, if it is a built-in bot. */
  readonly builtInName?: string;
}

/** A name with this prefix means the built-in bot, even if the module has a bot of the same name. */
export const BUILT_IN_PREFIX = "wardlight/";
const NO_OPTIONS: BotOptions = Object.freeze({});

const idle: Bot = (_, memory) => ({ actions: [], memory });

/** Finds each player's bot, and checks its options. */
export function lineUpOf(
  { players }: Scenario,
  { bots: ownBots = {} }: ScenarioModule,
  builtIns: Readonly<Record<string, Bot>>,
): BotSetup[] {
  return players.map((player, index) => {
    const path = ["players", index, "bot"];
    const { name, options = NO_OPTIONS } = botOf(player);
    const { leaveAtMs, knowsMap, forbid = [] } = player;
    if (player.bot === undefined) return { name, think: idle, options, leaveAtMs, forbid };
    const { think, builtInName } = botNamed(name, ownBots, builtIns);
    if (think === undefined) {
      const fix = suggest(name, Object.keys({ ...builtIns, ...ownBots }));
      throw scenarioFault(
        typeof player.bot === "string" ? path : [...path, "name"],
        `got ${show(name)}, which is not a bot. ${fix}`,
      );
    }
    const setup = { name, think, options, leaveAtMs, knowsMap, forbid, builtInName };
    const faults = optionFaults(setup);
    if (faults.length === 0) return setup;
    throw scenarioError(faults.map((fault) => ({ ...fault, path: [...path, "options", ...fault.path] })));
  });
}

function botNamed(
  name: string,
  ownBots: ScenarioModule["bots"],
  builtIns: Readonly<Record<string, Bot>>,
): Partial<Pick<BotSetup, "think" | "builtInName">> {
  const ownBot = own(ownBots ?? {}, name) as Bot | undefined;
  if (ownBot) return { think: ownBot };
  const builtInName = name.startsWith(BUILT_IN_PREFIX) ? name.slice(BUILT_IN_PREFIX.length) : name;
  return { think: own(builtIns, builtInName), builtInName };
}

/** Leaves out the options that the named bot does not have. It does not check the values of the others. */
export function optionsKnownTo(
  name: string,
  options: BotOptions,
  module: ScenarioModule,
  builtIns: Readonly<Record<string, Bot>>,
): BotOptions {
  const { think, builtInName } = botNamed(name, module.bots, builtIns);
  const schema = think && optionsSchemaOf(think);
  if (schema === undefined) return builtInName === undefined ? options : NO_OPTIONS;
  const strays = strayKeys(schema, options).flatMap(({ path }) => (path.length === 1 ? path : []));
  return Object.fromEntries(Object.entries(options).filter(([key]) => !strays.includes(key)));
}

/** The name under which a scenario finds a built-in bot. */
export function builtInName({ module }: { readonly module: ScenarioModule }, name: string): string {
  return own(module.bots ?? {}, name) === undefined ? name : BUILT_IN_PREFIX + name;
}

/** Throws if a player has no bot. Only the explorer can play without bots. */
export function expectBots({ players }: Scenario): void {
  const index = players.findIndex(({ bot }) => bot === undefined);
  if (index >= 0)
    throw scenarioFault(["players", index, "bot"], "there is none. Name one, or use explore, which needs none.");
}

/** Checks a bot's options. Without a schema, a user's bot takes any options and a built-in bot takes none. */
function optionFaults({ name, think, options, builtInName }: BotSetup): Fault[] {
  const schema = optionsSchemaOf(think);
  if (schema !== undefined) return [...strayKeys(schema, options), ...findFaults(schema, options)];
  const message = `the bot ${show(name)} takes no options. Remove it.`;
  return builtInName === undefined ? [] : Object.keys(options).map((key) => ({ path: [key], message }));
}
