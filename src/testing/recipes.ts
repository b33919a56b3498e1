import { type ActionType, createMap, type DataOwner, type GameMap, type Position, type Terrain } from "../index.js";
import {
  GENERATED_NAMES,
  perhapsWithData,
  someCone,
  someData,
  someGuardFields,
  someJson,
  someNames,
  somePocketItem,
} from "./dice.js";
import { IS_GROUND } from "./map.js";
import { PLAYER_RECIPES } from "./player-recipes.js";
import {
  type Aim,
  type Input,
  itemIdsOf,
  MOST_ACTORS,
  type Recipe,
  someBlow,
  someHarm,
  someMove,
  unlessFirst,
} from "./recipe-parts.js";

const TERRAINS = Object.keys(IS_GROUND) as Terrain[];

/**
 * How to generate each of the library's actions. The compiler reports a missing type. The order of the keys decides
 * which actions a seed generates.
 */
export const RECIPES: { readonly [Type in ActionType]: Recipe<Type> } = {
  advance: { weight: 16, propose: (aim) => ({ ms: someDuration(aim) }) },
  endTurn: { weight: 6, propose: () => ({}) },
  monsterTurn: { weight: 2, propose: ({ dice, monster }) => (dice.chance(0.5) ? {} : { monsterId: monster.id }) },
  tickTorches: { weight: 1, propose: () => ({}) },

  ...PLAYER_RECIPES,

  spawnMonster: { weight: 3, propose: someMonster },
  updateMonster: { weight: 4, propose: someMonsterUpdate },
  attackPlayer: { weight: 2, propose: someBlow },
  moveMonster: {
    weight: 1,
    propose: (aim) => ({ monsterId: aim.monster.id, ...someMove(aim, aim.monster.position, aim.player.position) }),
  },
  damageMonster: {
    weight: 2,
    propose: (aim) => ({ monsterId: aim.monster.id, ...someHarm(aim), ...aim.dice.some({ provoke: false }) }),
  },
  removeMonster: { weight: 1, propose: ({ monster }) => ({ monsterId: monster.id }) },

  spawnEntity: {
    weight: 1,
    propose: ({ state, dice, anywhere }) =>
      state.entities.length >= MOST_ACTORS.entities
        ? undefined
        : perhapsWithData(dice, {
            kind: dice.pick(Object.keys(state.config.entities)),
            position: anywhere(),
            ...((state.map === null || dice.chance(0.5)) && { control: "host" as const }),
          }),
  },
  updateEntity: { weight: 1, propose: someEntityUpdate },
  removeEntity: { weight: 1, propose: ({ state, entity }) => unlessFirst(state.entities, entity, "entityId") },
  moveEntity: {
    weight: 6,
    propose: (aim) => {
      const { position: target } = aim.dice.pick([aim.player, ...aim.state.placedItems, ...aim.state.placedItems]);
      return { entityId: aim.entity.id, ...someMove(aim, aim.entity.position, target) };
    },
  },
  attemptHunt: {
    weight: 7,
    propose: ({ entity, dice }) => ({ entityId: entity.id, ...(dice.chance(0.5) && { force: true }) }),
  },
  endHunt: { weight: 1, propose: ({ entity }) => ({ entityId: entity.id }) },
  catchPlayer: {
    weight: 5,
    // A kill ends a player's part in the game, so most catches are tried only when sage has blinded the entity.
    propose: ({ state, dice, entity, player }) =>
      state.entities.some(({ id, blindUntilMs }) => id === entity.id && blindUntilMs !== null) || dice.chance(0.1)
        ? { entityId: entity.id, playerId: player.id }
        : undefined,
  },

  emitNoise: { weight: 2, propose: ({ anywhere, size }) => ({ position: anywhere(), volume: size >> 3 }) },
  setTile: {
    weight: 1,
    propose: ({ state, dice, near, player }) =>
      state.map === null ? undefined : { position: near(player.position, 3), terrain: dice.pick(TERRAINS) },
  },
  setRoomLight: {
    weight: 1,
    propose: ({ state, dice }) => {
      const roomId = dice.pick(["nowhere", ...(state.map?.rooms ?? []).map(({ id }) => id)]);
      return { roomId, on: state.switchedOffRoomIds.includes(roomId) };
    },
  },
  setLight: { weight: 1, propose: someLight },
  removeLight: { weight: 1, propose: ({ dice }) => ({ id: dice.pick(["lamp", "brazier"]) }) },
  // A user's rule assumes the knobs that its game was given, so none changes unless the user passes `config`.
  setConfig: { weight: 1, propose: () => ({ config: {} }) },

  enterFloor: { weight: 1, propose: someFloor },
  setData: { weight: 4, propose: someDataChange },
  announce: { weight: 2, propose: someAnnouncement },
};

/** A frame, a few seconds, a long wait, or the time until an entity's next timer ends, to catch off-by-one bugs. */
function someDuration({ state, dice, size }: Aim): number {
  const deadlines = state.entities
    .flatMap(({ phaseUntilMs, heldUntilMs, blindUntilMs }) => [phaseUntilMs, heldUntilMs, blindUntilMs])
    .filter((deadline) => deadline !== null && deadline - state.timeMs <= 1500 * size) as number[];
  if (deadlines.length > 0 && dice.chance(0.3)) return Math.min(...deadlines) - state.timeMs - dice.pick([0, 0, 1]);
  if (dice.chance(0.03)) return 1500 * size;
  return dice.chance(0.15) ? 1000 / (60 - (size >> 1)) : 100 + 40 * size;
}

