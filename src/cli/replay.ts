import { basename, resolve } from "node:path";
import type { Command } from "commander";
import { loadReplay, WardlightError } from "../index.js";
import { printable, show } from "../kernel/text.js";
import { moduleOf, preloadModule } from "../sim/scenario/module.js";
import { type Rules, rulesOf } from "../sim/scenario/rules.js";
import { readText } from "../sim/system/files.js";
import { verifiedReplayPage } from "../sim/watch/watch.js";
import { formatClock } from "../sim/words/format.js";
import { expectAllWritable, inputsOfModule } from "./destination.js";
import { print, writeFile } from "./output.js";

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("play a replay again, and check that every state is as it was recorded")
    .argument("<replay>", 'a file from "wardlight run --replay" or saveReplay')
    .option("--module <file>", "the module that exports the ruleset that it was recorded under")
    .option("--watch <file>", "also write an HTML page that plays it back")
    .addHelpText("after", "\nExample:\n  wardlight replay worst.json --module lab.ts")
    .action(async (file: string, { module, watch }: { readonly module?: string; readonly watch?: string }) => {
      const text = readText(file, "invalidReplay");
      const path = module === undefined ? undefined : resolve(module);
      await preloadModule(path);
      const read = inputsOfModule(path, [watch], "a file that the module reads");
      expectAllWritable([watch], [{ path: file, kind: "the replay itself" }, ...read]);
      const rules = rulesOf(moduleOf(path).ruleset);
      try {
        const verdict = verify(text, rules);
        if (!verdict.ok) throw new WardlightError("invalidReplay", printable(verdict.message));
        const states = loadReplay(text).hashEvery === undefined ? "Every state" : "Every state that has a hash";
        print(printable(`${file}: verified. ${states} is as recorded, up to ${formatClock(verdict.state.timeMs)}.`));
      } catch (error) {
        if (!(error instanceof WardlightError)) throw error;
        throw new WardlightError(error.code, `${printable(file)}: ${error.message.replace(/^loadReplay: /, "")}`);
      }
      if (watch !== undefined) writeFile(watch, verifiedReplayPage(rules, text, basename(file)));
    });
}

/**
 * Checks the ruleset's name first, because the core's own message advises a function call, and here the fix is a flag.
 */
function verify(text: string, rules: Rules): ReturnType<Rules["verifyReplay"]> {
  const { ruleset } = loadReplay(text);
  if (ruleset?.name === rules.name) return rules.verifyReplay(text);
  const recorded = ruleset === undefined ? "no ruleset" : `the ruleset ${show(ruleset.name)}`;
  const given = rules.name === undefined ? "" : `, and the module has ${show(rules.name)}`;
  const fix =
    ruleset === undefined ? "Leave out --module." : 'Give --module FILE, a file that exports it as "ruleset".';
  throw new WardlightError("rulesetRequired", `it was recorded under ${recorded}${given}. ${fix}`);
}
