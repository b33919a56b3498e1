import { createGame, parseMap } from "../../src/index.js";
import { after, at } from "../support/scene.js";

export const setup = {
  seed: "busy",
  map: parseMap("@...+....\n@........", { rooms: [{ id: "hall", x: 0, y: 0, width: 2, height: 2 }] }),
  config: { monsters: { imp: { extends: "goblin", hp: 2 } } },
  players: [
    { id: "ada", loadout: ["crucifix", "sage", "salt"], inventory: [{ type: "torch", id: "torch", lit: true }] },
    { id: "bob", inventory: [{ type: "other", id: "key", name: "key" }] },
  ],
};

export const actions = [
  { type: "spawnMonster", id: "imp", kind: "imp", position: at(8, 1), alerted: true, control: "host" },
  { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(6, 1), control: "host" },
  { type: "spawnEntity", id: "roamer", kind: "wraith", position: at(7, 1) },
  { type: "setLight", id: "lamp", position: at(3, 0), radius: 3, intensity: 99 },
  { type: "setRoomLight", roomId: "hall", on: false },
  { type: "setTile", position: at(4, 0), terrain: "openDoor" },
  { type: "dropItem", playerId: "bob" },
  { type: "applyProtection", playerId: "ada", itemType: "crucifix" },
  { type: "applyProtection", playerId: "ada", itemType: "salt", position: at(1, 0), lineEnd: at(1, 1) },
  { type: "attemptHunt", entityId: "ghost" },
  { type: "advance", ms: 3200.25 },
  { type: "moveEntity", entityId: "ghost", to: at(1, 1) },
  { type: "applyProtection", playerId: "ada", itemType: "sage" },
];

/** In mid-hunt, with something in every list of the state. */
export const busyGame = after(createGame(setup), ...actions);

/** A plain copy of `value` with the thing at a dotted path replaced, or with `undefined` deleted. */
export function edited(value, path, replacement) {
  const copy = JSON.parse(JSON.stringify(value));
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((parent, key) => parent[key], copy)[last] = replacement;
  return JSON.parse(JSON.stringify(copy));
}
