import type { ActionType, ConfigInput, GameState, RulesetAction } from "../index.js";
import { isCustomType } from "../moves/player-actions.js";
import { diceFrom } from "./dice.js";
import { type Aim, aimAt, type Recipe } from "./recipe-parts.js";
import { RECIPES } from "./recipes.js";
import { hasCode, isOnFloorRefusal, type Play, type PlayOptions, play, type RulesetOrStock, STOCK } from "./ruleset.js";
import { walkAndTry, walkSomewhere } from "./walks.js";

/**
 * The random choices for one action, made before the game is known. An intent becomes a concrete action only when it is
 * played, so it still fits after the game or the other intents have been shrunk.
 */
export interface Intent {
  readonly type: RulesetAction["type"];
  readonly size: number;
  readonly diceSeed: number;
  /** Whether the action is kept even if the rules refuse it. */
  readonly allowsRefusal: boolean;
  readonly config?: ConfigInput;
}

export function* playIntents(game: GameState, intents: readonly Intent[], options: PlayOptions): Generator<Play> {
  let state = game;
  for (const intent of intents) {
    for (const played of playIntent(state, intent, options)) {
      yield played;
      if (played.failure) return;
      state = played.result.state;
    }
  }
}

const PROPOSALS_PER_INTENT = 4;

/** This is higher than `PROPOSALS_PER_INTENT`, because `choices` may list every lamp when only one is in reach. */
const CHOICES_PER_INTENT = 32;

/** No time passes and no item is used in the equipment phase, so there these types are often replaced. */
const WHILE_EQUIPPING: Partial<Record<string, ActionType>> = {
  advance: "startInvestigation",
  applyProtection: "selectLoadout",
};

/** With `actors: "all"`, this share of the actions that a client may send is sent as a client's. */
const CLIENTS_SHARE = 0.3;

/**
 * The share of `movePlayer` intents that become a whole walk to some place. Single moves would seldom get there,
 * because a client's moves are short and a ruleset's places may lie behind walls.
 */
const LONG_WALKS_SHARE = 0.2;

/** An intent this large repeats a once-per-turn action. Sizes shrink, so a minimal case has no needless repeat. */
const EARLY_REPEAT_SIZE = 50;

/**
 * Under a ruleset, these types are always sent as a client's. Sent by the host, they would bypass the ruleset's
 * `instead` for `movePlayer`, and so break rules that hold for real players.
 */
const ALWAYS_FROM_CLIENT: readonly string[] = ["walkPlayer", "openDoor"];

function playIntent(before: GameState, intent: Intent, options: PlayOptions): Play[] {
  const { type: intended, size, diceSeed, allowsRefusal, config } = intent;
  const { rules, actors, types } = options;
  const dice = diceFrom(diceSeed);
  const type = before.phase === "equipment" && dice.chance(0.5) ? (WHILE_EQUIPPING[intended] ?? intended) : intended;
  const aim = aimAt(before, dice, size, allowsRefusal);
  if (type === "movePlayer" && (actors === "players" || rules !== STOCK) && dice.chance(LONG_WALKS_SHARE)) {
    const walk = walkSomewhere(options, aim);
    if (walk.length > 0) return walk;
  }
  const isFromClient =
    actors === "players" || dice.chance(CLIENTS_SHARE) || (rules !== STOCK && ALWAYS_FROM_CLIENT.includes(type));
  const tryIn = (state: GameState): Play[] => {
    const proposals = isCustomType(type)
      ? choicesOf(type, { ...aim, state }, rules)
      : proposalsOf(type, () => aimAt(state, dice, size, allowsRefusal), config);
    return firstLegal(rules, state, isFromClient ? asClientActions(proposals, options) : proposals, allowsRefusal);
  };
  const here = tryIn(before);
  if (here.length > 0) return size < EARLY_REPEAT_SIZE ? here : withEarlyRepeat(rules, here[0]);
  if (!types.includes("movePlayer")) return [];
  if (isCustomType(type)) return walkAndTry(options, aim, tryIn);
  const { isUsefulWalk } = RECIPES[type];
  return isUsefulWalk ? walkAndTry(options, aim, tryIn, (move) => isUsefulWalk(move, before)) : [];
}

function* asClientActions(
  proposals: Iterable<RulesetAction>,
  { rules, actors }: PlayOptions,
): Generator<RulesetAction> {
  for (const action of proposals) {
    const sent = fromClient(rules, action);
    if (sent !== undefined) yield sent;
    else if (actors === "all" || !("playerId" in action)) yield action;
  }
}

/** Plays the first legal proposal, if any. The reducers decide what is legal, so the kit has no copy of the rules. */
function firstLegal(
  rules: RulesetOrStock,
  before: GameState,
  proposals: Iterable<RulesetAction>,
  allowsRefusal: boolean,
): Play[] {
  for (const action of proposals) {
    const played = playUnlessRejected(rules, before, action);
    const refusal = played?.result?.refusal;
    // A catch that sage stops is kept, because that refusal is a game rule worth testing and not a caller's mistake.
    if (played && (allowsRefusal || refusal === undefined || refusal.code === "blinded")) return [played];
  }
  return [];
}

function* proposalsOf(type: ActionType, nextAim: () => Aim, config: ConfigInput | undefined): Generator<RulesetAction> {
  const recipe: Recipe = RECIPES[type];
  for (let proposal = 0; proposal < PROPOSALS_PER_INTENT; proposal++) {
    const input = config ? { config } : recipe.propose(nextAim());
    if (input !== undefined) yield { type, ...input } as RulesetAction;
  }
}

function* choicesOf(type: string, { state, dice, player }: Aim, rules: RulesetOrStock): Generator<RulesetAction> {
  if (!state.players.some(({ id }) => id === player.id)) return;
  const choices = rules.choices(state, player.id).filter((choice) => choice.type === type);
  yield* dice.several(choices, CHOICES_PER_INTENT);
}

/** Returns `undefined` if the ruleset rejects a generated floor or generated knobs, which it is entitled to do. */
function playUnlessRejected(rules: RulesetOrStock, before: GameState, action: RulesetAction): Play | undefined {
  try {
    const played = play(rules, before, action);
    return action.type === "enterFloor" && isOnFloorRefusal(played.failure) ? undefined : played;
  } catch (error) {
    if (action.type === "setConfig" && action.config.custom && hasCode(error, "invalidConfig")) return undefined;
    throw error;
  }
}

/** The action as `parsePlayerAction` returns it, or `undefined` if a client may not send it or one of its fields. */
function fromClient(rules: RulesetOrStock, action: RulesetAction): RulesetAction | undefined {
  if (!("playerId" in action) || typeof action.playerId !== "string") return undefined;
  try {
    return rules.parsePlayerAction(action, action.playerId);
  } catch (error) {
    if (hasCode(error, "invalidInput")) return undefined;
    throw error;
  }
}

/** If the play used up a once-per-turn action, this adds a repeat, which the rules should refuse as too soon. */
function withEarlyRepeat(rules: RulesetOrStock, played: Play): Play[] {
  const { action, result } = played;
  if (result === undefined || result.refusal || !("paced" in action)) return [played];
  const player = result.state.players.find(({ id }) => id === action.playerId);
  return player?.pace?.spent?.includes(action.type) ? [played, play(rules, result.state, action)] : [played];
}
