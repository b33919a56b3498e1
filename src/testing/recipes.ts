import {
  type Action,
  type ActionType,
  createMap,
  type GameMap,
  type GameState,
  type ItemType,
  type Position,
  type Terrain,
  terrainAt,
} from "../index.js";
import type { Move } from "../moves/index.js";
import type { Aim } from "./aim.js";
import { belongingsOf } from "./belongings.js";
import { perhapsWithData, someAnnouncement, someDataChange } from "./data.js";
import { guardDuty, someBeam, someFacing } from "./facings.js";
import { IS_GROUND } from "./ground.js";
import { ITEM_TYPES, someLoadout, somePocketItem, someTorch } from "./items.js";

type Input<Type extends ActionType> = Omit<Action<Type>, "type">;

export interface Recipe<Type extends ActionType = ActionType> {
  /** How often this type is tried, against the others. */
  readonly weight: number;
  /** A well-formed input that the rules may yet refuse, or nothing if the action would throw or has no point. */
  propose(aim: Aim): Input<Type> | undefined;
  /** Whether a move's walk may make the action legal, if it is not where the player stands. */
  readonly leadsThere?: (move: Move, state: GameState) => boolean;
}

const TERRAINS = Object.keys(IS_GROUND) as Terrain[];

/** Spawning stops here, so that a long game stays quick and far from the library's limits. */
const CROWD = { players: 4, monsters: 12, entities: 4 };

/** How to make each action. The type lets no action be left out. */
export const RECIPES: { readonly [Type in ActionType]: Recipe<Type> } = {
  advance: { weight: 16, propose: (aim) => ({ ms: someDuration(aim) }) },
  endTurn: { weight: 6, propose: () => ({}) },
  monsterTurn: { weight: 2, propose: ({ dice, monster }) => (dice.chance(0.5) ? {} : { monsterId: monster.id }) },
  tickTorches: { weight: 1, propose: () => ({}) },

  movePlayer: {
    weight: 10,
    propose: (aim) => ({ playerId: aim.player.id, ...someMove(aim, aim.player.position, somePlaceOfInterest(aim)) }),
  },
  walkPlayer: { weight: 7, propose: someWalk },
  updatePlayer: { weight: 4, propose: (aim) => ({ playerId: aim.player.id, ...someStatus(aim) }) },
  attackMonster: { weight: 3, propose: someBlow },
  damagePlayer: { weight: 1, propose: (aim) => ({ playerId: aim.player.id, ...someHarm(aim) }) },
  openDoor: doorRecipe("closedDoor"),
  closeDoor: doorRecipe("openDoor"),
  addPlayer: { weight: 1, propose: someNewPlayer },
  removePlayer: { weight: 1, propose: ({ state, player }) => unlessFirst(state.players, player, "playerId") },

  lightTorch: { weight: 3, propose: ({ player }) => ({ playerId: player.id }) },
  douseTorch: { weight: 2, propose: ({ player }) => ({ playerId: player.id }) },
  dropItem: {
    weight: 2,
    propose: ({ dice, near, player }) => ({ playerId: player.id, ...dice.some({ to: near(player.position, 4) }) }),
  },
  pickUpItem: {
    weight: 3,
    propose: ({ player }) => ({ playerId: player.id }),
    leadsThere: ({ verb }) => verb === "pickUp",
  },
  addItem: { weight: 2, propose: someNewItem },
  removeItem: { weight: 1, propose: ({ state, dice }) => ({ itemId: dice.pick(["nothing", ...itemIdsOf(state)]) }) },

  selectLoadout: {
    weight: 1,
    propose: ({ state, dice, player }) => ({ playerId: player.id, loadout: someLoadout(state, dice) }),
  },
  startInvestigation: { weight: 1, propose: () => ({}) },
  applyProtection: { weight: 10, propose: someProtection },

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
      state.entities.length >= CROWD.entities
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
    // A kill ends a player's part in the game, so most tries wait for sage to be there to stop them.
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
  // A rule is about the knobs that its game was given, so none changes unless the caller brings the changes.
  setConfig: { weight: 1, propose: () => ({ config: {} }) },

  enterFloor: { weight: 1, propose: someFloor },
  setData: { weight: 4, propose: someDataChange },
  announce: { weight: 2, propose: someAnnouncement },
};

