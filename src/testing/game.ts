import * as fc from "fast-check";
import * as z from "zod";
import {
  type Config,
  type ConfigInput,
  createGame,
  type Data,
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
import { type ActorSketch, arbitraryActorSketch, arbitraryLightSketch, wrapped } from "./actor-sketch.js";
import { someData } from "./data.js";
import { diceFrom } from "./dice.js";
import { groundOf } from "./ground.js";
import { someLoadout, someTorch } from "./items.js";
import { arbitraryMap } from "./map.js";
import { adoptEach, arbitraryList, countSchema, oneIn } from "./options.js";
import { origins } from "./origin.js";
import { isRefusedFloor, type Rules, rulesSchema, STOCK, type StateOf } from "./rules.js";
import { Spawner } from "./spawner.js";

/** The options of `arbitraryGame`. */
export interface ArbitraryGameOptions<Of extends Ruleset | undefined = undefined> {
  /** Its `onFloor` comes before the monsters and entities below. A setup in which it meets a refusal is discarded. */
  readonly ruleset?: Of;
  /** `arbitraryMap()` by default. With `null` there are no monsters, and the host controls every entity. */
  readonly map?: GameMap | null | fc.Arbitrary<GameMap | null>;
  /** Your knobs over the defaults, or `arbitraryConfig()` to vary them. */
  readonly config?: ConfigInput | fc.Arbitrary<ConfigInput>;
  /** The game's `data`, as in `createGame`. Without it or a ruleset, half the games get some. */
  readonly data?: Data | fc.Arbitrary<Data>;
  /** 3 to 8 by default, so most floors are dark. */
  readonly depth?: number | NumberRange;
  /** `"investigation"` by default. */
  readonly phase?: Phase;
  /** 1 to 3 by default. */
  readonly players?: number | NumberRange;
  /** 0 to 5 by default, as far as the map has room. */
  readonly monsters?: number | NumberRange;
  /** 1 or 2 by default. */
  readonly entities?: number | NumberRange;
  /** Lights that the actors hold, most of them cones: 0 to 3 by default. */
  readonly lights?: number | NumberRange;
  /** Every kind of the config by default. */
  readonly monsterKinds?: readonly string[];
  /** Every kind of the config by default. */
  readonly entityKinds?: readonly string[];
}

const kindsSchema = z.array(nameSchema).min(1).optional();
const optionsSchema = z.strictObject({
  ruleset: rulesSchema,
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

/** If `onFloor` takes none of the first so many setups, there is no use in going on. */
const MOST_DISCARDS = 500;

/** Games of a ruleset at time 0. */
export function arbitraryGame<Of extends Ruleset>(
  options: ArbitraryGameOptions<Of> & { readonly ruleset: Of },
): fc.Arbitrary<StateOf<Of>>;
/**
 * Games at time 0, with players who carry a torch and protection, monsters and entities. Some hold lights, and some
 * monsters patrol. Some are alerted and some entities have begun their warning, so that things happen soon.
 * Ids are the default ones, such as `player-1`.
 *
 * @example
 * arbitraryGame({ config: { protection: { sage: { blindMs: 2000 } } }, entityKinds: ["demon"], monsters: 0 });
 */
export function arbitraryGame(options?: ArbitraryGameOptions): fc.Arbitrary<GameState>;
export function arbitraryGame(options: ArbitraryGameOptions<Ruleset | undefined> = {}): fc.Arbitrary<GameState> {
  const { ruleset: rules, depth, phase, ...wanted } = check(optionsSchema, options, "arbitraryGame");
  const { map = arbitraryMap(), config = {}, data } = options;
  const start = starterFor(rules);
  return fc
    .record({
      seed: fc.noBias(fc.noShrink(fc.nat(999_999))),
      map: adoptEach(map, (given) => createGame({ seed: 0, map: given, players: [] }).map),
      config: adoptEach(config, (given): Config => rules.parseConfig(given)),
      data: adoptEach<Data | undefined, Data | undefined>(data, (given) => given),
      depth: fc.integer(depth),
      hasData: oneIn(2),
      lights: arbitraryList(arbitraryLightSketch, wanted.lights),
      actors: fc.record({
        players: arbitraryList(arbitraryActorSketch, wanted.players),
        monsters: arbitraryList(arbitraryActorSketch, wanted.monsters),
        entities: arbitraryList(arbitraryActorSketch, wanted.entities),
      }),
    })
    .map(({ hasData, lights, actors, ...world }) => {
      // Only to be read. It is made without the ruleset, whose `onFloor` may count on a player.
      const empty = {
        ...createGame({ seed: 0, map: world.map, players: [] }),
        config: world.config,
        depth: world.depth,
      };
      const players = actors.players.map((each) => somePlayer(empty, each));
      // A ruleset's data has a schema, which would refuse a key of the kit's.
      const makesData = hasData && rules === STOCK && data === undefined;
      const setup = { ...world, phase, players, ...(makesData && { data: someData(diceFrom(world.seed)) }) };
      const started = start(setup);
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

/** A `createGame` that gives nothing for a setup that `onFloor` cannot take, and gives up if it takes none. */
function starterFor(rules: Rules): (setup: GameSetup) => GameState | undefined {
  let discardsLeft = MOST_DISCARDS;
  return (setup) => {
    try {
      const game = rules.createGame(setup);
      // Now it is known that the search for another ends. While shrinking, any number in a row may be unfit.
      discardsLeft = Number.POSITIVE_INFINITY;
      return game;
    } catch (error) {
      if (!isRefusedFloor(error)) throw error;
      if (--discardsLeft > 0) return undefined;
      const fix = "Pass a map, a config and players that suit it.";
      const message = `arbitraryGame: onFloor took none of ${MOST_DISCARDS} setups. ${fix} The last: ${error.message}`;
      throw new WardlightError(error.code, message, error.faults, { cause: error });
    }
  };
}

function somePlayer(empty: GameState, { place, isActive, hasData, diceSeed }: ActorSketch): PlayerInput {
  const dice = diceFrom(diceSeed);
  const torch = someTorch(empty, dice);
  return {
    position: wrapped(groundOf(empty), place),
    loadout: someLoadout(empty, dice),
    ...(isActive && { sanity: Math.floor((empty.config.sanity.start * dice.between(0, 50)) / 100) }),
    inventory: [hasData ? { ...torch, data: someData(dice) } : torch],
    ...(hasData && { data: someData(dice) }),
  };
}
