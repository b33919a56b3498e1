import { statSync } from "node:fs";
import * as z from "zod";
import type { GameMap, Ruleset } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable, show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import type { ModuleBot } from "../bots/bot.js";
import { fileError } from "../system/files.js";
import { importFile, needsImport, requireModule } from "../system/installation.js";
import { scenarioFault, within } from "./faults.js";
import type { Metric } from "./metrics.js";
import { isTypeScript, typeScriptLoader } from "./typescript.js";

/** What a scenario's own module exports, by name or as its default. `ScenarioModule<typeof heist>` has that ruleset. */
export interface ScenarioModule<Of extends Ruleset | undefined = undefined> {
  /** The game that the runs play, in place of the stock one. */
  readonly ruleset?: Of extends Ruleset ? Of : Ruleset;
  readonly bots?: Readonly<Record<string, ModuleBot<Of>>>;
  readonly metrics?: Readonly<Record<string, Metric<Of>>>;
  /** For `map: { generate: NAME }`. `random` gives the run's seeded numbers, from 0 up to 1. */
  readonly maps?: Readonly<Record<string, (random: () => number) => GameMap>>;
}

const EXPORTS = ["ruleset", "bots", "metrics"] as const;

const callable = z.custom((value) => typeof value === "function", {
  error: (issue) => `got ${show(issue.input)}. Use a function.`,
});
export const rulesetSchema = z.custom<Ruleset>(
  (value) => isRecord(value) && typeof value.step === "function" && Array.isArray(value.actions),
  {
    error: (issue) => `got ${show(issue.input)}. Export what defineRuleset returns.`,
  },
);
const exportsSchema = z
  .object({
    ruleset: rulesetSchema.optional(),
    bots: z.record(z.string(), callable).optional(),
    metrics: z.record(z.string(), callable).optional(),
    // Checked only where a scenario names one, since a module may use this common word for something else.
    maps: z.unknown().optional(),
  })
  .superRefine((exported, context) => {
    if (EXPORTS.every((name) => exported[name] === undefined) && !isRecord(exported.maps)) {
      context.addIssue({
        code: "custom",
        message:
          'it has neither "bots" nor "metrics" nor "maps" nor a "ruleset". Export at least one, under that name.',
      });
    }
  });

const loaded = new Map<string, ScenarioModule>();

/** Loads a module ahead of `moduleOf`, whose `require` cannot wait for one that awaits. */
export async function preloadModule(path: unknown): Promise<void> {
  if (typeof path !== "string" || loaded.has(path)) return;
  expectFile(path);
  const exported = await importModule(path).catch((error) => {
    throw loadFailure(path, error);
  });
  loaded.set(path, checkExports(exported));
}

async function importModule(path: string): Promise<unknown> {
  return isTypeScript(path) ? typeScriptLoader(path).import(path) : importFile(path);
}

/** The ruleset, bots, metrics and maps behind a scenario's `module` field. */
export function moduleOf(field: unknown): ScenarioModule {
  if (field === undefined) return {};
  if (typeof field !== "string") return checkExports(field);
  if (!loaded.has(field)) loaded.set(field, checkExports(requireFile(field)));
  return loaded.get(field) as ScenarioModule;
}

function requireFile(path: string): unknown {
  expectFile(path);
  try {
    return isTypeScript(path) ? typeScriptLoader(path)(path) : requireModule(path);
  } catch (error) {
    throw loadFailure(path, error);
  }
}

function expectFile(path: string): void {
  try {
    statSync(path);
  } catch (error) {
    throw scenarioFault(["module"], fileError("invalidScenario", path, error).message);
  }
}

/** Keeps an error's first line, and the place that a compiler gives in the second. */
function loadFailure(path: string, error: unknown): Error {
  const reason = needsImport(error)
    ? "it is an ES module, which cannot be required here. Read the scenario with loadScenario, or import the file and give it as module."
    : String(error)
        .split(/\n(?! \S)/)[0]
        .replace(/\s*\n/, "");
  return scenarioFault(["module"], printable(`${path} failed to load: ${reason}`));
}

function checkExports(exported: unknown): ScenarioModule {
  const isDefault = isRecord(exported) && isRecord(exported.default) && !EXPORTS.some((name) => name in exported);
  return within(
    ["module"],
    () => check(exportsSchema, isDefault ? exported.default : exported, "module") as ScenarioModule,
  );
}