/** A frame, a few seconds, a long wait, or right up to the end of a timer, where the mistakes are. */
function someDuration({ state, dice, size }: Aim): number {
  const deadlines = state.entities
    .flatMap(({ phaseUntilMs, heldUntilMs, blindUntilMs }) => [phaseUntilMs, heldUntilMs, blindUntilMs])
    .filter((deadline) => deadline !== null && deadline - state.timeMs <= 1500 * size) as number[];
  if (deadlines.length > 0 && dice.chance(0.3)) return Math.min(...deadlines) - state.timeMs - dice.pick([0, 0, 1]);
  if (dice.chance(0.03)) return 1500 * size;
  return dice.chance(0.15) ? 1000 / (60 - (size >> 1)) : 100 + 40 * size;
}

function someMove(
  { dice, near, size, anywhere }: Aim,
  from: Position,
  target: Position,
): Omit<Action<"moveEntity">, "type" | "entityId"> {
  if (dice.chance(0.1)) return { to: anywhere(), teleport: true };
  return { to: dice.chance(0.4) ? near(target, dice.between(0, 1)) : near(from, 1 + (size >> 5)) };
}

/** A frame's worth or a stride: at a door, at something of interest, or any way. Walls are met by chance. */
function someWalk(aim: Aim): Input<"walkPlayer"> {
  const {
    dice,
    near,
    size,
    player: { id: playerId, position },
  } = aim;
  const door = dice.chance(0.6) ? someDoor(aim, "closedDoor", 5) : undefined;
  const { x, y } = door ?? (dice.chance(0.4) ? somePlaceOfInterest(aim) : near(position, 1 + (size >> 5)));
  const share = dice.chance(0.3) ? 1 / 16 : 1;
  return { playerId, by: { x: (x - position.x) * share, y: (y - position.y) * share } };
}

function somePlaceOfInterest({ state, dice, entity }: Aim): Position {
  // What a ruleset's own actions work on mostly stands at a marker, or is a light.
  const fixtures = state.ruleset ? [...state.lights, ...(state.map?.markers ?? [])] : [];
  return dice.pick([entity, ...state.monsters, ...state.groundItems, ...state.placedItems, ...fixtures]).position;
}

function someStatus({ state, dice, size }: Aim): Input<"updatePlayer"> {
  const { players, sanity } = state.config;
  const change = dice.pick([
    { [dice.pick(["sneaking", "electronics", "speaking"])]: dice.chance(0.7) },
    { uvLight: dice.chance(0.8) },
    { sanity: Math.floor((sanity.start * size) / 150) },
    { hp: dice.chance(0.05) ? 0 : players.hp },
    { brightness: dice.pick([null, null, 0, 200]) },
  ]);
  return { ...change, ...dice.some({ facing: dice.orNull(someFacing(dice)), hidden: dice.chance(0.5) }) };
}

/** Between a player and a monster, either way. */
function someBlow({ dice, player, monster, size }: Aim): Input<"attackPlayer"> {
  return { playerId: player.id, monsterId: monster.id, ...dice.some({ damage: size >> 3 }) };
}

function someHarm({ dice, player, monster, entity, size }: Aim): Pick<Input<"damagePlayer">, "amount" | "by"> {
  return { amount: size >> 2, ...dice.some({ by: dice.pick(["trap", player.id, monster.id, entity.id]) }) };
}

/** It handles such a door in reach if there is one, and otherwise some other tile. */
function doorRecipe(door: Terrain): Recipe<"openDoor" | "closeDoor"> {
  return {
    weight: 3,
    propose: (aim) => ({
      playerId: aim.player.id,
      position: someDoor(aim, door, 1) ?? aim.near(aim.player.position, 1),
    }),
    leadsThere: (move, state) => move.verb === "go" && terrainAt(state, move.to) === door,
  };
}

function someDoor({ state, dice, player: { position } }: Aim, door: Terrain, tiles: number): Position | undefined {
  const around = (middle: number): number[] =>
    Array.from({ length: 2 * tiles + 1 }, (_, n) => Math.round(middle) - tiles + n);
  const doors = around(position.y)
    .flatMap((y) => around(position.x).map((x) => ({ x, y })))
    .filter((tile) => terrainAt(state, tile) === door);
  return doors.length > 0 ? dice.pick(doors) : undefined;
}

