import * as fc from "fast-check";
import * as z from "zod";
import {
  type Action,
  type ConfigInput,
  createGame,
  type GameMap,
  type GameSetup,
  type GameState,
  limits,
  type Phase,
  type PlayerInput,
  type Position,
  parseConfig,
  run,
  terrainAt,
  WardlightError,
} from "../index.js";
import { nameSchema } from "../kernel/scalars.js";
import { check } from "../kernel/validate.js";
import { type Dice, diceFrom } from "./dice.js";
import { someBeam, someOrders } from "./extras.js";
import { changedKnobs } from "./knobs.js";
import { arbitraryMap } from "./map.js";
import { adoptEach, countSchema, listOf, oneIn, type Span } from "./options.js";
import { someLoadout, somePocketItem, someTorch } from "./props.js";

export interface ArbitraryGameOptions {
  /** `arbitraryMap()` by default. With `null` there are no monsters, and the host controls every entity. */
  readonly map?: GameMap | null | fc.Arbitrary<GameMap | null>;
  /** Your knobs over the defaults, or `arbitraryConfig()` to vary them. */
  readonly config?: ConfigInput | fc.Arbitrary<ConfigInput>;
  /** 3 to 8 by default, so most floors are dark. */
  readonly depth?: number | Span;
  /** `"investigation"` by default. */
  readonly phase?: Phase;
  /** 1 to 3 by default. */
  readonly players?: number | Span;
  /** 0 to 5 by default, as far as the map has room. */
  readonly monsters?: number | Span;
  /** 1 or 2 by default. */
  readonly entities?: number | Span;
  /** Every kind of the config by default. */
  readonly monsterKinds?: readonly string[];
  /** Every kind of the config by default. */
  readonly entityKinds?: readonly string[];
  /** Also generates what later releases have added, and will add: locked doors, patrols, facings and held lights. */
  readonly everything?: boolean;
}

const kindsSchema = z.array(nameSchema).min(1).optional();
const optionsSchema = z.strictObject({
  map: z.unknown().optional(),
  config: z.unknown().optional(),
  depth: countSchema(0, 1000).default({ min: 3, max: 8 }),
  phase: z.enum(["equipment", "investigation"]).optional(),
  players: countSchema(0, limits.players).default({ min: 1, max: 3 }),
  monsters: countSchema(0, limits.monsters).default({ min: 0, max: 5 }),
  entities: countSchema(0, limits.entities).default({ min: 1, max: 2 }),
  monsterKinds: kindsSchema,
  entityKinds: kindsSchema,
  everything: z.boolean().default(false),
});

/** How a generated game was made, so that a failure can print it as code. */
export interface Origin {
  readonly setup: GameSetup;
  readonly arrivals: readonly Action[];
}

const origins = new WeakMap<GameState, Origin>();

export function originOf(game: GameState): Origin | undefined {
  return origins.get(game);
}

/** One actor, before there is a map or a config. `place` and `kind` wrap round the choices that there turn out to be. */
const actor = fc.record({
  place: fc.noBias(fc.nat(0xffffff)),
  kind: fc.noBias(fc.nat(0xffff)),
  hosted: oneIn(3),
  roused: oneIn(3),
  luck: fc.noBias(fc.noShrink(fc.nat())),
});
type Actor = typeof actor extends fc.Arbitrary<infer Value> ? Value : never;

/**
 * Games at time 0, with players who carry a torch and protection, monsters and entities. Some monsters are alerted and
 * some entities have begun their warning, so that things happen soon. Ids are the default ones, such as `player-1`.
 *
 * @example
 * arbitraryGame({ config: { protection: { sage: { blindMs: 2000 } } }, entityKinds: ["demon"], monsters: 0 });
 */
export function arbitraryGame(options: ArbitraryGameOptions = {}): fc.Arbitrary<GameState> {
  const { depth, phase, players, monsters, entities, everything, ...kinds } = check(
    optionsSchema,
    options,
    "arbitraryGame",
  );
  const { map = arbitraryMap({ everything }), config = {} } = options;
  return fc
    .record({
      seed: fc.noBias(fc.noShrink(fc.nat(999_999))),
      map: adoptEach(map, (given) => createGame({ seed: 0, map: given, players: [] }).map),
      config: adoptEach(config, parseConfig),
      depth: fc.integer(depth),
      cast: fc.record({
        players: listOf(actor, players),
        monsters: listOf(actor, monsters),
        entities: listOf(actor, entities),
      }),
    })
    .map(({ cast, ...world }) => {
      const empty = createGame({ ...world, phase, players: [] });
      const ground = groundOf(empty);
      const joining = cast.players.map((each) => playerOf(empty, each, ground));
      const arrivals = [
        ...monstersOf(empty, cast.monsters, freeOf(ground, joining), kinds.monsterKinds),
        ...entitiesOf(empty, cast.entities, ground, kinds.entityKinds),
      ];
      if (everything) arrivals.push(...extrasFor(arrivals, joining.length, ground, diceFrom(world.seed)));
      const setup = { ...world, phase, players: joining };
      const { state } = run(createGame(setup), arrivals);
      origins.set(state, { setup: { ...setup, config: changedKnobs(world.config) as ConfigInput }, arrivals });
      return state;
    });
}

