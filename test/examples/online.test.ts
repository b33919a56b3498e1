import { expect, test } from "vitest";
import { findPath } from "wardlight";
import { newGame } from "../../examples/online/server/new-game.js";
import { abbey } from "../../examples/online/server/rules.js";

test("each of the abbey's relics can be reached from the porch", () => {
  const state = abbey.step(newGame(), { type: "addPlayer", player: {} }).state;
  const reached = state.groundItems.filter(({ position }) => findPath(state, state.players[0].position, position));
  expect(reached.map(({ item }) => item.id)).toEqual(["bell", "chalice", "psalter"]);
});

test("each guard walks to every corner of the patrol that is drawn for it", () => {
  const start = newGame();
  const { events } = abbey.step(start, { type: "advance", ms: 60_000 });
  expect(start.monsters.map(({ patrol }) => patrol.length)).toEqual([4, 4, 2]);
  for (const { id, patrol } of start.monsters) {
    const visited = events.filter((event) => event.type === "monsterMoved" && event.monsterId === id);
    for (const { x, y } of patrol) expect(visited.map(({ position }) => position)).toContainEqual({ x, y });
  }
});

test("no marker shows a player where a guard or the ghost belongs", () => {
  const names = new Set(newGame().map.markers.map(({ name }) => name));
  expect([...names].sort()).toEqual(["bones", "candles", "moss", "player", "tomb", "well"]);
});
