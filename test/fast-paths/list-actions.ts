import fc from "fast-check";
import { createMap } from "../../src/index.js";
import { allTiles } from "./plain.js";
import { tileIn } from "./worlds.js";

const SIZE = { width: 7, height: 5 };
/** No action aims at these, so a test can fill them. */
const SPARE_ROWS = 40;
const rooms = allTiles(SIZE).map((tile, index) => ({ id: `id-${index}`, ...tile, width: 1, height: 1 }));
export const map = createMap(SIZE.width, SIZE.height + SPARE_ROWS, () => "floor", { rooms });
const id = fc.nat(45).map((number) => `id-${number}`);
const position = tileIn(SIZE);
const playerId = fc.constantFrom("ada", "ada", "ada", "ben");
const item = fc.record({ type: fc.constant("torch"), id, lit: fc.boolean(), fuel: fc.integer({ min: 1, max: 9 }) });
const action = (weight, type, fields = {}, optional = {}) => ({
  weight,
  arbitrary: fc.record(
    { type: fc.constant(type), ...fields, ...optional },
    { requiredKeys: ["type", ...Object.keys(fields)] },
  ),
});

/** Actions that add to, remove from and change each list of a state on `map`, with the players ada and ben. */
export const actions = fc.oneof(
  action(16, "addItem", {
    item,
    to: fc.oneof(
      fc.record({ playerId }),
      fc.record({ playerId }),
      fc.record({ position }),
      fc.record({ monsterId: id }),
    ),
  }),
  action(5, "removeItem", { itemId: id }),
  ...["dropItem", "pickUpItem", "lightTorch", "douseTorch"].map((type) =>
    action(2, type, { playerId }, { itemId: id }),
  ),
  action(6, "spawnMonster", { kind: fc.constant("goblin"), id, position }, { pocketConsumable: item }),
  action(8, "removeMonster", { monsterId: id }),
  action(3, "damageMonster", { monsterId: id, amount: fc.nat(9) }),
  action(4, "setLight", { id, position, radius: fc.constant(2), intensity: fc.nat(255) }),
  action(6, "removeLight", { id }),
  action(6, "setRoomLight", { roomId: id, on: fc.boolean() }),
  action(6, "setTile", { position, terrain: fc.constantFrom("floor", "floor", "wall", "closedDoor", "litFloor") }),
  action(2, "movePlayer", { playerId, to: position }),
  action(1, "addPlayer", { player: fc.record({ id: playerId, position, hp: fc.constant(200) }) }),
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      { type: "removePlayer", playerId: "ben" },
      { type: "damagePlayer", playerId: "ben", amount: 999 },
    ),
  },
  action(1, "endTurn"),
);