/** Without a map, the actors begin in a square of this side. */
const OPEN_WORLD_SIDE = 10;

const groundByMap = new WeakMap<GameMap, Position[]>();

function groundOf(empty: GameState): readonly Position[] {
  const { map } = empty;
  const known = map && groundByMap.get(map);
  if (known) return known;
  const ground: Position[] = [];
  for (let y = 0; y < (map?.height ?? OPEN_WORLD_SIDE); y++) {
    for (let x = 0; x < (map?.width ?? OPEN_WORLD_SIDE); x++) {
      if (!["wall", "window", "closedDoor", "lockedDoor"].includes(terrainAt(empty, { x, y }))) ground.push({ x, y });
    }
  }
  if (ground.length === 0) throw new WardlightError("invalidMap", "arbitraryGame: map: it has no floor. Draw some.");
  if (map) groundByMap.set(map, ground);
  return ground;
}

function freeOf(ground: readonly Position[], players: readonly PlayerInput[]): Position[] {
  const taken = new Set(players.map(({ position }) => position));
  return ground.filter((tile) => !taken.has(tile));
}

function playerOf(empty: GameState, { place, roused, luck }: Actor, ground: readonly Position[]): PlayerInput {
  const dice = diceFrom(luck);
  return {
    position: wrapped(ground, place),
    loadout: someLoadout(empty, dice),
    inventory: [someTorch(empty, dice)],
    ...(roused && { sanity: Math.floor((empty.config.sanity.start * dice.between(0, 50)) / 100) }),
  };
}

function monstersOf(
  empty: GameState,
  actors: readonly Actor[],
  freeTiles: Position[],
  kinds: readonly string[] = Object.keys(empty.config.monsters),
): Action[] {
  if (empty.map === null) return [];
  return actors.slice(0, freeTiles.length).map(({ place, kind: choice, hosted, roused, luck }) => {
    const dice = diceFrom(luck);
    const kind = wrapped(kinds, choice);
    return {
      type: "spawnMonster",
      kind,
      position: freeTiles.splice(place % freeTiles.length, 1)[0],
      ...(hosted && { control: "host" }),
      ...(roused && { alerted: true }),
      ...(dice.chance(0.6) && { pocketConsumable: somePocketItem(empty, kind, dice) }),
    };
  });
}

function entitiesOf(
  empty: GameState,
  actors: readonly Actor[],
  ground: readonly Position[],
  kinds: readonly string[] = Object.keys(empty.config.entities),
): Action[] {
  return actors.flatMap(({ place, kind, hosted, roused }, index): Action[] => {
    const spawn: Action = {
      type: "spawnEntity",
      kind: wrapped(kinds, kind),
      position: wrapped(ground, place),
      ...((hosted || empty.map === null) && { control: "host" }),
    };
    const attempts = roused && empty.phase === "investigation";
    return attempts ? [spawn, { type: "attemptHunt", entityId: `entity-${index + 1}` }] : [spawn];
  });
}

/** Orders for the monsters that `arrivals` spawn, and lights for some actors of every sort. */
function extrasFor(
  arrivals: readonly Action[],
  playerCount: number,
  ground: readonly Position[],
  dice: Dice,
): Action[] {
  const ids = (stem: string, count: number): string[] =>
    Array.from({ length: count }, (_, index) => `${stem}-${index + 1}`);
  const spawned = (type: Action["type"]): number => arrivals.filter((action) => action.type === type).length;
  const monsters = ids("monster", spawned("spawnMonster")).map((monsterId) => ({ monsterId }));
  const holders = [
    ...ids("player", playerCount).map((playerId) => ({ playerId })),
    ...monsters,
    ...ids("entity", spawned("spawnEntity")).map((entityId) => ({ entityId })),
  ].filter(() => dice.chance(0.3));
  return [
    ...monsters.map(
      (monster): Action => ({ type: "updateMonster", ...monster, ...someOrders(dice, () => dice.pick(ground)) }),
    ),
    ...holders.map(
      (holder, index): Action => ({
        type: "setLight",
        id: `held-${index + 1}`,
        holder,
        radius: dice.between(2, 12),
        intensity: 255,
        ...someBeam(dice),
      }),
    ),
  ];
}

function wrapped<Choice>(choices: readonly Choice[], index: number): Choice {
  return choices[index % choices.length];
}
