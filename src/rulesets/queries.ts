import { type Action, copyAction, wrongType } from "../game/action.js";
import { type PlayerView, viewFor } from "../game/view.js";
import type { ViewOptions } from "../game/vision.js";
import { copyOf } from "../kernel/copy.js";
import { copyJson, recordSchema } from "../kernel/data.js";
import { show } from "../kernel/text.js";
import { check, faultsError } from "../kernel/validate.js";
import { expectPlayable, type GameState } from "../model/state.js";
import { requirePlayer } from "../world/ids.js";
import { blameErrorsOn, expectNoPromise, wrongAnswer } from "./answers.js";
import type { Hook } from "./checked-definition.js";
import type { CompiledRuleset } from "./session.js";

// The functions of a ruleset that only read.

export function viewUnder(
  rules: CompiledRuleset,
  state: GameState,
  playerId?: string,
  options?: ViewOptions,
): PlayerView {
  expectPlayable(state, "viewFor", rules);
  const stock = viewFor(state, playerId, options);
  const { view } = rules.definition;
  if (view === undefined) return stock;
  return blameErrorsOn(rules.name, "view", state.timeMs, () => {
    const custom = callQuery(view, state, stock);
    if (custom === undefined) return stock;
    const { value, fault } = copyJson(custom, { frozen: false });
    if (fault) throw faultsError("invalidInput", "its result", [fault]);
    return { ...stock, custom: value };
  });
}

export function choicesUnder(rules: CompiledRuleset, state: GameState, chooser?: string, type?: string): Action[] {
  expectPlayable(state, "choices", rules);
  const { id: playerId, alive } = state.players[requirePlayer(state, chooser, "choices")];
  if (type !== undefined && !rules.actions.has(type))
    throw wrongType({ type }, [...rules.actions.keys()].map(String), "choices");
  return Object.entries(rules.definition.actions).flatMap(([key, { choices, byPlayers }]) => {
    if (type !== undefined && type !== `${rules.name}/${key}`) return [];
    if (choices === undefined || (byPlayers && !alive)) return [];
    return blameErrorsOn(rules.name, `actions.${key}.choices`, state.timeMs, () => {
      const inputs = callQuery(choices, state, playerId);
      if (!Array.isArray(inputs)) throw wrongAnswer(`it returned ${show(inputs)}. Return a list of inputs.`);
      return inputs.map((input, index) => {
        const place = `choice ${index}`;
        const action = { ...check(recordSchema, input, place), type: `${rules.name}/${key}` };
        return copyOf(copyAction(byPlayers ? { ...action, playerId } : action, place, rules));
      });
    });
  });
}

function callQuery(hook: Hook, given: GameState, subject: unknown): unknown {
  const state = given.carryMs === 0 ? given : { ...given, carryMs: 0 };
  const answer = hook({ state, data: state.data, knobs: state.config.custom }, subject);
  expectNoPromise(answer);
  return answer;
}
