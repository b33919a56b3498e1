import { createGame, entityStatus } from "../../src/index.js";
import { after, at, gameOn, play } from "./scene.js";

export const ATTEMPT = { type: "attemptHunt", entityId: "ghost" };
export const END_HUNT = { type: "endHunt", entityId: "ghost" };
export const SAGE = { type: "applyProtection", itemType: "sage", playerId: "player-1" };

export const wait = (ms) => ({ type: "advance", ms });
export const place = (itemType, position, fields) => ({
  type: "applyProtection",
  itemType,
  position,
  playerId: "player-1",
  ...fields,
});
export const moveGhost = (to, fields) => ({ type: "moveEntity", entityId: "ghost", to, ...fields });
export const summon = (id, kind, position, control = "host") => ({ type: "spawnEntity", id, kind, position, control });

/** An attempt, and the warning that follows it. */
export const START_HUNT = [ATTEMPT, wait(3000)];

/**
 * A game with the entity `ghost`, under host control unless said otherwise. Without a `drawing` it has no map, and
 * one player at (0, 0). In a drawing, `G` is where the ghost spawns.
 */
export function haunting({ drawing, kind = "spirit", position = at(100, 0), control, loadout, ...setup } = {}) {
  const whole = { seed: 1, players: [{ loadout }], ...setup };
  const state = drawing ? gameOn(drawing, { legend: { G: { marker: "ghost" } }, ...whole }) : createGame(whole);
  const marker = state.map?.markers.find(({ name }) => name === "ghost");
  return after(state, summon("ghost", kind, marker?.position ?? position, control));
}

export const ghostOf = (state) => state.entities.find(({ id }) => id === "ghost");
export const statusOf = (state) => entityStatus(state, "ghost");
export const phaseOf = (state) => statusOf(state).huntPhase;
export const metersApart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Each event of these types as `[type, atMs]`. */
export function timeline(step, ...types) {
  return step.events.filter(({ type }) => types.includes(type)).map(({ type, atMs }) => [type, atMs]);
}

/** The straight stretches that entities walk in the next `ms`. */
export function movesIn(state, ms) {
  return play(state, wait(ms)).events.filter(({ type }) => type === "entityMoved");
}

export const lengthOf = (moves) => moves.reduce((sum, { from, position }) => sum + metersApart(from, position), 0);
