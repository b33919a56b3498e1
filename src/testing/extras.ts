import {
  type Action,
  type ActionType,
  type ActorId,
  createMap,
  type Facing,
  type GameMap,
  type PlayerInput,
  type Position,
  terrainAt,
} from "../index.js";
import type { Aim } from "./aim.js";
import { perhapsWithData } from "./data.js";
import type { Dice } from "./dice.js";

// What is generated only on request. A user's "no monster heals" must not break because the library has grown, so
// whatever is added to it later goes here too.

type Input<Type extends ActionType> = Omit<Action<Type>, "type">;

/** Knobs that vary only with `everything`, or in `ranges`. */
export const EXTRA_KNOBS: ReadonlySet<string> = new Set([
  "sightDegrees",
  "minVisibleBrightness",
  "speed",
  "flanks",
  "needsClearShot",
  "combatVolume",
  "stopsWarnings",
]);

/** With `everything`, these are laid over the input of an action that is generated without it too. */
export function extraFieldsOf<Type extends ActionType>(
  type: Type,
  aim: Aim,
  input: Input<Type>,
): Partial<Input<Type>> | undefined {
  return EXTRA_FIELDS[type]?.(aim, input);
}

const EXTRA_FIELDS: { readonly [Type in ActionType]?: (aim: Aim, input: Input<Type>) => Partial<Input<Type>> } = {
  updatePlayer: ({ dice }) => some(dice, { facing: orNull(dice, someFacing(dice)), hidden: dice.chance(0.5) }),
  attackMonster: ({ dice, size }) => some(dice, { damage: size >> 3 }),
  damagePlayer: (aim) => some(aim.dice, { by: someCause(aim) }),
  damageMonster: (aim) => some(aim.dice, { by: someCause(aim), provoke: false }),
  spawnMonster: ({ dice, anywhere }) => perhapsWithData(dice, someOrders(dice, anywhere)),
  spawnEntity: ({ dice }) => perhapsWithData(dice, {}),
  addPlayer: ({ dice }, { player }) => ({ player: playerWithData(dice, player) }),
  addItem: ({ dice }, { item }) => ({ item: perhapsWithData(dice, item) }),
  dropItem: ({ dice, near, player }) => some(dice, { to: near(player.position, 4) }),
  setTile: ({ dice }) => some(dice, { terrain: "lockedDoor" as const }),
  setLight: (aim) => perhapsWithData(aim.dice, some(aim.dice, { holder: someActor(aim), ...someBeam(aim.dice) }, 0.6)),
  updateEntity: ({ state, dice, anywhere }) =>
    some(dice, {
      control: state.map === null ? ("host" as const) : dice.pick(["auto", "host"] as const),
      home: anywhere(),
      roomId: dice.pick([null, ...(state.map?.rooms ?? []).map(({ id }) => id)]),
      speedFactor: dice.pick([null, 0, 0.5, 2]),
      visible: dice.pick([false, false, true, null]),
      detects: orNull(
        dice,
        state.players.filter(() => dice.chance(0.5)).map(({ id }) => id),
      ),
    }),
};

export function playerWithData(dice: Dice, player: PlayerInput): PlayerInput {
  return perhapsWithData(dice, { ...player, inventory: player.inventory?.map((item) => perhapsWithData(dice, item)) });
}

export function someOrders(
  dice: Dice,
  anywhere: () => Position,
): Pick<Input<"spawnMonster">, "hp" | "facing" | "patrol"> {
  return some(dice, {
    hp: dice.between(1, 30),
    facing: someFacing(dice),
    patrol: Array.from({ length: dice.between(1, 3) }, anywhere),
  });
}

export function someBeam(dice: Dice): Pick<Input<"setLight">, "coneDegrees" | "facing" | "flickers" | "on"> {
  const coneDegrees = dice.pick([1, 45, 90, 180, 360, dice.between(1, 360)]);
  return { coneDegrees, ...some(dice, { facing: someFacing(dice), flickers: true, on: dice.chance(0.3) }) };
}

export function someMonsterUpdate({ dice, monster, player, anywhere }: Aim): Input<"updateMonster"> {
  const place = (): Position | null => orNull(dice, dice.chance(0.5) ? anywhere() : player.position);
  const cleared = some(dice, { facing: null, patrol: null, hp: dice.chance(0.2) ? 0 : 5 }, 0.1);
  const control = dice.pick(["auto", "auto", "host"] as const);
  return {
    monsterId: monster.id,
    ...someOrders(dice, anywhere),
    ...some(dice, { control, goal: place(), trail: place() }),
    ...cleared,
  };
}

/** A door in reach if there is one, and now and then some other tile. */
export function someDoorToClose({ state, dice, player, near }: Aim): Input<"closeDoor"> {
  const { x, y } = player.position;
  const beside = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: Math.round(x) + dx, y: Math.round(y) + dy })));
  const doors = beside.filter((tile) => terrainAt(state, tile) === "openDoor");
  return { playerId: player.id, position: doors.length > 0 ? dice.pick(doors) : near(player.position, 1) };
}

/** A new floor has no monster and no entity, so most tries leave the game where it is. */
export function someFloor({ state: { map, ruleset }, dice }: Aim): Input<"enterFloor"> | undefined {
  if (!dice.chance(0.05)) return undefined;
  // A ruleset may count on its maps' markers.
  return {
    map: map && (ruleset || dice.chance(0.5) ? map : emptied(map)),
    ...some(dice, { depth: dice.between(0, 9) }),
  };
}

/** Of the same size and with the same rooms, so that actions which were aimed at the one suit the other. */
function emptied({ width, height, rooms }: GameMap): GameMap {
  return createMap(width, height, (x, y) => (x % 3 === 2 && y % 3 === 2 ? "wall" : "floor"), { rooms });
}

export function someFacing(dice: Dice): Facing {
  const [x, y] = [dice.between(-3, 3), dice.between(-3, 3)];
  return { x: x === 0 && y === 0 ? 0.5 : x, y };
}

function someActor({ dice, player, monster, entity }: Aim): ActorId {
  return dice.pick([{ playerId: player.id }, { monsterId: monster.id }, { entityId: entity.id }]);
}

function someCause({ dice, player, monster, entity }: Aim): string {
  return dice.pick(["trap", player.id, monster.id, entity.id]);
}

function orNull<Value>(dice: Dice, value: Value): Value | null {
  return dice.chance(0.3) ? null : value;
}

/** Each of the fields with this chance. */
function some<Fields extends object>(dice: Dice, fields: Fields, chance = 0.35): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(() => dice.chance(chance))) as Partial<Fields>;
}
