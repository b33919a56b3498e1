import type { Action, ActionType, GameState, ItemType, Position, Terrain } from "../index.js";
import type { Aim } from "./aim.js";
import { belongingsOf } from "./belongings.js";
import { someAnnouncement, someDataChange } from "./data.js";
import { someDoorToClose, someFloor, someMonsterUpdate } from "./extras.js";
import { ITEM_TYPES, someLoadout, somePocketItem, someTorch } from "./items.js";

export interface Recipe<Type extends ActionType = ActionType> {
  /** How often this type is tried, against the others. */
  readonly weight: number;
  /** It is tried only where it is named, or with `everything`. */
  readonly isExtra?: true;
  /** A well-formed input that the rules may yet refuse, or nothing if the action would throw or has no point. */
  propose(aim: Aim): Omit<Action<Type>, "type"> | undefined;
}

/** Those that are generated without `everything`, so the list never grows. */
const USUAL_TERRAINS: readonly Terrain[] = [
  "floor",
  "litFloor",
  "wall",
  "closedDoor",
  "openDoor",
  "window",
  "hidingSpot",
];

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
  updatePlayer: { weight: 4, propose: (aim) => ({ playerId: aim.player.id, ...someStatus(aim) }) },
  attackMonster: { weight: 3, propose: ({ player, monster }) => ({ playerId: player.id, monsterId: monster.id }) },
  damagePlayer: { weight: 1, propose: ({ player, size }) => ({ playerId: player.id, amount: size >> 2 }) },
  addPlayer: {
    weight: 1,
    propose: ({ state, dice, anywhere }) =>
      state.players.filter(({ alive }) => alive).length >= CROWD.players || state.players.length >= 2 * CROWD.players
        ? undefined
        : { player: { position: anywhere(), loadout: someLoadout(state, dice), inventory: [someTorch(state, dice)] } },
  },
  removePlayer: { weight: 1, propose: ({ state, player }) => unlessFirst(state.players, player, "playerId") },

  lightTorch: { weight: 3, propose: ({ player }) => ({ playerId: player.id }) },
  douseTorch: { weight: 2, propose: ({ player }) => ({ playerId: player.id }) },
  dropItem: { weight: 2, propose: ({ player }) => ({ playerId: player.id }) },
  pickUpItem: { weight: 3, propose: ({ player }) => ({ playerId: player.id }) },
  addItem: { weight: 2, propose: someNewItem },
  removeItem: { weight: 1, propose: ({ state, dice }) => ({ itemId: dice.pick(["nothing", ...itemIdsOf(state)]) }) },

  selectLoadout: {
    weight: 1,
    propose: ({ state, dice, player }) => ({ playerId: player.id, loadout: someLoadout(state, dice) }),
  },
  startInvestigation: { weight: 1, propose: () => ({}) },
  applyProtection: { weight: 10, propose: someProtection },

  spawnMonster: { weight: 3, propose: someMonster },
  moveMonster: {
    weight: 1,
    propose: (aim) => ({ monsterId: aim.monster.id, ...someMove(aim, aim.monster.position, aim.player.position) }),
  },
  damageMonster: { weight: 2, propose: ({ monster, size }) => ({ monsterId: monster.id, amount: size >> 2 }) },
  removeMonster: { weight: 1, propose: ({ monster }) => ({ monsterId: monster.id }) },

  spawnEntity: {
    weight: 1,
    propose: ({ state, dice, anywhere }) =>
      state.entities.length >= CROWD.entities
        ? undefined
        : {
            kind: dice.pick(Object.keys(state.config.entities)),
            position: anywhere(),
            ...((state.map === null || dice.chance(0.5)) && { control: "host" }),
          },
  },
  updateEntity: {
    weight: 1,
    propose: ({ entity, dice }) => ({ entityId: entity.id, brightness: dice.pick([0, 200, null]) }),
  },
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
      state.map === null ? undefined : { position: near(player.position, 3), terrain: dice.pick(USUAL_TERRAINS) },
  },
  setRoomLight: {
    weight: 1,
    propose: ({ state, dice }) => {
      const roomId = dice.pick(["nowhere", ...(state.map?.rooms ?? []).map(({ id }) => id)]);
      return { roomId, on: state.switchedOffRoomIds.includes(roomId) };
    },
  },
  setLight: {
    weight: 1,
    propose: ({ dice, anywhere, size }) => ({
      id: dice.pick(["lamp", "brazier"]),
      position: anywhere(),
      radius: 1 + (size >> 3),
      intensity: dice.between(0, 255),
    }),
  },
  removeLight: { weight: 1, propose: ({ dice }) => ({ id: dice.pick(["lamp", "brazier"]) }) },
  // A rule is about the knobs that its game was given, so none changes unless the caller brings the changes.
  setConfig: { weight: 1, propose: () => ({ config: {} }) },

  updateMonster: { weight: 4, isExtra: true, propose: someMonsterUpdate },
  attackPlayer: {
    weight: 2,
    isExtra: true,
    propose: ({ dice, monster, player, size }) => ({
      monsterId: monster.id,
      playerId: player.id,
      ...(dice.chance(0.3) && { damage: size >> 3 }),
    }),
  },
  closeDoor: { weight: 3, isExtra: true, propose: someDoorToClose },
  enterFloor: { weight: 1, isExtra: true, propose: someFloor },
  setData: { weight: 4, isExtra: true, propose: someDataChange },
  announce: { weight: 2, isExtra: true, propose: someAnnouncement },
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

export function somePlaceOfInterest({ state, dice, entity }: Aim): Position {
  // What a ruleset's own actions work on mostly stands at a marker, or is a light.
  const fixtures = state.ruleset ? [...state.lights, ...(state.map?.markers ?? [])] : [];
  return dice.pick([entity, ...state.monsters, ...state.groundItems, ...state.placedItems, ...fixtures]).position;
}

function someStatus({ state, dice, size }: Aim): Omit<Action<"updatePlayer">, "type"> {
  const { players, sanity } = state.config;
  return dice.pick([
    { [dice.pick(["sneaking", "electronics", "speaking"])]: dice.chance(0.7) },
    { uvLight: dice.chance(0.8) },
    { sanity: Math.floor((sanity.start * size) / 150) },
    { hp: dice.chance(0.05) ? 0 : players.hp },
    { brightness: dice.pick([null, null, 0, 200]) },
  ]);
}

function someProtection({ state, dice, player, near }: Aim): Omit<Action<"applyProtection">, "type"> | undefined {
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

function someMonster({ state, dice, anywhere }: Aim): Omit<Action<"spawnMonster">, "type"> | undefined {
  if (state.map === null || state.monsters.length >= CROWD.monsters) return undefined;
  const kind = dice.pick(Object.keys(state.config.monsters));
  return {
    kind,
    position: anywhere(),
    ...(dice.chance(0.4) && { id: "boss" }),
    ...(dice.chance(0.5) && { alerted: true }),
    ...(dice.chance(0.3) && { control: "host" }),
    ...(dice.chance(0.5) && { pocketConsumable: somePocketItem(state, kind, dice) }),
  };
}

function someNewItem({ state, dice, player, monster, near }: Aim): Omit<Action<"addItem">, "type"> {
  if (dice.chance(0.3)) return { item: somePocketItem(state, monster.kind, dice), to: { monsterId: monster.id } };
  return {
    item: { ...someTorch(state, dice), ...(dice.chance(0.6) && { id: "heirloom" }) },
    to: dice.chance(0.5) ? { playerId: player.id } : { position: near(player.position, 2) },
  };
}

/** The first player and the first entity are never removed, so that a rule can name them. */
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
