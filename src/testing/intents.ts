import type { ActionType, ConfigInput, CustomAction, GameState, Position, RulesetAction } from "../index.js";
import { type Aim, aimAt } from "./aim.js";
import { asSent, walkAsClient, withHastyRepeat } from "./clients.js";
import { diceFrom } from "./dice.js";
import { type Play, play } from "./play.js";
import { RECIPES, type Recipe, somePlaceOfInterest } from "./recipes.js";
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

/** How intents become actions. */
export interface IntentOptions {
  readonly rules: Rules;
  readonly actors: "all" | "players";
  /** Whether `movePlayer` is among the types, so that it may lead up to an action that needs a place. */
  readonly mayWalk: boolean;
  /** Whether `advance` is among the types, so that a client may take the time for a long walk. */
  readonly mayWait: boolean;
}

export function* playIntents(game: GameState, intents: readonly Intent[], options: IntentOptions): Generator<Play> {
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

/** A client's single move is short, so this many of their tries walk on to somewhere of interest. */
const LONG_WALKS_SHARE = 0.3;

/** From this size up, a client sends twice what a turn allows once. Sizes shrink, so a smallest case has no such repeat. */
const HASTY_SIZE = 50;

/** A ruleset's guard on `movePlayer` stops these only from a client. The host's would break rules that hold for players. */
const ROUND_A_GUARD: readonly string[] = ["walkPlayer", "openDoor"];

function playIntent(before: GameState, intent: Intent, options: IntentOptions): Play[] {
  const { type: meant, size, diceSeed, careless, config } = intent;
  const { rules, actors, mayWalk, mayWait } = options;
  const dice = diceFrom(diceSeed);
  const type = before.phase === "equipment" && dice.chance(0.5) ? (WHILE_EQUIPPING[meant] ?? meant) : meant;
  const aim = aimAt(before, dice, size, careless);
  if (type === "movePlayer" && actors === "players" && dice.chance(LONG_WALKS_SHARE)) {
    const walk = walkAsClient(rules, before, aim.player.id, aim.near(somePlaceOfInterest(aim), 1), mayWait);
    if (walk.length > 0) return walk;
  }
  const isSent =
    actors === "players" || dice.chance(CLIENTS_SHARE) || (rules !== STOCK && ROUND_A_GUARD.includes(type));
  const tryIn = (state: GameState): Play[] => {
    const proposals = isCustom(type)
      ? choicesOf(type, { ...aim, state }, rules)
      : proposalsOf(type, () => aimAt(state, dice, size, careless), config);
    return firstLegal(rules, state, isSent ? fromClients(proposals, options) : proposals, careless);
  };
  const here = tryIn(before);
  if (here.length > 0) return size < HASTY_SIZE ? here : withHastyRepeat(rules, here[0]);
  // Most of a ruleset's actions need the player to be somewhere.
  const somePlace = isCustom(type) ? somePlaceOfInterest : RECIPES[type].somePlace;
  return mayWalk && somePlace ? walkAndTry(options, aim, somePlace, tryIn) : [];
}

function* fromClients(proposals: Iterable<RulesetAction>, { rules, actors }: IntentOptions): Generator<RulesetAction> {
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

/** A move to where the action is legal, and then the action. Nothing if no such place is found. */
function walkAndTry(
  { rules, actors, mayWait }: IntentOptions,
  aim: Aim,
  somePlace: (aim: Aim) => Position | undefined,
  tryIn: (state: GameState) => Play[],
): Play[] {
  for (let proposal = 0; proposal < PROPOSALS_PER_INTENT; proposal++) {
    const place = somePlace(aim);
    if (place === undefined) break;
    const to = aim.near(place, aim.dice.between(0, 1));
    const playerId = aim.player.id;
    // The host's move takes one step where a client's takes many, so it finds out whether the place is worth the walk.
    const byHost = thenTry(firstLegal(rules, aim.state, [{ type: "movePlayer", playerId, to }], false), tryIn);
    const plays =
      byHost.length > 0 && actors === "players"
        ? thenTry(walkAsClient(rules, aim.state, playerId, to, mayWait), tryIn)
        : byHost;
    if (plays.length > 0) return plays;
  }
  return [];
}

function thenTry(walk: Play[], tryIn: (state: GameState) => Play[]): Play[] {
  const last = walk.at(-1);
  if (last === undefined || last.failure) return walk;
  const there = tryIn(last.result.state);
  return there.length > 0 ? [...walk, ...there] : [];
}

export function isCustom(type: string): type is CustomAction["type"] {
  return type.includes("/");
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
  const left = rules.choices(state, player.id).filter((choice) => choice.type === type);
  for (let tried = 0; tried < CHOICES_PER_INTENT && left.length > 0; tried++)
    yield left.splice(dice.between(0, left.length - 1), 1)[0];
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
