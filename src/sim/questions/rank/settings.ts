import { configSchema } from "../../../index.js";
import { unlessItThrows } from "../../../kernel/errors.js";
import { isRecord, own } from "../../../kernel/json.js";
import { formsOf, type JsonSchema, partFor } from "../../../kernel/json-schema.js";
import { show, suggest } from "../../../kernel/text.js";
import { inputError } from "../../experiment/amounts.js";
import { keysOf, placeOf } from "../../loading/changes.js";
import type { Prepared } from "../../play/prepare.js";
import { botOf } from "../../scenario/scenario.js";
import { scenarioFileSchema } from "../../scenario/schema.js";
import { jsonSchemaOf, optionsJsonSchema } from "../bot-options.js";
import type { KnobValue } from "../grid.js";

/** A knob, a field of the scenario or a group of either, as the scenario has it. */
export interface Setting {
  readonly path: string;
  readonly value: unknown;
  /** The alternatives that the setting's schema allows. The list is empty if no schema describes it. */
  readonly forms: readonly JsonSchema[];
  /** The object that holds the setting, in which a `min` finds its `max`. */
  readonly holder: unknown;
  readonly root: JsonSchema;
}

/** Every knob of the game and its ruleset, or every setting under `path`. */
export function settingsOf(prepared: Prepared, path?: string): Setting[] {
  if (path !== undefined) return leavesOf(settingAt(prepared, path));
  // The lab itself sets the other knobs of the pace.
  const speeds = ["pace.walkMetersPerSecond", "pace.sneakMetersPerSecond"];
  const paths = Object.keys(prepared.config).flatMap((section) => (section === "pace" ? speeds : section));
  return paths.flatMap((each) => leavesOf(settingAt(prepared, each)));
}

/** The scenario's value at a path, or `null` if that is left to the rules, or is a list or a group. */
export function valueAt(prepared: Prepared, path: string): KnobValue {
  const setting = unlessItThrows(() => settingAt(prepared, path));
  return setting === undefined || typeof setting.value === "object" ? null : (setting.value as KnobValue);
}

function leavesOf(setting: Setting): Setting[] {
  const { value, path } = setting;
  return isRecord(value)
    ? Object.keys(value).flatMap((key) => leavesOf(childOf(setting, key, `${path}.${key}`)))
    : [setting];
}

function childOf({ value, forms, root }: Setting, key: string, path: string): Setting {
  const holder = value as Record<string, unknown>;
  return {
    path,
    value: own(holder, key),
    forms: forms.flatMap((form) => formsOf(root, partFor(form, key))),
    holder,
    root,
  };
}

function settingAt(prepared: Prepared, path: string): Setting {
  const keys = placeOf(keysOf(path), undefined);
  let { setting, rest } = startOf(prepared, keys, path);
  for (const key of rest.map((each) => (each === "*" ? "0" : each))) {
    const known = typeof setting.value === "object" && setting.value !== null ? Object.keys(setting.value) : [];
    setting = childOf({ ...setting, value: known.length > 0 ? setting.value : {} }, key, path);
    if (setting.value !== undefined) continue;
    const fix =
      setting.forms.length > 0 ? "Give it a value in the scenario, or map it to [from, to]." : suggest(key, known);
    throw inputError("rank", ["knobs", path], `the scenario has no ${show(key)} there. ${fix}`);
  }
  return setting;
}

/** The stock knobs, a ruleset's, a bot's options and the scenario's own fields each have a schema of their own. */
function startOf(
  { scenario, config, module, bots }: Prepared,
  keys: readonly string[],
  path: string,
): { setting: Setting; rest: readonly string[] } {
  const start = (root: JsonSchema, value: unknown, depth: number): ReturnType<typeof startOf> => ({
    setting: { path, value, forms: formsOf(root, root), holder: undefined, root },
    rest: keys.slice(depth),
  });
  if (keys[0] === "config") {
    return keys[1] === "custom" && module.ruleset
      ? start(jsonSchemaOf(module.ruleset.knobsSchema), config.custom, 2)
      : start(jsonSchemaOf(configSchema), config, 1);
  }
  const { walkMetersPerSecond, sneakMetersPerSecond } = config.pace;
  const pace = { ...scenario.pace, walkMetersPerSecond, sneakMetersPerSecond };
  const player = keys[1] === "*" ? 0 : Number(keys[1]);
  if (keys[0] !== "players" || keys[2] !== "bot" || keys[3] !== "options" || !(player in bots))
    return start(jsonSchemaOf(scenarioFileSchema), { ...scenario, pace }, 0);
  const root = optionsJsonSchema(bots[player]) ?? {};
  const defaults = Object.entries(root.properties ?? {}).map(([name, part]) => [name, (part as JsonSchema).default]);
  return start(root, { ...Object.fromEntries(defaults), ...botOf(scenario.players[player]).options }, 4);
}