function someMonster({ state, dice, anywhere }: Aim): Input<"spawnMonster"> | undefined {
  if (state.map === null || state.monsters.length >= MOST_ACTORS.monsters) return undefined;
  const kind = dice.pick(Object.keys(state.config.monsters));
  return perhapsWithData<Input<"spawnMonster">>(dice, {
    kind,
    position: anywhere(),
    ...(dice.chance(0.4) && { id: "boss" }),
    ...(dice.chance(0.5) && { alerted: true }),
    ...(dice.chance(0.3) && { control: "host" }),
    ...(dice.chance(0.5) && { pocketConsumable: somePocketItem(state, kind, dice) }),
    ...dice.some({ hp: dice.between(1, 30), ...someGuardFields(dice, anywhere) }),
  });
}

function someMonsterUpdate({ dice, monster, player, anywhere }: Aim): Input<"updateMonster"> {
  const place = (): Position | null => dice.orNull(dice.chance(0.5) ? anywhere() : player.position);
  const control = dice.pick(["auto", "auto", "host"] as const);
  return {
    monsterId: monster.id,
    ...dice.some({
      hp: dice.between(1, 30),
      control,
      goal: place(),
      trail: place(),
      ...someGuardFields(dice, anywhere),
    }),
    ...dice.some({ facing: null, patrol: null, hp: dice.chance(0.2) ? 0 : 5 }, 0.1),
  };
}

function someEntityUpdate({ state, dice, entity, anywhere }: Aim): Input<"updateEntity"> {
  const somePlayerIds = state.players.filter(() => dice.chance(0.5)).map(({ id }) => id);
  return {
    entityId: entity.id,
    brightness: dice.pick([0, 200, null]),
    ...dice.some({
      control: state.map === null ? ("host" as const) : dice.pick(["auto", "host"] as const),
      home: anywhere(),
      roomId: dice.pick([null, ...(state.map?.rooms ?? []).map(({ id }) => id)]),
      speedFactor: dice.pick([null, 0, 0.5, 2]),
      visible: dice.pick([false, false, true, null]),
      detects: dice.orNull(somePlayerIds),
    }),
  };
}

function someLight({ dice, player, monster, entity, anywhere, size }: Aim): Input<"setLight"> {
  const holder = dice.pick([{ playerId: player.id }, { monsterId: monster.id }, { entityId: entity.id }]);
  return perhapsWithData(dice, {
    id: dice.pick(["lamp", "brazier"]),
    position: anywhere(),
    radius: 1 + (size >> 3),
    intensity: dice.between(0, 255),
    ...dice.some({ holder, ...someCone(dice) }, 0.6),
  });
}

/** A new floor has no monsters or entities, so few tries enter one. */
function someFloor({ state: { map, ruleset }, dice }: Aim): Input<"enterFloor"> | undefined {
  if (!dice.chance(0.05)) return undefined;
  // A ruleset may rely on its map's markers, so its games enter the same map again.
  return {
    map: map && (ruleset || dice.chance(0.5) ? map : pillaredHall(map)),
    ...dice.some({ depth: dice.between(0, 9) }),
  };
}

/** A hall with the same size and rooms as the map, so that actions generated for the map suit the hall too. */
function pillaredHall({ width, height, rooms }: GameMap): GameMap {
  return createMap(width, height, (x, y) => (x % 3 === 2 && y % 3 === 2 ? "wall" : "floor"), { rooms });
}

function someDataChange(aim: Aim): Input<"setData"> {
  const { dice } = aim;
  const of = someOwner(aim);
  return {
    ...(of && { of }),
    ...(dice.chance(0.75) && { data: someData(dice) }),
    ...(dice.chance(0.4) && { remove: someNames(dice) }),
  };
}

function someAnnouncement({ dice, player, near }: Aim): Input<"announce"> {
  const audience = dice.pick([undefined, "nobody", "player", "witnesses", "everyone"] as const);
  const position = dice.chance(0.5) ? near(player.position, 4) : undefined;
  const needsPlayer = audience === "player" || (audience === "witnesses" && position === undefined);
  return {
    name: dice.pick(GENERATED_NAMES),
    ...(dice.chance(0.5) && { data: someJson(dice, 1) }),
    ...(position && { position }),
    ...((needsPlayer || dice.chance(0.5)) && { playerId: player.id }),
    ...(audience && { audience }),
  };
}

/** Whose `data` to change. `undefined` stands for the game's own. */
function someOwner({ state, dice, player, monster, entity }: Aim): DataOwner | undefined {
  const pickId = (ids: readonly string[]): string => (ids.length > 0 ? dice.pick(ids) : "nothing");
  return dice.pick([
    undefined,
    { playerId: player.id },
    { monsterId: monster.id },
    { entityId: entity.id },
    { itemId: pickId(itemIdsOf(state)) },
    { lightId: pickId(state.lights.map(({ id }) => id)) },
  ]);
}
