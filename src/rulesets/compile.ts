import type { PlayerRef } from "../actions/inputs.js";
import type { OwnAction } from "../game/ruleset-runtime.js";
import type { Data } from "../kernel/data.js";
import { limits } from "../kernel/limits.js";
import { openStream } from "../kernel/random.js";
import { nameSchema } from "../kernel/scalars.js";
import { check, keysOf } from "../kernel/validate.js";
import { isRefusal, type Refusal } from "../model/step.js";
import { type Draft, NOTES } from "../world/draft.js";
import { findLivingPlayer } from "../world/ids.js";
import { blameErrorsOn } from "./answers.js";
import type { CheckedDefinition, CheckedOwnAction } from "./checked-definition.js";
import { configsOf } from "./config.js";
import { loadGameOf } from "./load.js";
import { type CompiledRuleset, RulesetSession } from "./session.js";
import { dataCheckOf, parseStrictly, valueOrThrow } from "./user-schemas.js";

/** A definition in the form that the game's functions take. */
export function compile(definition: CheckedDefinition): CompiledRuleset {
  const { name, version } = definition;
  const configs = configsOf(definition);
  const actions = Object.entries(definition.actions);
  const rules: CompiledRuleset = {
    name,
    version,
    definition,
    hasReactions: Object.values(definition.on).some(Boolean),
    checkData: dataCheckOf(definition.data),
    actions: new Map(actions.map(([key, action]) => [`${name}/${key}`, compileAction(name, `actions.${key}`, action)])),
    parseConfig: configs.parseConfig,
    parseConfigOver: configs.parseConfigOver,
    amendConfig: configs.amendConfig,
    loadGame: (textOrObject, from) => loadGameOf(textOrObject, from, definition, configs),
    fieldsOfNewState(seed, given = {}) {
      const data = blameErrorsOn(name, "data", undefined, () => parseStrictly(definition.data, given));
      return {
        data: valueOrThrow(data, "invalidInput", "createGame", "data"),
        ruleset: { name, version, random: openStream(seed, "ruleset", 0), defaults: configs.defaults },
      };
    },
    openSession: (draft) => new RulesetSession(rules, draft),
  };
  return rules;
}

function compileAction(
  ruleset: string,
  source: string,
  { input: schema, byPlayers, oncePerTurn = false, apply }: CheckedOwnAction,
): OwnAction {
  const attempt = (draft: Draft, input: object): Refusal | undefined =>
    (draft[NOTES].hooks as RulesetSession).attempt(`${source}.apply`, apply, input);
  const parse = (input: Data, subject: string, mostValues?: number): Data =>
    valueOrThrow(
      blameErrorsOn(ruleset, `${source}.input`, undefined, () => parseStrictly(schema, input, mostValues)),
      "invalidInput",
      subject,
    );
  if (!byPlayers) return { clientKeys: undefined, oncePerTurn, check: parse, apply: attempt };
  return {
    clientKeys: keysOf(schema),
    oncePerTurn,
    check: ({ playerId, ...input }, subject) => ({
      ...(playerId !== undefined && { playerId: check(nameSchema, playerId, `${subject}: playerId`) }),
      ...parse(input, subject, limits.playerActionValues),
    }),
    apply(draft, input: PlayerRef) {
      const index = findLivingPlayer(draft, input.playerId);
      return isRefusal(index) ? index : attempt(draft, { ...input, playerId: draft.players[index].id });
    },
  };
}
