import { expect } from "vitest";
import { lightAt } from "../../src/index.js";
import { after, at, gameOn, STILL_MONSTERS } from "./scene.js";

export const TURN = { type: "endTurn" };
export const MONSTER_TURN = { type: "monsterTurn" };
export const BURN = { type: "tickTorches" };

export const torch = (fields) => ({ type: "torch", lit: false, fuel: 100, ...fields });
export const litTorch = (fields) => torch({ lit: true, ...fields });
export const times = (count, action) => Array.from({ length: count }, () => action);
export const teleport = (to, playerId) => ({ type: "movePlayer", playerId, to, teleport: true });
export const spawn = (position, fields) => ({
  type: "spawnMonster",
  kind: "goblin",
  position,
  pocketConsumable: null,
  ...fields,
});
export const lamp = (position, radius, intensity, fields) => ({
  type: "setLight",
  id: "lamp",
  position,
  radius,
  intensity,
  ...fields,
});

/**
 * A dark floor from a drawing. Each letter is a monster with that letter for its id: a goblin with an empty pocket
 * that does not wander, unless `monsters[letter]` says otherwise. They spawn in alphabetical order.
 */
export function dungeon(drawing, { monsters = {}, config = {}, ...setup } = {}) {
  const letters = [...new Set(drawing.match(/[a-z]/g))].sort();
  const kinds = { ...config.monsters };
  for (const [kind, still] of Object.entries(STILL_MONSTERS)) kinds[kind] = { ...still, ...kinds[kind] };
  const legend = Object.fromEntries(letters.map((letter) => [letter, { marker: letter }]));
  const state = gameOn(drawing, { legend, config: { ...config, monsters: kinds }, ...setup });
  const placeOf = (letter) => state.map.markers.find((marker) => marker.name === letter).position;
  return after(state, ...letters.map((letter) => spawn(placeOf(letter), { id: letter, ...monsters[letter] })));
}

/** One row of floor: the player at x = 0, and the monster `a` that many tiles away. */
export function corridor(tiles, setup) {
  return dungeon(`@${".".repeat(tiles - 1)}a..`, setup);
}

export const monsterOf = (state, id = "a") => state.monsters.find((monster) => monster.id === id);

/** The state after each of so many turns. */
export function turns(start, count, turn = TURN) {
  let state = start;
  return Array.from({ length: count }, () => {
    state = after(state, turn);
    return state;
  });
}

/** The column of one monster in each of the states, as a string of digits. */
export const columns = (states, index = 0) => states.map(({ monsters }) => monsters[index].position.x).join("");

/** Checks that `draw` gives the expected picture, one call for each tile of the map. Spaces do not count. */
export function expectPicture(state, draw, expected) {
  const { width, height } = state.map;
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => draw(at(x, y))));
  const expectedRows = expected.trim().split("\n");
  expect(rows.map((row) => row.join(""))).toEqual(expectedRows.map((row) => row.replaceAll(" ", "")));
}

/** Draws the map's own symbol on each of `tiles`, and `?` on the rest. */
export function showOnly(state, tiles) {
  const shown = new Set(tiles.map(({ x, y }) => `${x},${y}`));
  return ({ x, y }) => (shown.has(`${x},${y}`) ? state.map.rows[y][x] : "?");
}

/** Draws `*` where there is any light, and the map's own symbol elsewhere. */
export function showLight(state) {
  return (tile) => (lightAt(state, tile) > 0 ? "*" : state.map.rows[tile.y][tile.x]);
}
