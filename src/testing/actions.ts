import * as fc from "fast-check";
import * as z from "zod";
import {
  type Action,
  type ActionType,
  type ConfigInput,
  createMap,
  type GameState,
  type NumberRange,
  type Ruleset,
  type RulesetAction,
  WardlightError,
} from "../index.js";
import { wholeBetween } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check, faultsError } from "../kernel/validate.js";
import { isCustomType, PLAYER_ACTION_TYPES } from "../moves/player-actions.js";
import { ITEM_TYPES } from "./dice.js";
import { type Intent, playIntents } from "./intents.js";
import { changedKnobs } from "./knobs.js";
import { SMALLEST_SIDE } from "./map.js";
import { arbitraryList, countSchema, oneIn, toArbitrary } from "./options.js";
import { RECIPES } from "./recipes.js";
import {
  type ActionOf,
  expectGame,
  hasCode,
  type PlayOptions,
  type RulesetOrStock,
  rulesetSchema,
  STOCK,
} from "./ruleset.js";

/** The options of `arbitraryActions`. */
export interface ArbitraryActionsOptions<Of extends Ruleset | undefined = undefined> {
  /** The ruleset's own actions are generated too, from their `choices`. */
  readonly ruleset?: Of;
  /** The game that the actions are for. Without it, they suit any game that `arbitraryGame` makes with a map. */
  readonly game?: GameState;
  /** How many actions are tried, 0 to 100 by default. A try that finds no legal action usually adds none. */
  readonly tries?: number | NumberRange;
  /**
   * With `"players"`, the actions are only `advance`, `endTurn` and what `parsePlayerAction` returns. With `"all"`, the
   * default, they include the host's actions.
   */
  readonly actors?: "all" | "players";
  /** The types of action to generate. By default these are all of the library's and the ruleset's. */
  readonly types?: readonly NoInfer<ActionOf<Of>["type"]>[];
  /**
   * How often each type is tried, relative to the others. By default `advance` has 16, each of a ruleset's own actions
   * has 8, and the rarest types have 1. A type with 0 is never tried.
   */
  readonly weights?: Readonly<Partial<Record<NoInfer<ActionOf<Of>["type"]>, number>>>;
  /**
   * The knobs that `setConfig` sets, apart from those under `world` and those at their default. Without this option, no
   * knob ever changes.
   */
  readonly config?: ConfigInput | fc.Arbitrary<ConfigInput>;
}

type AnyOptions = ArbitraryActionsOptions<Ruleset | undefined>;
type AnyType = RulesetAction["type"];

const CUSTOM_WEIGHT = 8;

/** The library's action types that `actors: "players"` allows. */
const PLAYERS_AND_TIME = [...PLAYER_ACTION_TYPES, "advance", "endTurn"];

export const actorsSchema = z.enum(["all", "players"]);

const rulesetOption = z.looseObject({ ruleset: rulesetSchema });

const optionsSchemaFor = (types: readonly AnyType[]) =>
  z.strictObject({
    ruleset: z.unknown().optional(),
    game: z.unknown().optional(),
    tries: countSchema(0, 1_000_000).default({ min: 0, max: 100 }),
    actors: actorsSchema.default("all"),
    types: z.array(z.enum(types)).optional(),
    weights: z
      .strictObject(Object.fromEntries(types.map((type) => [type, z.optional(wholeBetween(0, 1_000_000))])))
      .default({}),
    config: z.unknown().optional(),
  });

/** The intents and options behind an arbitrary from `arbitraryActions`. `checkRule` plays them on each game. */
export interface Plan extends PlayOptions {
  readonly intents: fc.Arbitrary<Intent[]>;
}

const optionsByArbitrary = new WeakMap<object, AnyOptions>();

/**
 * The plan of an arbitrary from `arbitraryActions`, or `undefined` for any other value. `defaults` fills in the options
 * that the arbitrary was not given.
 */
export function planOf(actions: object, defaults: Pick<AnyOptions, "ruleset" | "actors">): Plan | undefined {
  const options = optionsByArbitrary.get(actions);
  if (options === undefined) return undefined;
  const { ruleset = defaults.ruleset, actors = defaults.actors } = options;
  return planFor({ ...options, ruleset, actors });
}

/** Generates lists of actions for a ruleset's game, with both the library's actions and the ruleset's own. */
export function arbitraryActions<Of extends Ruleset>(
  options: ArbitraryActionsOptions<Of> & { readonly ruleset: Of },
): fc.Arbitrary<ActionOf<Of>[]>;
/**
 * Generates lists of actions, including some that let time pass. Most of the actions are legal, and none throws. Each
 * list is built by playing it, so a torch is lit before it is doused, and an entity is led to the salt.
 *
 * @example
 * fc.property(arbitraryGame(), arbitraryActions(), (game, actions) => {
 *   checkInvariants(game, run(game, actions, { onRefusal: "skip" }));
 * });
 */
