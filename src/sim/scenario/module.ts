import { statSync } from "node:fs";
import * as z from "zod";
import type { GameMap, Ruleset } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable, show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import type { ModuleBot } from "../bots/bot.js";
import { fileError } from "../system/files.js";
import { needsImport } from "../system/installation.js";
import { scenarioFault, within } from "./faults.js";
import type { Metric } from "./metrics.js";
import { importModule, requireModuleAt } from "./module-files.js";

/**
 * What a scenario's module exports, by name or as its default export. `ScenarioModule<typeof heist>` types the bots and
 * metrics for that ruleset.
 */
export interface ScenarioModule<Of extends Ruleset | undefined = undefined> {
  /** The game that the runs play, in place of the stock one. */
  readonly ruleset?: Of extends Ruleset ? Of : Ruleset;
  readonly bots?: Readonly<Record<string, ModuleBot<Of>>>;
  readonly metrics?: Readonly<Record<string, Metric<Of>>>;
  /** Map generators, for `map: { generate: NAME }`. `random` gives the run's seeded numbers, from 0 up to 1. */
  readonly maps?: Readonly<Record<string, (random: () => number) => GameMap>>;
}

const EXPORTS = ["ruleset", "bots", "metrics", "maps"] as const;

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
    maps: z.record(z.string(), callable).optional(),
  })
  .superRefine((exported, context) => {
    if (EXPORTS.every((name) => exported[name] === undefined)) {
      context.addIssue({
        code: "custom",
        message:
          'it has neither "bots" nor "metrics" nor "maps" nor a "ruleset". Export at least one, under that name.',
      });
    }
  });

const loaded = new Map<string, ScenarioModule>();

/** Loads a module for a later `moduleOf`, which is synchronous and so cannot load a module with a top-level `await`. */
export async function preloadModule(path: unknown): Promise<void> {
  if (typeof path !== "string" || loaded.has(path)) return;
  expectFile(path);
  const exported = await importModule(path).catch((error) => {
    throw loadFailure(path, error);
  });
  loaded.set(path, checkExports(exported));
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
    return requireModuleAt(path);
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

/** Keeps the error's first line, and replaces the `data:` URL of compiled code, which holds all of that code. */
function loadFailure(path: string, error: unknown): Error {
  const reason = needsImport(error)
    ? "it is an ES module, which cannot be required here. Read the scenario with loadScenario, or import the file and give it as module."
    : String(error)
        .split("\n")[0]
        .replace(/data:text\/javascript[^\s"']*/g, () => path);
  return scenarioFault(["module"], printable(`${path} failed to load: ${reason}`));
}

function checkExports(exported: unknown): ScenarioModule {
  const isDefault = isRecord(exported) && isRecord(exported.default) && !EXPORTS.some((name) => name in exported);
  return within(
    ["module"],
    () => check(exportsSchema, isDefault ? exported.default : exported, "module") as ScenarioModule,
  );
}
