import * as fc from "fast-check";
import * as z from "zod";
import {
  type Action,
  type Config,
  type ConfigInput,
  createGame,
  type Data,
  type GameEvent,
  type GameMap,
  type GameSetup,
  type GameState,
  limits,
  type NumberRange,
  type Phase,
  type PlayerInput,
  type Ruleset,
  WardlightError,
} from "../index.js";
import { nameSchema } from "../kernel/scalars.js";
import { check } from "../kernel/validate.js";
import { type ActorSpec, arbitraryActorSpec, arbitraryLightSpec, elementAt, Spawner } from "./actors.js";
import { diceFrom, someData, someLoadout, someTorch } from "./dice.js";
import { arbitraryMap, groundOf } from "./map.js";
import { arbitraryList, countSchema, oneIn, toArbitrary } from "./options.js";
import { isOnFloorRefusal, type RulesetOrStock, rulesetSchema, STOCK, type StateOf } from "./ruleset.js";

/** The options of `arbitraryGame`. */
export interface ArbitraryGameOptions<Of extends Ruleset | undefined = undefined> {
  /**
   * The ruleset that creates the games. Its `onFloor` runs before the monsters and entities below are added. A setup is
   * discarded if one of the actions of `onFloor` is refused.
   */
  readonly ruleset?: Of;
  /** `arbitraryMap()` by default. With `null` there are no monsters, and the host controls every entity. */
  readonly map?: GameMap | null | fc.Arbitrary<GameMap | null>;
  /** Your knobs over the defaults, or `arbitraryConfig()` to vary them. */
  readonly config?: ConfigInput | fc.Arbitrary<ConfigInput>;
  /** The game's `data`, as in `createGame`. Without this option or a ruleset, half of the games get random data. */
  readonly data?: Data | fc.Arbitrary<Data>;
  /** The depth of the floor. It is 3 to 8 by default, so most floors are dark. */
  readonly depth?: number | NumberRange;
  /** The phase that the game starts in, `"investigation"` by default. */
  readonly phase?: Phase;
  /** How many players there are, 1 to 3 by default. */
  readonly players?: number | NumberRange;
  /** How many monsters there are, as far as the map has room: 0 to 5 by default. */
  readonly monsters?: number | NumberRange;
  /** How many entities there are, 1 or 2 by default. */
  readonly entities?: number | NumberRange;
  /** How many lights the actors hold, 0 to 3 by default. Most of them are cones. */
  readonly lights?: number | NumberRange;
  /** The kinds of the monsters at the start. By default they may be of any kind in the config. */
  readonly monsterKinds?: readonly string[];
  /** The kinds of the entities at the start. By default they may be of any kind in the config. */
  readonly entityKinds?: readonly string[];
}

const kindsSchema = z.array(nameSchema).min(1).optional();
const optionsSchema = z.strictObject({
  ruleset: rulesetSchema,
  map: z.unknown().optional(),
  config: z.unknown().optional(),
  data: z.unknown().optional(),
  depth: countSchema(0, 1000).default({ min: 3, max: 8 }),
  phase: z.enum(["equipment", "investigation"]).optional(),
  players: countSchema(0, limits.players).default({ min: 1, max: 3 }),
  monsters: countSchema(0, limits.monsters).default({ min: 0, max: 5 }),
  entities: countSchema(0, limits.entities).default({ min: 1, max: 2 }),
  lights: countSchema(0, limits.lights).default({ min: 0, max: 3 }),
  monsterKinds: kindsSchema,
  entityKinds: kindsSchema,
});

/** If this many setups are discarded before any has worked, the options do not suit the ruleset's `onFloor`. */
const MOST_DISCARDS = 500;

/** Generates games of a ruleset at time 0. */
export function arbitraryGame<Of extends Ruleset>(
  options: ArbitraryGameOptions<Of> & { readonly ruleset: Of },
): fc.Arbitrary<StateOf<Of>>;
/**
 * Generates games at time 0, with monsters, entities, and players who carry a torch and protection. Some actors hold
 * lights, and some monsters patrol. So that things happen soon, some monsters are alerted and some entities have begun
 * their warning. Actors have the default ids, such as `player-1`.
 *
 * @example
 * arbitraryGame({ config: { protection: { sage: { blindMs: 2000 } } }, entityKinds: ["demon"], monsters: 0 });
 */
