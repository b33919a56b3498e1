import * as fc from "fast-check";
import * as z from "zod";
import {
  type Action,
  type ActionType,
  type ConfigInput,
  createGame,
  createMap,
  type GameState,
  parseConfig,
  run,
  type Step,
  step,
} from "../index.js";
import { wholeBetween } from "../kernel/scalars.js";
import { check, faultsError } from "../kernel/validate.js";
import { aimAt } from "./aim.js";
import { diceFrom } from "./dice.js";
import { EXTRA_FIELDS } from "./extras.js";
import { changedKnobs } from "./knobs.js";
import { SMALLEST_SIDE } from "./map.js";
import { adoptEach, countSchema, expectGame, listOf, oneIn, type Span } from "./options.js";
import { RECIPES, type Recipe } from "./recipes.js";

export interface ArbitraryActionsOptions {
  /** The game that they will be played on. Without it they suit any game that `arbitraryGame` makes with a map. */
  readonly game?: GameState;
  /** How many actions are tried: 0 to 100 by default. One that finds nothing legal to do is mostly left out. */
  readonly tries?: number | Span;
  /** Only these types. By default, all that release 0.1.0 had, and any other that `weights` names. */
  readonly types?: readonly ActionType[];
  /** How often a type is tried, where `advance` has 16 and the rarest have 1. With 0, never. */
  readonly weights?: Readonly<Partial<Record<ActionType, number>>>;
  /** What `setConfig` sets, less the `world` knobs and those at their default. Without it, no knob ever changes. */
  readonly config?: ConfigInput | fc.Arbitrary<ConfigInput>;
  /** Also generates what later releases have added, and will add: more types of action, and more of their fields. */
  readonly everything?: boolean;
}

const ACTION_TYPES = Object.keys(RECIPES) as ActionType[];

const optionsSchema = z.strictObject({
  game: z.unknown().optional(),
  tries: countSchema(0, 1_000_000).default({ min: 0, max: 100 }),
  types: z.array(z.enum(ACTION_TYPES)).optional(),
  weights: z
    .strictObject(Object.fromEntries(ACTION_TYPES.map((type) => [type, z.optional(wholeBetween(0, 1_000_000))])))
    .default({}),
  config: z.unknown().optional(),
  everything: z.boolean().default(false),
});

/** An action before it meets a game. Intents shrink apart from each other and from the game, and then still fit it. */
export interface Intent {
  readonly type: ActionType;
  readonly size: number;
  readonly luck: number;
  /** It is played even if the rules refuse it. */
  readonly careless: boolean;
  readonly everything: boolean;
  readonly config?: ConfigInput;
}

const intentsBehind = new WeakMap<object, fc.Arbitrary<Intent[]>>();

/** The intents of an arbitrary from `arbitraryActions`, for `checkRule` to aim at each game that it plays. */
export function intentsOf(actions: object): fc.Arbitrary<Intent[]> | undefined {
  return intentsBehind.get(actions);
}

/**
 * Lists of plain actions, in which time passes. Most are legal, and none throws. Each list is found by
 * playing it, so a torch is lit before it is doused and an entity is led to the salt.
 *
 * @example
 * fc.property(arbitraryGame(), arbitraryActions(), (game, actions) => {
 *   checkInvariants(game, run(game, actions, { onRefusal: "skip" }));
 * });
 */
export function arbitraryActions(options: ArbitraryActionsOptions = {}): fc.Arbitrary<Action[]> {
  const { tries, weights, everything, ...chosen } = check(optionsSchema, options, "arbitraryActions");
  const types =
    chosen.types ?? ACTION_TYPES.filter((type) => everything || !RECIPES[type].isExtra || weights[type] !== undefined);
  const { game = standIn(), config } = options;
  expectGame(
    game,
    "arbitraryActions: game",
    "Chain it, or give checkRule the arbitrary: it aims actions at each game.",
  );
  const choices = types
    .map((type) => ({ arbitrary: intentOf(type, config, everything), weight: weights[type] ?? RECIPES[type].weight }))
    .filter(({ weight }) => weight > 0);
  if (choices.length === 0) {
    const message = "no type is left to choose from. Name one whose weight is not 0.";
    throw faultsError("invalidInput", "arbitraryActions", [{ path: ["types"], message }]);
  }
  const intents = fc.noBias(listOf(fc.oneof(...choices), tries));
  const actions = intents.map((list) => Array.from(playIntents(game, list), ({ action }) => action));
  intentsBehind.set(actions, intents);
  return actions;
}

function intentOf(
  type: ActionType,
  config: ArbitraryActionsOptions["config"],
  everything: boolean,
): fc.Arbitrary<Intent> {
  const intent = {
    type: fc.constant(type),
    size: fc.nat(99),
    luck: fc.noShrink(fc.nat()),
    careless: oneIn(10),
    everything: fc.constant(everything),
  };
  if (type !== "setConfig" || config === undefined) return fc.record(intent);
  return fc.record({ ...intent, config: adoptEach(config, midGameChanges) });
}

function midGameChanges(config: ConfigInput): ConfigInput {
  const { world: _fixedForTheGame, ...changes } = (changedKnobs(parseConfig(config)) ?? {}) as ConfigInput;
  return changes;
}

/** One action, with the state that it met and what came of it. */
export interface Play {
  readonly before: GameState;
  readonly action: Action;
  readonly result: Step;
}

export function* playIntents(game: GameState, intents: readonly Intent[]): Generator<Play> {
  let state = game;
  for (const intent of intents) {
    const play = playIntent(state, intent);
    if (play === undefined) continue;
    yield play;
    state = play.result.state;
  }
}

const PROPOSALS_PER_INTENT = 4;

/** What must come first in the equipment phase, where time stands still and no item is used. */
const WHILE_EQUIPPING: Partial<Record<ActionType, ActionType>> = {
  advance: "startInvestigation",
  applyProtection: "selectLoadout",
};

/** The reducers themselves judge what is legal, so the kit holds no second copy of the rules. */
function playIntent(
  before: GameState,
  { type: meant, size, luck, careless, everything, config }: Intent,
): Play | undefined {
  const dice = diceFrom(luck);
  const type = before.phase === "equipment" && dice.chance(0.5) ? (WHILE_EQUIPPING[meant] ?? meant) : meant;
  const recipe: Recipe = RECIPES[type];
  for (let proposal = 0; proposal < PROPOSALS_PER_INTENT; proposal++) {
    const aim = aimAt(before, dice, size, careless);
    const input = config ? { config } : recipe.propose(aim);
    if (input === undefined) continue;
    const action = { type, ...input, ...(everything && EXTRA_FIELDS[type]?.(aim)) } as Action;
    const result = step(before, action);
    // A kill that sage stops is no mistake of the caller's: it is the rule at work.
    if (careless || result.refusal === undefined || result.refusal.code === "blinded")
      return { before, action, result };
  }
  return undefined;
}

/** What the games of `arbitraryGame` have in common, to find actions on when the real game is not known. */
function standIn(): GameState {
  const game = createGame({
    seed: 0,
    map: createMap(SMALLEST_SIDE, SMALLEST_SIDE, () => "floor", {
      rooms: [{ id: "room-1", x: 0, y: 0, width: 2, height: 2 }],
    }),
    players: [{ position: { x: 3, y: 3 }, loadout: ["crucifix", "sage", "salt"], inventory: [{ type: "torch" }] }],
  });
  return run(game, [
    { type: "spawnMonster", kind: "goblin", position: { x: 7, y: 7 }, control: "host" },
    { type: "spawnEntity", kind: "spirit", position: { x: 6, y: 1 }, control: "host" },
  ]).state;
}
