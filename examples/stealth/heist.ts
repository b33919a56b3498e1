import { type ConfigInput, defineRuleset, fieldOfView, playerOf, type Terrain, terrainAt } from "wardlight";
import * as z from "zod/mini";
import { rollBlow, rollWound } from "./fights.js";
import { furnish, leave } from "./floors.js";
import { countAlarm, handLantern, tendSconces } from "./guards.js";
import { shunLight } from "./lurkers.js";
import { data, knobs, type QueryContext } from "./schema.js";
import { douse, relight, sconcesOf } from "./sconces.js";
import { throwTorch, unlock } from "./thief.js";
import { view } from "./view.js";

const config: ConfigInput = {
  world: { turnMs: 300 },
  lighting: { darkFromDepth: 0 },
  // A thief's eyes are used to the dark.
  players: { hp: 30, minVisibleBrightness: 0 },
  torches: { playerFuel: { min: 60, max: 80 } },
  monsters: {
    guard: {
      hp: 9,
      damage: 0,
      torch: null,
      speed: 0.5,
      sightTiles: 8,
      sightDegrees: 100,
      darkSightTiles: 1,
      // A halberd reaches over one tile, and not past a comrade.
      attackTiles: 2,
      flanks: true,
    },
    lurker: { extends: "bat", hp: 16, damage: 0, sightTiles: 3, alertTurns: 6, flanks: true },
  },
};

const aim = z.object({ position: z.object({ x: z.int(), y: z.int() }) });

/** Take the key from under the lurker, unlock the stairs, and stay out of the guards' light. */
export const heist = defineRuleset({
  name: "heist",
  config,
  knobs,
  data,
  actions: {
    douse: { byPlayers: true, apply: douse, choices: () => [{}] },
    throw: {
      input: aim,
      byPlayers: true,
      oncePerTurn: true,
      apply: throwTorch,
      choices: (context, playerId) => around(context, playerId, context.knobs.throwTiles, "floor"),
    },
    unlock: {
      input: aim,
      byPlayers: true,
      apply: unlock,
      choices: (context, playerId) => around(context, playerId, 2, "lockedDoor"),
    },
    relight: {
      input: z.object({ lightId: z.string() }),
      apply: relight,
      choices: ({ state }) => sconcesOf(state).map(({ id }) => ({ lightId: id })),
    },
  },
  instead: { attackMonster: rollBlow },
  on: { monsterSpawned: handLantern, monsterAlerted: countAlarm, monsterAttacked: rollWound, playerMoved: leave },
  onFloor: furnish,
  onTurn: (context) =>
    context.state.monsters.map((monster) => [
      monster.kind === "guard" && tendSconces(context, monster),
      monster.kind === "lurker" && shunLight(context, monster),
    ]),
  view,
});

/** The tiles of one terrain in a thief's line of sight, as inputs. */
function around({ state }: QueryContext, playerId: string, tiles: number, terrain: Terrain) {
  return fieldOfView(state, playerOf(state, playerId).position, tiles)
    .filter((position) => terrainAt(state, position) === terrain)
    .map((position) => ({ position }));
}
