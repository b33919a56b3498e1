import type { ActionType, ConfigInput, GameState, RulesetAction } from "../index.js";
import { isCustomType } from "../moves/player-actions.js";
import { type Aim, aimAt } from "./aim.js";
import { asSent, withHastyRepeat } from "./clients.js";
import { diceFrom } from "./dice.js";
import { errand, stroll } from "./errands.js";
import { type Play, type PlayOptions, play } from "./play.js";
import { RECIPES, type Recipe } from "./recipes.js";
import { hasCode, isRefusedFloor, type Rules, STOCK } from "./rules.js";

/** An action before it meets a game. Intents shrink apart from each other and from the game, and then still fit it. */
export interface Intent {
  readonly type: RulesetAction["type"];
  readonly size: number;
  readonly diceSeed: number;
  /** It is played even if the rules refuse it. */
  readonly careless: boolean;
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

/** More, since `choices` may list every lamp of the map when only one is in reach. */
const CHOICES_PER_INTENT = 32;

/** What must come first in the equipment phase, where time stands still and no item is used. */
const WHILE_EQUIPPING: Partial<Record<string, ActionType>> = {
  advance: "startInvestigation",
  applyProtection: "selectLoadout",
};

/** With `actors: "all"`, so many of the actions that a client may send come from one. */
const CLIENTS_SHARE = 0.3;

/** A client's single move is short, and a ruleset's places may lie behind walls, so this many tries walk all the way. */
const LONG_WALKS_SHARE = 0.2;

/** From this size up, a client sends twice what a turn allows once. Sizes shrink, so a smallest case has no such repeat. */
const HASTY_SIZE = 50;

/** A ruleset's guard on `movePlayer` stops these only from a client. The host's would break rules that hold for players. */
const ROUND_A_GUARD: readonly string[] = ["walkPlayer", "openDoor"];

function playIntent(before: GameState, intent: Intent, options: PlayOptions): Play[] {
  const { type: meant, size, diceSeed, careless, config } = intent;
  const { rules, actors, types } = options;
  const dice = diceFrom(diceSeed);
  const type = before.phase === "equipment" && dice.chance(0.5) ? (WHILE_EQUIPPING[meant] ?? meant) : meant;
  const aim = aimAt(before, dice, size, careless);
  if (type === "movePlayer" && (actors === "players" || rules !== STOCK) && dice.chance(LONG_WALKS_SHARE)) {
    const walk = stroll(options, aim);
    if (walk.length > 0) return walk;
  }
  const isSent =
    actors === "players" || dice.chance(CLIENTS_SHARE) || (rules !== STOCK && ROUND_A_GUARD.includes(type));
  const tryIn = (state: GameState): Play[] => {
    const proposals = isCustomType(type)
      ? choicesOf(type, { ...aim, state }, rules)
      : proposalsOf(type, () => aimAt(state, dice, size, careless), config);
    return firstLegal(rules, state, isSent ? fromClients(proposals, options) : proposals, careless);
  };
  const here = tryIn(before);
  if (here.length > 0) return size < HASTY_SIZE ? here : withHastyRepeat(rules, here[0]);
  if (!types.includes("movePlayer")) return [];
  if (isCustomType(type)) return errand(options, aim, tryIn);
  const { leadsThere } = RECIPES[type];
  return leadsThere ? errand(options, aim, tryIn, (move) => leadsThere(move, before)) : [];
}

function* fromClients(proposals: Iterable<RulesetAction>, { rules, actors }: PlayOptions): Generator<RulesetAction> {
  for (const action of proposals) {
    const sent = asSent(rules, action);
    if (sent !== undefined) yield sent;
    else if (actors === "all" || !("playerId" in action)) yield action;
  }
}

/** One play or none. The reducers themselves judge what is legal, so the kit holds no second copy of the rules. */
function firstLegal(rules: Rules, before: GameState, proposals: Iterable<RulesetAction>, careless: boolean): Play[] {
  for (const action of proposals) {
    const played = playIfItSuits(rules, before, action);
    const refusal = played?.result?.refusal;
    // A kill that sage stops is no mistake of the caller's: it is the rule at work.
    if (played && (careless || refusal === undefined || refusal.code === "blinded")) return [played];
  }
  return [];
}

function* proposalsOf(type: ActionType, takeAim: () => Aim, config: ConfigInput | undefined): Generator<RulesetAction> {
  const recipe: Recipe = RECIPES[type];
  for (let proposal = 0; proposal < PROPOSALS_PER_INTENT; proposal++) {
    const input = config ? { config } : recipe.propose(takeAim());
    if (input !== undefined) yield { type, ...input } as RulesetAction;
  }
}

function* choicesOf(type: string, { state, dice, player }: Aim, rules: Rules): Generator<RulesetAction> {
  if (!state.players.some(({ id }) => id === player.id)) return;
  const choices = rules.choices(state, player.id).filter((choice) => choice.type === type);
  yield* dice.several(choices, CHOICES_PER_INTENT);
}

/** Nothing for a floor or for knobs that the ruleset turns down with an error: they were the kit's idea. */
function playIfItSuits(rules: Rules, before: GameState, action: RulesetAction): Play | undefined {
  try {
    const played = play(rules, before, action);
    return action.type === "enterFloor" && isRefusedFloor(played.failure) ? undefined : played;
  } catch (error) {
    if (action.type === "setConfig" && action.config.custom && hasCode(error, "invalidConfig")) return undefined;
    throw error;
  }
}
