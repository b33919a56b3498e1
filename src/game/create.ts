import * as z from "zod/mini";
import { depthSchema, playerInputSchema } from "../actions/inputs.js";
import { adoptMap, type GameMap } from "../grid/map.js";
import { listOf } from "../kernel/collections.js";
import { dataOf, type WithData, withData } from "../kernel/data.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import { oneOf } from "../kernel/scalars.js";
import { check, faultsError } from "../kernel/validate.js";
import type { ConfigInput } from "../model/config.js";
import { FORMAT_VERSION } from "../model/format.js";
import { parseConfig } from "../model/parse-config.js";
import type { GameState, Phase } from "../model/state.js";
import { idsBroughtBy, joinPlayer, type PlayerInput } from "../players/join.js";
import { commit, openDraft } from "../world/draft.js";
import type { RulesetRuntime } from "./ruleset-runtime.js";

/** Everything that decides how a game begins. */
export interface GameSetup extends WithData {
  /** A whole number or a string; 7 and "7" are the same seed. */
  readonly seed: number | string;
  /** Without a map the world is open, endless and fully lit. */
  readonly map?: GameMap | null;
  /** 4 by default, the first depth that is dark. */
  readonly depth?: number;
  readonly config?: ConfigInput;
  /** `"investigation"` by default. */
  readonly phase?: Phase;
  /** By default, one for each `player` marker (`@`) of the map. */
  readonly players?: readonly PlayerInput[];
}

export const seedTextSchema = z.string().check(z.maxLength(1024));
export const phaseSchema = z.enum(["equipment", "investigation"]);

const setupSchema = z.strictObject({
  seed: oneOf([z.int(), seedTextSchema], "a whole number or a string"),
  map: z.optional(z.unknown()),
  depth: z.optional(depthSchema),
  config: z.optional(z.unknown()),
  phase: z.optional(phaseSchema),
  players: z.optional(listOf(playerInputSchema)),
  ...withData,
});

/**
 * Starts a game. The same setup and actions give the same states and events on every JavaScript engine.
 *
 * @example
 * const state = createGame({ seed: 7, map: parseMap("#@..>#") });
 */
export function createGame(setup: GameSetup): GameState {
  return createGameUnder(setup);
}

export function createGameUnder(setup: unknown, rules?: RulesetRuntime): GameState {
  const checked = checkSetup(setup);
  const { seed, map = null, depth = 4, config, phase = "investigation" } = checked;
  const players = checked.players ?? map?.markers.filter((marker) => marker.name === "player").map(() => ({})) ?? [];
  const draft = openDraft({
    formatVersion: FORMAT_VERSION,
    seed: String(seed),
    timeMs: 0,
    carryMs: 0,
    turn: 0,
    depth,
    phase,
    config: (rules?.parseConfig ?? parseConfig)(config),
    map,
    terrainChanges: [],
    switchedOffRoomIds: [],
    lights: [],
    players: [],
    monsters: [],
    groundItems: [],
    entities: [],
    placedItems: [],
    footprints: [],
    smoke: [],
    lastSage: null,
    serials: { player: 0, monster: 0, entity: 0, item: 0 },
    ...(rules?.fieldsOfNewState(String(seed), checked.data) ?? dataOf(checked)),
  });
  const session = rules?.openSession(draft);
  const reservedIds = idsBroughtBy(players);
  const faults = players.flatMap((player, index) => {
    const refusal = joinPlayer(draft, player, reservedIds);
    return refusal
      ? [
          {
            path: ["players", index],
            message: `${refusal.message} Change this player's ${FIELD_AT_FAULT[refusal.code] ?? "position"}.`,
          },
        ]
      : [];
  });
  if (faults.length > 0) throw faultsError("invalidInput", "createGame", faults);
  session?.startGame();
  return commit(draft).state;
}

const FIELD_AT_FAULT: Readonly<Record<string, string>> = { idTaken: "id", noFreeSlot: "loadout" };

/** A checked copy of a setup. Its config is left for `parseConfig`, and no default is filled in. */
export function checkSetup(setup: unknown): GameSetup {
  const { players } = (setup ?? {}) as GameSetup;
  if (Array.isArray(players) && players.length > limits.players) {
    throw limitExceeded("createGame: players", players.length, limits.players, "Split them among several games.");
  }
  const { map, ...checked } = check(setupSchema, setup, "createGame");
  return {
    ...checked,
    ...(map !== undefined && map !== null && { map: adoptMap(map, "createGame: map") }),
  } as GameSetup;
}
