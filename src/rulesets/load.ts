import { loadGame } from "../game/save.js";
import { readPart } from "../game/versions.js";
import type { Data } from "../kernel/data.js";
import { WardlightError } from "../kernel/errors.js";
import { cloneJson, deepFreeze, isRecord } from "../kernel/json.js";
import { show } from "../kernel/text.js";
import { overlay } from "../model/merge-config.js";
import { type GameState, otherRuleset, type RulesetStamp } from "../model/state.js";
import { blameErrorsOn, expectNoPromise, wrongAnswer } from "./answers.js";
import type { CheckedDefinition } from "./checked-definition.js";
import type { Configs } from "./config.js";
import { parseStrictly, valueOrThrow } from "./user-schemas.js";

/** The plain `loadGame`, and then what only the ruleset can judge: its name, version, knobs and data. */
export function loadGameOf(
  textOrObject: unknown,
  from: "save" | "replay",
  definition: CheckedDefinition,
  configs: Configs,
): GameState {
  const { name, version } = definition;
  const stored = loadGame(textOrObject);
  const { ruleset } = stored;
  if (ruleset?.name !== name) throw otherRuleset(`loadGame of ${show(name)}`, "save", ruleset, "invalidSave");
  const canMigrate = ruleset.version < version && definition.migrate !== undefined;
  const state =
    ruleset.version === version || (from === "replay" && !canMigrate) ? stored : migrated(stored, ruleset, definition);
  const data = blameErrorsOn(name, "data", undefined, () => parseStrictly(definition.data, state.data));
  const config = readPart({ reader: "loadGame", code: "invalidSave" }, ["config"], () =>
    configs.amendConfig(state.config, {}),
  );
  return {
    ...state,
    config,
    // What was stored keeps the order of its keys, which a user's function can see.
    data: deepFreeze(overlay(state.data, valueOrThrow(data, "invalidSave", "loadGame", "data")) as Data),
    // It keeps the defaults that it was saved with, so that its hash stays the same.
    ruleset: { ...ruleset, version, defaults: configs.completeDefaults(ruleset.defaults) },
  };
}

function migrated(stored: GameState, ruleset: RulesetStamp, { name, version, migrate }: CheckedDefinition): GameState {
  if (ruleset.version > version || migrate === undefined) {
    const fix = ruleset.version > version ? "Update the game." : "Give the ruleset a migrate function.";
    const message = `this save is of version ${ruleset.version} of ${show(name)}, and the rules are of version ${version}`;
    throw new WardlightError("invalidSave", `loadGame: ${message}. ${fix}`);
  }
  return blameErrorsOn(name, "migrate", stored.timeMs, () => {
    // A copy, which the function may change in place.
    const answer = migrate(cloneJson(stored), ruleset.version);
    expectNoPromise(answer);
    if (!isRecord(answer)) throw wrongAnswer(`it returned ${show(answer)}. Return the whole state.`);
    return loadGame({ ...answer, ruleset });
  });
}
