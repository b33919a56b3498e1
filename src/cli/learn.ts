import { existsSync } from "node:fs";
import type { Command } from "commander";
import { printable } from "../kernel/text.js";
import { learn, savePolicy } from "../sim/index.js";
import { DEFAULT_EPISODES } from "../sim/questions/learn.js";
import { asQuestion } from "./answer.js";
import { wholeNumber } from "./arguments.js";
import { remark, writeFile } from "./output.js";
import { scenarioCommand } from "./scenario.js";

export function addLearn(program: Command): void {
  const command = scenarioCommand(program, "learn", "make a bot for the game", "vault.yaml --save policy.json")
    .option("--episodes <n>", `the most runs to learn from (default: ${DEFAULT_EPISODES})`, wholeNumber(1))
    .option("--save <file>", 'also write the policy, for the bot "learned"');
  asQuestion<{ episodes?: number }>(
    command,
    async (scenario, options, { metric, episodes, save }) => {
      const result = await learn(scenario, { metric, episodes }, options);
      const finish = (): void => {
        if (save === undefined) return;
        const wouldReplace = result.interrupted && existsSync(save);
        const path = wouldReplace ? `${save}.partial` : save;
        writeFile(path, savePolicy(result.policy));
        if (wouldReplace) remark(printable(`Left ${save} as it was, since the learning was cut short.`));
      };
      return { result, finish };
    },
    "the runs that measure the bot, on other seeds (default: 400)",
  );
}
