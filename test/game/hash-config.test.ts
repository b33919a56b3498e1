import { expect, test } from "vitest";
import * as z from "zod/mini";
import { configSchema, createGame, hashState, loadGame, saveGame } from "../../src/index.js";
import { NULLABLE_GROUPS } from "../../src/model/hashed-knobs.js";

const hobgoblin = { extends: "goblin", hp: 12 };
const gameWith = (config) => createGame({ seed: 1, config });

test("a save from before a knob existed opens, with its checksum and its hash intact", () => {
  const state = gameWith({ monsters: { hobgoblin }, hunt: { warningMs: 1 }, noise: { combatVolume: 0 } });
  const older = JSON.parse(saveGame(state));
  delete older.config.noise;
  delete older.config.hunt.graceMs;
  for (const kind of Object.values(older.config.monsters)) delete kind.wanderChance;
  expect(loadGame(older)).toEqual(state);
  expect(hashState({ ...state, config: older.config })).toBe(hashState(state));
});

test("any knob that differs changes the hash", () => {
  const configs = [
    {},
    { hunt: { warningMs: 1 } },
    { lighting: { maxCarriedLights: null } },
    { lighting: { groundTorch: { color: [255, 196, 153] } } },
    { monsters: { goblin: { torch: null } } },
    { monsters: { wolf: { torch: {} } } },
    { monsters: { hobgoblin } },
    { monsters: { hobgoblin: { extends: "goblin" } } },
    { monsters: { hobgoblin: { extends: "orc" } } },
    { monsters: { hobgoblin, chief: { extends: "hobgoblin" } } },
    { monsters: { hobgoblin, chief: { extends: "hobgoblin", hp: 7 } } },
  ];
  expect(new Set(configs.map((config) => hashState(gameWith(config)))).size).toBe(configs.length);
});

test("every group of knobs that may be null is known to the hash", () => {
  const nullable = ({ properties = {} }) =>
    Object.entries(properties).flatMap(([key, schema]) =>
      schema.anyOf?.[0].type === "object" ? [key] : nullable(schema),
    );
  const groups = new Set(nullable(z.toJSONSchema(configSchema, { io: "input" })));
  expect([...groups]).toEqual(Object.keys(NULLABLE_GROUPS));
});