function someNewPlayer({ state, dice, anywhere }: Aim): Input<"addPlayer"> | undefined {
  const living = state.players.filter(({ alive }) => alive);
  if (living.length >= CROWD.players || state.players.length >= 2 * CROWD.players) return undefined;
  const inventory = [perhapsWithData(dice, someTorch(state, dice))];
  const overfull = Array<ItemType>(state.config.protection.slots + 1).fill("salt");
  const loadout = dice.chance(0.3) ? overfull : someLoadout(state, dice);
  return { player: perhapsWithData(dice, { position: anywhere(), loadout, inventory }) };
}

function someProtection({ state, dice, player, near }: Aim): Input<"applyProtection"> | undefined {
  const carried = player.loadout.map(({ type }) => type);
  const threatened = state.entities.some(({ huntPhase }) => huntPhase === "hunting");
  const itemType: ItemType =
    threatened && carried.includes("sage") ? "sage" : dice.pick(carried.length > 0 ? carried : ITEM_TYPES);
  const use = { playerId: player.id, itemType };
  // Sage that is burned early holds off every hunt for the rest of a short game.
  if (itemType === "sage") return threatened || dice.chance(0.1) ? use : undefined;
  const position = dice.chance(0.4) ? near(player.position, 2) : undefined;
  const pours = itemType === "salt" && dice.chance(0.5);
  return { ...use, ...(position && { position }), ...(pours && { lineEnd: near(position ?? player.position, 3) }) };
}

function someMonster({ state, dice, anywhere }: Aim): Input<"spawnMonster"> | undefined {
  if (state.map === null || state.monsters.length >= CROWD.monsters) return undefined;
  const kind = dice.pick(Object.keys(state.config.monsters));
  return perhapsWithData<Input<"spawnMonster">>(dice, {
    kind,
    position: anywhere(),
    ...(dice.chance(0.4) && { id: "boss" }),
    ...(dice.chance(0.5) && { alerted: true }),
    ...(dice.chance(0.3) && { control: "host" }),
    ...(dice.chance(0.5) && { pocketConsumable: somePocketItem(state, kind, dice) }),
    ...dice.some({ hp: dice.between(1, 30), ...guardDuty(dice, anywhere) }),
  });
}

function someMonsterUpdate({ dice, monster, player, anywhere }: Aim): Input<"updateMonster"> {
  const place = (): Position | null => dice.orNull(dice.chance(0.5) ? anywhere() : player.position);
  const control = dice.pick(["auto", "auto", "host"] as const);
  return {
    monsterId: monster.id,
    ...dice.some({ hp: dice.between(1, 30), control, goal: place(), trail: place(), ...guardDuty(dice, anywhere) }),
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
    ...dice.some({ holder, ...someBeam(dice) }, 0.6),
  });
}

/** A new floor has no monster and no entity, so most tries leave the game where it is. */
function someFloor({ state: { map, ruleset }, dice }: Aim): Input<"enterFloor"> | undefined {
  if (!dice.chance(0.05)) return undefined;
  // A ruleset may count on its maps' markers.
  return {
    map: map && (ruleset || dice.chance(0.5) ? map : pillared(map)),
    ...dice.some({ depth: dice.between(0, 9) }),
  };
}

/** A hall of the same size and with the same rooms, so that actions which were aimed at the one suit the other. */
function pillared({ width, height, rooms }: GameMap): GameMap {
  return createMap(width, height, (x, y) => (x % 3 === 2 && y % 3 === 2 ? "wall" : "floor"), { rooms });
}

function someNewItem({ state, dice, player, monster, near }: Aim): Input<"addItem"> {
  if (dice.chance(0.3))
    return { item: perhapsWithData(dice, somePocketItem(state, monster.kind, dice)), to: { monsterId: monster.id } };
  return {
    item: perhapsWithData(dice, { ...someTorch(state, dice), ...(dice.chance(0.6) && { id: "heirloom" }) }),
    to: dice.chance(0.5) ? { playerId: player.id } : { position: near(player.position, 2) },
  };
}

/** The first player and the first entity are spared, so that a rule can name them. */
function unlessFirst<Key extends string>(
  actors: readonly { readonly id: string }[],
  { id }: { readonly id: string },
  key: Key,
): Record<Key, string> | undefined {
  return actors[0]?.id === id ? undefined : ({ [key]: id } as Record<Key, string>);
}

function itemIdsOf(state: GameState): string[] {
  return belongingsOf(state).map(({ item }) => item.id);
}
