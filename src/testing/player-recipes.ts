import { type ActionType, type ItemType, type Position, type Terrain, terrainAt } from "../index.js";
import { ITEM_TYPES, perhapsWithData, someFacing, someLoadout, somePocketItem, someTorch } from "./dice.js";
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

/** The part of `RECIPES` for players, their items and their protection. */
export const PLAYER_RECIPES = {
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
    isUsefulWalk: ({ verb }) => verb === "pickUp",
  },
  addItem: { weight: 2, propose: someNewItem },
  removeItem: { weight: 1, propose: ({ state, dice }) => ({ itemId: dice.pick(["nothing", ...itemIdsOf(state)]) }) },

  selectLoadout: {
    weight: 1,
    propose: ({ state, dice, player }) => ({ playerId: player.id, loadout: someLoadout(state, dice) }),
  },
  startInvestigation: { weight: 1, propose: () => ({}) },
  applyProtection: { weight: 10, propose: someProtection },
} satisfies { readonly [Type in ActionType]?: Recipe<Type> };

/** A short or a full step towards a door, towards something of interest, or in any direction, perhaps into a wall. */
function someWalk(aim: Aim): Input<"walkPlayer"> {
  const { dice, near, size } = aim;
  const { id: playerId, position } = aim.player;
  const door = dice.chance(0.6) ? someDoor(aim, "closedDoor", 5) : undefined;
  const { x, y } = door ?? (dice.chance(0.4) ? somePlaceOfInterest(aim) : near(position, 1 + (size >> 5)));
  const share = dice.chance(0.3) ? 1 / 16 : 1;
  return { playerId, by: { x: (x - position.x) * share, y: (y - position.y) * share } };
}

function somePlaceOfInterest({ state, dice, entity }: Aim): Position {
  // A ruleset's own actions usually work at a marker or on a light.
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

/** Targets a door of this terrain if one is in reach, and otherwise any neighbouring tile. */
function doorRecipe(door: Terrain): Recipe<"openDoor" | "closeDoor"> {
  return {
    weight: 3,
    propose: (aim) => ({
      playerId: aim.player.id,
      position: someDoor(aim, door, 1) ?? aim.near(aim.player.position, 1),
    }),
    isUsefulWalk: (move, state) => move.verb === "go" && terrainAt(state, move.to) === door,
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
  if (living.length >= MOST_ACTORS.players || state.players.length >= 2 * MOST_ACTORS.players) return undefined;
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
  // Sage that is burned early would prevent every hunt for the rest of a short game.
  if (itemType === "sage") return threatened || dice.chance(0.1) ? use : undefined;
  const position = dice.chance(0.4) ? near(player.position, 2) : undefined;
  const pours = itemType === "salt" && dice.chance(0.5);
  return { ...use, ...(position && { position }), ...(pours && { lineEnd: near(position ?? player.position, 3) }) };
}

function someNewItem({ state, dice, player, monster, near }: Aim): Input<"addItem"> {
  if (dice.chance(0.3))
    return { item: perhapsWithData(dice, somePocketItem(state, monster.kind, dice)), to: { monsterId: monster.id } };
  return {
    item: perhapsWithData(dice, { ...someTorch(state, dice), ...(dice.chance(0.6) && { id: "heirloom" }) }),
    to: dice.chance(0.5) ? { playerId: player.id } : { position: near(player.position, 2) },
  };
}
