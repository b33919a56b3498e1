import type { ActionType, ConfigInput, CustomAction, GameState, RulesetAction } from "../index.js";
import { type Aim, aimAt } from "./aim.js";
import { diceFrom } from "./dice.js";
import { EXTRA_FIELDS } from "./extras.js";
import { type Play, play } from "./play.js";
import { RECIPES, type Recipe } from "./recipes.js";
import { hasCode, isRefusedFloor, type Rules } from "./rules.js";

/** An action before it meets a game. Intents shrink apart from each other and from the game, and then still fit it. */
export interface Intent {
  readonly type: RulesetAction["type"];
  readonly size: number;
  readonly luck: number;
  /** It is played even if the rules refuse it. */
  readonly careless: boolean;
  readonly config?: ConfigInput;
}

/** How intents become actions. */
export interface Manner {
  readonly rules: Rules;
  readonly everything: boolean;
  readonly actors: "all" | "players";
}

export function* playIntents(game: GameState, intents: readonly Intent[], manner: Manner): Generator<Play> {
  let state = game;
  for (const intent of intents) {
    const played = playIntent(state, intent, manner);
    if (played === undefined) continue;
    yield played;
    if (played.failure) return;
    state = played.result.state;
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

/** The reducers themselves judge what is legal, so the kit holds no second copy of the rules. */
function playIntent(before: GameState, intent: Intent, manner: Manner): Play | undefined {
  const { type: meant, size, luck, careless, config } = intent;
  const dice = diceFrom(luck);
  const type = before.phase === "equipment" && dice.chance(0.5) ? (WHILE_EQUIPPING[meant] ?? meant) : meant;
  const takeAim = (): Aim => aimAt(before, dice, size, careless);
  const proposals = isCustom(type) ? choicesOf(type, takeAim(), manner) : proposalsOf(type, takeAim, config, manner);
  for (const action of proposals) {
    const played = playIfItSuits(manner.rules, before, action);
    const refusal = played?.result?.refusal;
    // A kill that sage stops is no mistake of the caller's: it is the rule at work.
    if (played && (careless || refusal === undefined || refusal.code === "blinded")) return played;
  }
  return undefined;
}

export function isCustom(type: string): type is CustomAction["type"] {
  return type.includes("/");
}

function* proposalsOf(
  type: ActionType,
  takeAim: () => Aim,
  config: ConfigInput | undefined,
  { rules, everything, actors }: Manner,
): Generator<RulesetAction> {
  const recipe: Recipe = RECIPES[type];
  for (let proposal = 0; proposal < PROPOSALS_PER_INTENT; proposal++) {
    const aim = takeAim();
    const input = config ? { config } : recipe.propose(aim);
    if (input === undefined) continue;
    const action = { type, ...input, ...(everything && EXTRA_FIELDS[type]?.(aim)) } as RulesetAction;
    if (actors === "all" || !("playerId" in action) || maySend(rules, action, aim.player.id)) yield action;
  }
}

/** A player's action may have fields that are the host's, such as `teleport`. */
function maySend(rules: Rules, action: RulesetAction, playerId: string): boolean {
  try {
    rules.parsePlayerAction(action, playerId);
    return true;
  } catch (error) {
    if (hasCode(error, "invalidInput")) return false;
    throw error;
  }
}

function* choicesOf(type: string, { state, dice, player }: Aim, { rules }: Manner): Generator<RulesetAction> {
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
