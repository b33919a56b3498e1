import { adoptMap } from "../grid/map.js";
import { WardlightError } from "../kernel/errors.js";
import { hashJson } from "../kernel/hash.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import { check, faultsError, firstFaults } from "../kernel/validate.js";
import type { Monster } from "../model/actors.js";
import type { Config } from "../model/config.js";
import { asVersion1, MIGRATIONS, type Stored } from "../model/format.js";
import { difference, hashedKnobs } from "../model/hashed-knobs.js";
import { parseAnyConfigOver, parseConfigOver } from "../model/parse-config.js";
import { expectState, type GameState, type HostLight } from "../model/state.js";
import { storedDefaults } from "../model/stored-defaults.js";
import { findInconsistencies } from "./state-consistency.js";
import { storedStateSchema } from "./state-schema.js";
import { checkStoredSize, migrate, readPart, readStored, type StoredFormat } from "./versions.js";

const SAVE: StoredFormat = { noun: "save", reader: "loadGame", code: "invalidSave", migrations: MIGRATIONS };

/**
 * The state as JSON, with a checksum by which `loadGame` notices an edit. It throws for a state that `loadGame` would
 * refuse, such as one with a key of your own.
 */
export function saveGame(state: GameState): string {
  expectState(state, "saveGame");
  // The schema also puts the fields in one order, whichever order the optional ones were set in.
  const checked = parseState({ ...state }, "saveGame: this state could not be loaded again");
  const text = JSON.stringify({ ...checked, checksum: hashState(checked) });
  return checkStoredSize(text, "saveGame", "Split the game into floors.");
}

/**
 * Opens a save, or a state stored with plain `JSON.stringify`, as text or parsed. The game goes on exactly as it
 * would have. A file that is cut off, edited or from a newer release gets an error that names the cause.
 */
export function loadGame(textOrObject: unknown): GameState {
  const { checksum, ...stored } = readStored(textOrObject, SAVE);
  const state = parseState(migrate(stored, SAVE), "loadGame");
  // Last, so that a damaged file is told where it is damaged.
  if (checksum !== undefined && checksum !== hashStored(stored)) {
    const message =
      'loadGame: the checksum does not match, so the save was edited or damaged. Restore it from a copy, or delete its "checksum" to load it as it is.';
    throw new WardlightError("invalidSave", message);
  }
  return state;
}

/** 16 hex digits that are equal for equal states, on every engine and whatever the order of their keys. */
export function hashState(state: GameState): string {
  expectState(state, "hashState");
  return hashStored({ ...state });
}

function hashStored(state: Stored): string {
  const stored = asVersion1(state);
  const { config, map, ruleset, monsters, entities, lights } = stored as Stored & GameState;
  return hashJson({
    ...stored,
    // No rule reads it, and the files that lack it must keep their hashes.
    floorsEntered: undefined,
    monsters: monsters.map(withoutUnhashedFields),
    entities: entities.map(withoutUnhashedFields),
    lights: lights.map(withoutUnhashedFields),
    config: hashOnce(config, hashConfig),
    map: map && hashOnce(map, hashJson),
    // The ruleset's version and defaults are left out,
    // so a replay stays valid while changed rules still play it the same.
    ruleset: ruleset && [ruleset.name, ruleset.random, difference(config.custom, ruleset.defaults) ?? {}],
  });
}

/**
 * Files of earlier releases lack these fields, which are set in many games and change the course of few. Leaving them
 * out of the hash keeps those files valid. Where one does change a game, the hash differs from that moment on.
 */
function withoutUnhashedFields(record: UnhashedFields): object {
  if (!record.postFacing && !record.openedDoor && !record.blockedActs && !record.heading) return record;
  return { ...record, postFacing: undefined, openedDoor: undefined, blockedActs: undefined, heading: undefined };
}

type UnhashedFields = Pick<Monster, "id" | "postFacing" | "openedDoor" | "blockedActs"> & Pick<HostLight, "heading">;

/** Knobs at their stored defaults are left out, so a release that adds a knob keeps the hashes in older files valid. */
function hashConfig(config: Config): string {
  return hashJson(hashedKnobs(config));
}

const sharedHashes = new WeakMap<object, string>();

/** The map and the config are most of a state, and pass unchanged from each state to the next. */
function hashOnce<Part extends object>(part: Part, hashPart: (part: Part) => string): string {
  const hash = sharedHashes.get(part) ?? hashPart(part);
  // One that came out of JSON.parse is not frozen, and its owner may yet change it.
  if (Object.isFrozen(part)) sharedHashes.set(part, hash);
  return hash;
}

function parseState(stored: Stored, reader: string): GameState {
  for (const list of ["players", "monsters", "entities"] as const) {
    const members = stored[list];
    if (Array.isArray(members) && members.length > limits[list]) {
      throw limitExceeded(`${reader}: ${list}`, members.length, limits[list], "No game could have saved this.");
    }
  }
  const shaped = check(storedStateSchema, stored, reader, "invalidSave");
  const state: GameState = {
    ...shaped,
    config: readPart({ ...SAVE, reader }, ["config"], () =>
      (shaped.ruleset ? parseAnyConfigOver : parseConfigOver)(storedDefaults, stored.config),
    ),
    map: shaped.map === null ? null : readPart({ ...SAVE, reader }, ["map"], () => adoptMap(shaped.map, "map")),
  };
  const faults = firstFaults(findInconsistencies(state));
  if (faults.length > 0) throw faultsError("invalidSave", reader, faults);
  return state;
}