export function arbitraryGame(options?: ArbitraryGameOptions): fc.Arbitrary<GameState>;
export function arbitraryGame(options: ArbitraryGameOptions<Ruleset | undefined> = {}): fc.Arbitrary<GameState> {
  const { ruleset: rules, depth, phase, ...wanted } = check(optionsSchema, options, "arbitraryGame");
  const { map = arbitraryMap(), config = {}, data } = options;
  const tryCreateGame = gameCreatorFor(rules);
  return fc
    .record({
      seed: fc.noBias(fc.noShrink(fc.nat(999_999))),
      map: toArbitrary(map, (given) => createGame({ seed: 0, map: given, players: [] }).map),
      config: toArbitrary(config, (given): Config => rules.parseConfig(given)),
      data: toArbitrary<Data | undefined, Data | undefined>(data, (given) => given),
      depth: fc.integer(depth),
      hasData: oneIn(2),
      lights: arbitraryList(arbitraryLightSpec, wanted.lights),
      actors: fc.record({
        players: arbitraryList(arbitraryActorSpec, wanted.players),
        monsters: arbitraryList(arbitraryActorSpec, wanted.monsters),
        entities: arbitraryList(arbitraryActorSpec, wanted.entities),
      }),
    })
    .map(({ hasData, lights, actors, ...world }) => {
      // The players are chosen by looking at this state. It has no ruleset, because `onFloor` may need a player.
      const empty = {
        ...createGame({ seed: 0, map: world.map, players: [] }),
        config: world.config,
        depth: world.depth,
      };
      const players = actors.players.map((each) => somePlayer(empty, each));
      // The schema of a ruleset's data would refuse generated keys.
      const makesData = hasData && rules === STOCK && data === undefined;
      const setup = { ...world, phase, players, ...(makesData && { data: someData(diceFrom(world.seed)) }) };
      const started = tryCreateGame(setup);
      if (started === undefined) return undefined;
      const spawner = new Spawner(rules, started);
      spawner.addMonsters(actors.monsters, wanted.monsterKinds);
      spawner.addEntities(actors.entities, wanted.entityKinds);
      spawner.addLights(lights);
      origins.set(spawner.state, { setup, spawns: spawner.actions, events: spawner.events });
      return spawner.state;
    })
    .filter((game) => game !== undefined);
}

/** Wraps `createGame` to return `undefined` for a setup that `onFloor` refuses, and to throw if no setup ever works. */
function gameCreatorFor(rules: RulesetOrStock): (setup: GameSetup) => GameState | undefined {
  let discardsLeft = MOST_DISCARDS;
  return (setup) => {
    try {
      const game = rules.createGame(setup);
      // One setup has worked, so others will too. The limit is lifted, since shrinking may try many unfit ones in a
      // row.
      discardsLeft = Number.POSITIVE_INFINITY;
      return game;
    } catch (error) {
      if (!isOnFloorRefusal(error)) throw error;
      if (--discardsLeft > 0) return undefined;
      const fix = "Pass a map, a config and players that suit it.";
      const message = `arbitraryGame: onFloor took none of ${MOST_DISCARDS} setups. ${fix} The last: ${error.message}`;
      throw new WardlightError(error.code, message, error.faults, { cause: error });
    }
  };
}

function somePlayer(empty: GameState, { place, isActive, hasData, diceSeed }: ActorSpec): PlayerInput {
  const dice = diceFrom(diceSeed);
  const torch = someTorch(empty, dice);
  return {
    position: elementAt(groundOf(empty), place),
    loadout: someLoadout(empty, dice),
    ...(isActive && { sanity: Math.floor((empty.config.sanity.start * dice.between(0, 50)) / 100) }),
    inventory: [hasData ? { ...torch, data: someData(dice) } : torch],
    ...(hasData && { data: someData(dice) }),
  };
}

/** How `arbitraryGame` made a game, so that a failing case can be printed as code. */
interface Origin {
  readonly setup: GameSetup & { readonly config: Config };
  readonly spawns: readonly Action[];
  /** The events that the spawns emitted. */
  readonly events: readonly GameEvent[];
}

export const origins = new WeakMap<GameState, Origin>();