export function arbitraryActions(options?: ArbitraryActionsOptions): fc.Arbitrary<Action[]>;
export function arbitraryActions(options: AnyOptions = {}): fc.Arbitrary<RulesetAction[]> {
  const plan = planFor(options);
  const { rules, intents } = plan;
  const { game } = options;
  if (game !== undefined) {
    const fix = "Chain it, or give checkRule the arbitrary: it aims actions at each game.";
    expectGame(game, rules, "arbitraryActions: game", fix);
  }
  let playedOn = game;
  const actions = intents.map((list) => {
    // The stand-in is made only on demand, because `checkRule` needs none and a ruleset may be unable to play it.
    playedOn ??= standInGame(rules);
    // Whether `onFloor` accepts a floor depends on the game, so an `enterFloor` that works here might throw elsewhere.
    const safe = game === undefined && rules !== STOCK ? list.filter(({ type }) => type !== "enterFloor") : list;
    return Array.from(playIntents(playedOn, safe, plan), ({ action, failure }) => {
      if (failure) throw failure;
      return action;
    });
  });
  optionsByArbitrary.set(actions, { ...options });
  return actions;
}

function planFor(options: AnyOptions): Plan {
  const { ruleset: rules } = check(rulesetOption, options, "arbitraryActions");
  const known = [...(Object.keys(RECIPES) as ActionType[]), ...rules.actions.map(({ type }) => type)];
  const { tries, types, weights, actors } = check(optionsSchemaFor(known), options, "arbitraryActions");
  const tried = typesToTry(known, types, weights, { rules, actors });
  const choices = tried.map((type) => ({
    arbitrary: intentOf(type, options.config, rules),
    weight: weights[type] ?? (isCustomType(type) ? CUSTOM_WEIGHT : RECIPES[type].weight),
  }));
  // fast-check shrinks a list by dropping its front. With the list reversed, it first drops the intents that come after
  // the failure, which cannot matter.
  const intents = fc.noBias(arbitraryList(fc.oneof(...choices), tries)).map((list) => [...list].reverse());
  return { rules, actors, types: tried, intents };
}

/** The types to generate. An impossible type is an error if the caller named it, and is otherwise left out. */
function typesToTry(
  known: readonly AnyType[],
  named: readonly AnyType[] | undefined,
  weights: Readonly<Record<string, number | undefined>>,
  options: Pick<PlayOptions, "rules" | "actors">,
): AnyType[] {
  const isPossible = (type: AnyType): boolean => whyNotGenerated(type, options) === undefined;
  const types = (named ?? known.filter((type) => isPossible(type) || weights[type] !== undefined)).filter(
    (type) => weights[type] !== 0,
  );
  const messages = types.flatMap((type) => whyNotGenerated(type, options) ?? []);
  if (types.length === 0) messages.push("no type is left to choose from. Name one whose weight is not 0.");
  if (messages.length === 0) return types;
  const path = [named || types.length === 0 ? "types" : "weights"];
  throw faultsError(
    "invalidInput",
    "arbitraryActions",
    messages.map((message) => ({ path, message })),
  );
}

function whyNotGenerated(type: AnyType, { rules, actors }: Pick<PlayOptions, "rules" | "actors">): string | undefined {
  const custom = rules.actions.find((action) => action.type === type);
  if (custom?.hasChoices === false) return `${show(type)} has no choices to generate it from. Give it some.`;
  if (actors === "all" || custom?.byPlayers || PLAYERS_AND_TIME.includes(type)) return undefined;
  return `${show(type)} is the host's, and actors is "players". Remove one of the two.`;
}

function intentOf(
  type: AnyType,
  config: ArbitraryActionsOptions["config"],
  rules: RulesetOrStock,
): fc.Arbitrary<Intent> {
  const intent = {
    type: fc.constant(type),
    size: fc.nat(99),
    diceSeed: fc.noShrink(fc.nat()),
    allowsRefusal: oneIn(10),
  };
  if (type !== "setConfig" || config === undefined) return fc.record(intent);
  return fc.record({ ...intent, config: toArbitrary(config, (each) => midGameChanges(each, rules)) });
}

function midGameChanges(config: ConfigInput, rules: RulesetOrStock): ConfigInput {
  const { world: _fixedForTheGame, ...changes } = changedKnobs(rules.parseConfig(config), rules.parseConfig()) ?? {};
  return changes;
}

/** A game with what all games from `arbitraryGame` have in common. Actions are built on it if no `game` is given. */
function standInGame(rules: RulesetOrStock): GameState {
  const position = { x: 3, y: 3 };
  const map = createMap(SMALLEST_SIDE, SMALLEST_SIDE, () => "floor", {
    rooms: [{ id: "room-1", x: 0, y: 0, width: 2, height: 2 }],
    ...(rules !== STOCK && {
      markers: [
        { name: "player", position },
        { name: "exit", position: { x: 1, y: 6 } },
      ],
    }),
  });
  const loadout = ITEM_TYPES.slice(0, rules.parseConfig().protection.slots);
  const spawns: Action[] = [
    { type: "spawnMonster", kind: "goblin", position: { x: 7, y: 7 }, control: "host" },
    { type: "spawnEntity", kind: "spirit", position: { x: 6, y: 1 }, control: "host" },
  ];
  try {
    const game = rules.createGame({ seed: 0, map, players: [{ position, loadout, inventory: [{ type: "torch" }] }] });
    return rules.run(game, spawns, { onRefusal: "skip" }).state;
  } catch (error) {
    if (!hasCode(error, "rulesetFailed") && !hasCode(error, "invalidInput")) throw error;
    const message = `arbitraryActions: the ruleset cannot play a bare room, so pass game. ${error.message}`;
    throw new WardlightError(error.code, message, error.faults, { cause: error });
  }
}
