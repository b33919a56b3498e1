import { statSync } from "node:fs";
import * as z from "zod";
import { isRecord } from "../../kernel/json.js";
import { printable, show } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import type { AnyBot } from "../bots/bot.js";
import { fileError } from "../files.js";
import { importFile, needsImport, requireModule } from "../installation.js";
import { BUILT_IN_METRICS, type Metric } from "../play/metrics.js";
import { scenarioFault, within } from "./faults.js";

/** What a scenario's own module exports, by name or as its default. */
export interface ScenarioModule {
  readonly bots?: Readonly<Record<string, AnyBot>>;
  readonly metrics?: Readonly<Record<string, Metric>>;
}

const callable = z.custom((value) => typeof value === "function", {
  error: (issue) => `got ${show(issue.input)}. Use a function.`,
});
const exportsSchema = z
  .object({ bots: z.record(z.string(), callable).optional(), metrics: z.record(z.string(), callable).optional() })
  .superRefine(({ bots, metrics }, context) => {
    if (bots === undefined && metrics === undefined) {
      context.addIssue({
        code: "custom",
        message: 'it has neither "bots" nor "metrics". Export one, as an object of functions.',
      });
    }
    for (const name of Object.keys(metrics ?? {}).filter((name) => Object.hasOwn(BUILT_IN_METRICS, name))) {
      context.addIssue({
        code: "custom",
        path: ["metrics", name],
        message: "a built-in metric has this name. Choose another.",
      });
    }
  });

const loaded = new Map<string, ScenarioModule>();

/** Loads a module ahead of `moduleOf`, whose `require` cannot wait for one that awaits. */
export async function preloadModule(path: unknown): Promise<void> {
  if (typeof path !== "string" || loaded.has(path)) return;
  expectFile(path);
  const exported = await importFile(path).catch((error) => {
    throw loadFailure(path, error);
  });
  loaded.set(path, checkExports(exported));
}

/** The bots and metrics behind a scenario's `module` field. */
export function moduleOf(field: unknown): ScenarioModule {
  if (field === undefined) return {};
  if (typeof field !== "string") return checkExports(field);
  if (!loaded.has(field)) loaded.set(field, checkExports(requireFile(field)));
  return loaded.get(field) as ScenarioModule;
}

function requireFile(path: string): unknown {
  expectFile(path);
  try {
    return requireModule(path);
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

function loadFailure(path: string, error: unknown): Error {
  const reason = needsImport(error)
    ? "it is an ES module, which cannot be required here. Read the scenario with loadScenario, or import the file and give it as module."
    : String(error).split("\n")[0];
  return scenarioFault(["module"], printable(`${path} failed to load: ${reason}`));
}

function checkExports(exported: unknown): ScenarioModule {
  const isDefault = isRecord(exported) && isRecord(exported.default) && !("bots" in exported || "metrics" in exported);
  return within(
    ["module"],
    () => check(exportsSchema, isDefault ? exported.default : exported, "module") as ScenarioModule,
  );
}
