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
import { type Intent, playIntents } from "./intents.js";
import { ITEM_TYPES } from "./items.js";
import { changedKnobs } from "./knobs.js";
import { SMALLEST_SIDE } from "./map.js";
import { adoptEach, arbitraryList, countSchema, oneIn } from "./options.js";
import type { PlayOptions } from "./play.js";
import { RECIPES } from "./recipes.js";
import { type ActionOf, expectGame, hasCode, type Rules, rulesSchema, STOCK } from "./rules.js";

/** The options of `arbitraryActions`. */
export interface ArbitraryActionsOptions<Of extends Ruleset | undefined = undefined> {
  /** Its own actions are generated too, from their `choices`. */
  readonly ruleset?: Of;
  /** The game that they will be played on. Without it they suit any game that `arbitraryGame` makes with a map. */
  readonly game?: GameState;
  /** How many actions are tried: 0 to 100 by default. One that finds nothing legal to do is mostly left out. */
  readonly tries?: number | NumberRange;
  /** With `"players"`, only time passes, and the rest is as `parsePlayerAction` gives it. `"all"`, the default, adds the host. */
  readonly actors?: "all" | "players";
  /** Only these types. By default all of the library's and the ruleset's. */
  readonly types?: readonly NoInfer<ActionOf<Of>["type"]>[];
  /** How often a type is tried, where `advance` has 16, a ruleset's own 8 and the rarest 1. With 0, never. */
  readonly weights?: Readonly<Partial<Record<NoInfer<ActionOf<Of>["type"]>, number>>>;
  /** What `setConfig` sets, less the `world` knobs and those at their default. Without it, no knob ever changes. */
  readonly config?: ConfigInput | fc.Arbitrary<ConfigInput>;
}

type AnyOptions = ArbitraryActionsOptions<Ruleset | undefined>;
type AnyType = RulesetAction["type"];

const CUSTOM_WEIGHT = 8;

/** The library's part of `actors: "players"`. */
const PLAYERS_AND_TIME = [...PLAYER_ACTION_TYPES, "advance", "endTurn"];

export const actorsSchema = z.enum(["all", "players"]);

const rulesetOption = z.looseObject({ ruleset: rulesSchema });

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

/** What is behind an arbitrary from `arbitraryActions`, for `checkRule` to aim at each game that it plays. */
export interface Plan extends PlayOptions {
  readonly intents: fc.Arbitrary<Intent[]>;
}

const optionsByArbitrary = new WeakMap<object, AnyOptions>();

/** The plan of such an arbitrary, had it been given these options where it has none of its own. */
export function planOf(actions: object, defaults: Pick<AnyOptions, "ruleset" | "actors">): Plan | undefined {
  const options = optionsByArbitrary.get(actions);
  if (options === undefined) return undefined;
  const { ruleset = defaults.ruleset, actors = defaults.actors } = options;
  return planFor({ ...options, ruleset, actors });
}

/** Lists of actions for a ruleset's game: the library's, and its own. */
export function arbitraryActions<Of extends Ruleset>(
  options: ArbitraryActionsOptions<Of> & { readonly ruleset: Of },
): fc.Arbitrary<ActionOf<Of>[]>;
/**
 * Lists of plain actions, in which time passes. Most are legal, and none throws. Each list is found by
 * playing it, so a torch is lit before it is doused and an entity is led to the salt.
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
    // Not before it is needed: `checkRule` does without, and a ruleset may not take it.
    playedOn ??= standIn(rules);
    // Whether `onFloor` takes a floor depends on the game, so one that was found on the stand-in might throw.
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
  // fast-check cuts a list short at its front. Reversed, it first loses the intents after the failure, which play no part.
  const intents = fc.noBias(arbitraryList(fc.oneof(...choices), tries)).map((list) => [...list].reverse());
  return { rules, actors, types: tried, intents };
}

/** A type that the caller names and that cannot be generated is an error. Any other such type is left out. */
function typesToTry(
  known: readonly AnyType[],
  named: readonly AnyType[] | undefined,
  weights: Readonly<Record<string, number | undefined>>,
  options: Pick<PlayOptions, "rules" | "actors">,
): AnyType[] {
  const isPossible = (type: AnyType): boolean => obstacleTo(type, options) === undefined;
  const types = (named ?? known.filter((type) => isPossible(type) || weights[type] !== undefined)).filter(
    (type) => weights[type] !== 0,
  );
  const messages = types.flatMap((type) => obstacleTo(type, options) ?? []);
  if (types.length === 0) messages.push("no type is left to choose from. Name one whose weight is not 0.");
  if (messages.length === 0) return types;
  const path = [named || types.length === 0 ? "types" : "weights"];
  throw faultsError(
    "invalidInput",
    "arbitraryActions",
    messages.map((message) => ({ path, message })),
  );
}

function obstacleTo(type: AnyType, { rules, actors }: Pick<PlayOptions, "rules" | "actors">): string | undefined {
  const custom = rules.actions.find((action) => action.type === type);
  if (custom?.hasChoices === false) return `${show(type)} has no choices to generate it from. Give it some.`;
  if (actors === "all" || custom?.byPlayers || PLAYERS_AND_TIME.includes(type)) return undefined;
  return `${show(type)} is the host's, and actors is "players". Remove one of the two.`;
}

function intentOf(type: AnyType, config: ArbitraryActionsOptions["config"], rules: Rules): fc.Arbitrary<Intent> {
  const intent = { type: fc.constant(type), size: fc.nat(99), diceSeed: fc.noShrink(fc.nat()), careless: oneIn(10) };
  if (type !== "setConfig" || config === undefined) return fc.record(intent);
  return fc.record({ ...intent, config: adoptEach(config, (each) => midGameChanges(each, rules)) });
}

function midGameChanges(config: ConfigInput, rules: Rules): ConfigInput {
  const { world: _fixedForTheGame, ...changes } = changedKnobs(rules.parseConfig(config), rules.parseConfig()) ?? {};
  return changes;
}

/** What the games of `arbitraryGame` have in common, to find actions on when the real game is not known. */
function standIn(rules: Rules): GameState {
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
