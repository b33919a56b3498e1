import { expect, it } from "vitest";
import * as z from "zod/mini";
import { storedStateSchema } from "../../src/game/state-schema.js";
import { loadGame } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { busyGame, edited } from "./busy-game.js";

// The fields come from the schema, so a place or a deadline that is added there fails here until `loadGame` checks it.

function* fieldsOf(shape, path = []) {
  yield { path: path.join("."), name: path.at(-1), shape };
  for (const choice of shape.anyOf ?? shape.oneOf ?? []) yield* fieldsOf(choice, path);
  if (shape.items) yield* fieldsOf(shape.items, [...path, "0"]);
  for (const [key, child] of Object.entries(shape.properties ?? {})) yield* fieldsOf(child, [...path, key]);
}

const fields = [...fieldsOf(z.toJSONSchema(storedStateSchema, { unrepresentable: "any" }))];
const pathsWhere = (fits) => [...new Set(fields.filter(fits).map(({ path }) => path))];
const DIRECTIONS = ["facing", "heading", "postFacing"];
const places = pathsWhere(({ name, shape }) => shape.properties?.x && !DIRECTIONS.includes(name));
const deadlines = pathsWhere(({ name }) => /untilMs$/i.test(name));

const errand = { purpose: "chase", destination: { x: 0, y: 0 }, waypoint: null };
const game = edited(edited(busyGame, "entities.0.errand", errand), "monsters.0.patrol", [{ x: 8, y: 1 }]);

function expectFault(path, value, fault) {
  expectError(() => loadGame(edited(game, path, value)), "invalidSave", `${path.replaceAll(".0", "[0]")}: ${fault}`);
}

it("finds the places and deadlines of a state that is sound", () => {
  expect(loadGame(game)).toEqual(game);
  expect(places).toEqual(expect.arrayContaining(["players.0.position", "entities.0.errand.waypoint"]));
  expect(deadlines).toEqual(expect.arrayContaining(["smoke.0.untilMs", "entities.0.heldUntilMs"]));
});

it.each(places)("loadGame refuses %s outside the map", (path) => {
  const place = path.split(".").reduce((parent, key) => parent[key], game);
  expectFault(path, { ...place, x: 50, y: 0 }, "(50, 0) is outside");
});

it.each(deadlines)("loadGame refuses %s in the past", (path) => {
  expectFault(path, 1, "got 1, which is not after timeMs");
});
