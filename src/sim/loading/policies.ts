import { resolve } from "node:path";
import { WardlightError } from "../../index.js";
import { own } from "../../kernel/json.js";
import { show, suggest } from "../../kernel/text.js";
import { isCustomType } from "../../moves/player-actions.js";
import { BUILT_IN_PREFIX } from "../play/line-up.js";
import { LEARNED } from "../policy/bot.js";
import { readPolicy } from "../policy/format.js";
import type { Policy } from "../policy/policy.js";
import { scenarioFault } from "../scenario/faults.js";
import type { ScenarioModule } from "../scenario/module.js";
import { type Rules, rulesOf } from "../scenario/rules.js";
import { botOf, type ScenarioPlayer } from "../scenario/scenario.js";
import { readText } from "../system/files.js";

/** The players, with each learned bot's policy checked and in place of its file's name, so that it can reach a worker. */
export function withPolicies(
  players: readonly ScenarioPlayer[],
  module: ScenarioModule,
  directory: string,
): ScenarioPlayer[] {
  return players.map((player, index) => {
    if (!playsPolicy(player, module)) return player;
    const { name, options = {} } = botOf(player);
    try {
      const policy = policyFor(rulesOf(module.ruleset), options.policy, directory);
      return { ...player, bot: { name, options: { ...options, policy } } };
    } catch (error) {
      if (!(error instanceof WardlightError)) throw error;
      throw scenarioFault(["players", index, "bot", "options", "policy"], error.message.replace(/^policy: /, ""));
    }
  });
}

/** A module's own bot of that name comes first. */
function playsPolicy(player: ScenarioPlayer, { bots = {} }: ScenarioModule): boolean {
  const { name } = botOf(player);
  return name === BUILT_IN_PREFIX + LEARNED || (name === LEARNED && own(bots, name) === undefined);
}

function policyFor({ name, actionTypes }: Rules, given: unknown, directory: string): Policy {
  const fault = (message: string): Error => new WardlightError("invalidInput", message);
  if (given === undefined) throw fault('there is none. Name the file that "wardlight learn --save FILE" wrote.');
  const path = typeof given === "string" ? resolve(directory, given.replaceAll("\\", "/")) : undefined;
  const policy = path ? readPolicy(readText(path, "invalidInput"), show(given)) : readPolicy(given, "policy");
  const game = (ruleset: string | null | undefined): string =>
    ruleset ? `the ruleset ${show(ruleset)}` : "the stock game";
  if (policy.ruleset !== (name ?? null))
    throw fault(`it was learned for ${game(policy.ruleset)}, and this scenario plays ${game(name)}. Learn another.`);
  const lost = policy.rules.find((rule) => isCustomType(rule.do) && !actionTypes.includes(rule.do));
  if (lost) throw fault(`it uses ${show(lost.do)}, which no player can send. ${suggest(lost.do, actionTypes)}`);
  return policy;
}
