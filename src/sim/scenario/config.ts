import { type ConfigInput, type Fault, WardlightError } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { show } from "../../kernel/text.js";
import { unknownKey } from "../../kernel/validate.js";
import type { Rules } from "./rules.js";
import type { Scenario } from "./scenario.js";

/** The config of a scenario's games. Bots are always paced, and each thought's time is all that they have in hand. */
export function playedConfig({ config, pace: { thinkMs, ...speeds } }: Scenario): ConfigInput {
  return { ...config, pace: { ...config.pace, ...speeds, enabled: true, burstMs: thinkMs } };
}

/** What the rules object to in a scenario's `config`. */
export function configFaults(rules: Rules, config: unknown): Fault[] {
  try {
    rules.parseConfig(config);
    return [];
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    return error.faults.map(({ path, message }) => ({
      path: ["config", ...path],
      message: (path.length === 1 && isRecord(config) && strayKey(rules, config, String(path[0]))) || message,
    }));
  }
}

/** The core's fix for a key at the top of a config knows neither of modules nor of a ruleset's knobs. */
function strayKey(rules: Rules, config: Record<string, unknown>, key: string): string | undefined {
  const usual = rules.parseConfig();
  if (Object.hasOwn(usual, key)) return undefined;
  if (key === "custom") return 'these are the knobs of a ruleset. Export one as "ruleset" from the scenario\'s module.';
  if (Object.hasOwn(usual.custom ?? {}, key)) return `this knob is the ruleset's. Write ${show(`custom.${key}`)}.`;
  return unknownKey(key, config[key], Object.keys(usual));
}
