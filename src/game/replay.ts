import * as z from "zod/mini";
import { adoptMap } from "../grid/map.js";
import { listOf } from "../kernel/collections.js";
import { recordSchema } from "../kernel/data.js";
import { cloneJson, isRecord } from "../kernel/json.js";
import { expecting, wholeBetween } from "../kernel/scalars.js";
import { check } from "../kernel/validate.js";
import type { Config } from "../model/config.js";
import type { Stored } from "../model/format.js";
import { difference } from "../model/hashed-knobs.js";
import { overlay } from "../model/merge-config.js";
import { defaultConfig, parseConfigOver } from "../model/parse-config.js";
import { expectPlayable, type GameState, otherRuleset, type RulesetId } from "../model/state.js";
import { storedDefaults } from "../model/stored-defaults.js";
import { type Action, type CustomAction, checkAction, copyAction } from "./action.js";
import { checkSetup, createGameUnder, type GameSetup } from "./create.js";
import type { RulesetRuntime } from "./ruleset-runtime.js";
import { actionsSchema, blamedOn, runChecked } from "./run.js";
import { hashState, loadGame } from "./save.js";
import { rulesetIdShape } from "./state-schema.js";
import { checkStoredSize, errorInPart, migrate, readPart, readStored, type StoredFormat } from "./versions.js";

/** A game as its setup and its actions, with the hash of the state after each. Plain JSON. */
export interface Replay<Played = Action> {
  readonly format: "wardlight-replay";
  readonly formatVersion: number;
  /** The rules that it was recorded under, if not the stock ones. */
  readonly ruleset?: RulesetId;
  /**
   * The argument of `createGame`, with each knob spelt out whose default differs between releases. Or the state that
   * it starts from, which has a `formatVersion`.
   */
  readonly setup: GameSetup | GameState;
  readonly startHash: string;
  /** If it is there, only every so many steps and the last have a `hash`. That of the others is `""`. */
  readonly hashEvery?: number;
  readonly steps: readonly { readonly action: Played; readonly hash: string }[];
}

/** The options of `recordReplay`. */
export interface RecordOptions {
  /**
   * Hashes the state after every so many actions and after the last: 1 by default. A hash takes time in proportion to
   * the state, so a long or crowded game records and verifies much faster with fewer.
   */
  readonly hashEvery?: number;
}

/** What `verifyReplay` returns: the last state, or where the replay first differs. */
export type ReplayVerdict<State = GameState, Played = Action> =
  | { readonly ok: true; readonly state: State }
  | {
      readonly ok: false;
      /** The first action after which a hash differs. -1 if it differs from the start, when `action` is `null`. */
      readonly index: number;
      readonly action: Played | null;
      readonly expectedHash: string;
      /** The state that this run had reached. */
      readonly state: State;
      readonly message: string;
    };

const REPLAY: StoredFormat = { noun: "replay", reader: "loadReplay", code: "invalidReplay", migrations: [] };
const FORMAT_VERSION = REPLAY.migrations.length + 1;

const hashSchema = z
  .string()
  .check(z.regex(/^[0-9a-f]{16}$/, "is not a state's hash. Restore the file, or record it again."));
const hashEverySchema = z.optional(wholeBetween(1, Number.MAX_SAFE_INTEGER));
const replaySchema = z.strictObject({
  format: z.literal("wardlight-replay"),
  formatVersion: z.literal(FORMAT_VERSION),
  ruleset: z.optional(z.strictObject(rulesetIdShape)),
  setup: z.custom<Stored>(isRecord, expecting("the setup for createGame")),
  startHash: hashSchema,
  hashEvery: hashEverySchema,
  steps: listOf(z.strictObject({ action: z.unknown(), hash: z._default(z.string(), "") })),
});
const optionsSchema = z.strictObject({ hashEvery: hashEverySchema });

/**
 * Plays the actions from a setup or from any state, and notes each state's hash. An action that is refused stays in,
 * and changes nothing.
 */
export function recordReplay(
  start: GameSetup | GameState,
  actions: readonly Action[],
  options?: RecordOptions,
): Replay {
  return recordReplayUnder(start, actions, options);
}

export function recordReplayUnder(
  start: unknown,
  actions: unknown,
  options: RecordOptions = {},
  rules?: RulesetRuntime,
): Replay {
  const { hashEvery = 1 } = check(optionsSchema, options, "recordReplay: options");
  if (isState(start)) expectPlayable(start, "recordReplay", rules);
  const first = isState(start) ? start : createGameUnder(start, rules);
  const placeOf = (index: number): string => `recordReplay: actions[${index}]`;
  const steps = check(actionsSchema, actions, "recordReplay: actions").map((action, index) => ({
    action: copyAction(action, placeOf(index), rules),
    hash: "",
  }));
  const stops = playInStretches(
    first,
    steps,
    (index) => isHashed(index, steps.length, hashEvery),
    (index, error) => blamedOn(placeOf(index), error),
    rules,
  );
  for (const { last, state } of stops) steps[last].hash = hashState(state);
  return {
    format: "wardlight-replay",
    formatVersion: FORMAT_VERSION,
    ...(rules && { ruleset: { name: rules.name, version: rules.version } }),
    setup: isState(start) ? start : copySetup(setupToStore(start as Stored, rules)),
    startHash: hashState(first),
    ...(hashEvery > 1 && { hashEvery }),
    steps,
  };
}

/** A replay as JSON with one action a line, so that it reads and diffs well. */
export function saveReplay(replay: Replay<Action | CustomAction>): string {
  const { steps, ...head } = loadReplay(replay);
  const lines = steps.map(({ action, hash }) => `\n    ${JSON.stringify(hash === "" ? { action } : { action, hash })}`);
  const text = `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "steps": [${lines.join(",")}\n  ]\n}\n`;
  return checkStoredSize(text, "saveReplay", "Record fewer, longer advances.");
}

/**
 * Opens a replay, as text or parsed, and checks its setup and actions without playing them. Those of a ruleset's
 * replay are checked only by that ruleset's own `loadReplay`.
 */
export function loadReplay(textOrObject: unknown): Replay {
  return loadReplayUnder(textOrObject);
}

export function loadReplayUnder(textOrObject: unknown, rules?: RulesetRuntime): Replay {
  const stored = migrate(readStored(textOrObject, REPLAY), REPLAY);
  const { setup, steps, ...head } = check(replaySchema, stored, "loadReplay", "invalidReplay");
  const { ruleset } = head;
  if (rules && ruleset?.name !== rules.name) throw otherRuleset("loadReplay", "replay", ruleset, "invalidReplay");
  const canCheck = rules !== undefined || ruleset === undefined;
  const readAction = (action: unknown): Action =>
    canCheck ? copyAction(action, "action", rules) : (check(recordSchema, action, "action") as Action);
  return {
    format: head.format,
    formatVersion: head.formatVersion,
    ...(ruleset && { ruleset }),
    setup: isState(setup)
      ? readPart(REPLAY, ["setup"], () => rules?.loadGame(setup, "replay") ?? loadGame(setup))
      : readSetup(setup, canCheck, rules),
    startHash: head.startHash,
    ...(head.hashEvery !== undefined && { hashEvery: head.hashEvery }),
    steps: steps.map(({ action, hash }, index) => ({
      action: readPart(REPLAY, ["steps", index, "action"], () => readAction(action)),
      hash:
        hash === "" && !isHashed(index, steps.length, head.hashEvery)
          ? hash
          : readPart(REPLAY, ["steps", index, "hash"], () => check(hashSchema, hash, "hash")),
    })),
  };
}

/** Checks the config and the map by themselves first, so that a fault in either is reported with its whole path. */
function readSetup(stored: Stored, canCheck: boolean, rules: RulesetRuntime | undefined): GameSetup {
  const setup = canCheck ? readPart(REPLAY, ["setup", "config"], () => setupFromStore(stored, rules)) : stored;
  const map = readPart(REPLAY, ["setup", "map"], () => setup.map && adoptMap(setup.map, "map"));
  return readPart(REPLAY, ["setup"], () => {
    if (canCheck) createGameUnder({ ...setup, map }, rules);
    return copySetup({ ...setup, map });
  });
}

/** Plays a replay, given as text or as an object, and names the first action after which the state differs. */
export function verifyReplay(replay: Replay | string): ReplayVerdict {
  return verifyReplayUnder(replay);
}

export function verifyReplayUnder(replay: unknown, rules?: RulesetRuntime): ReplayVerdict {
  const { ruleset, setup, startHash, steps } = loadReplayUnder(replay, rules);
  if (ruleset && !rules) throw otherRuleset("verifyReplay", "replay", ruleset, "rulesetRequired");
  let state = isState(setup) ? setup : createGameUnder(setup, rules);
  expectPlayable(state, "verifyReplay", rules);
  if (hashState(state) !== startHash) return divergence(state, "from its setup", -1, null, startHash);
  const stops = playInStretches(
    state,
    steps,
    (index) => steps[index].hash !== "",
    (index, error) => errorInPart(REPLAY, ["steps", index, "action"], error),
    rules,
  );
  for (const { first, last, state: reached } of stops) {
    state = reached;
    const { action, hash } = steps[last];
    if (hashState(state) === hash) continue;
    const where =
      first === last
        ? `at action ${last} (${action.type}, at ${state.timeMs} ms)`
        : `within actions ${first} to ${last}`;
    return divergence(state, where, last, action, hash);
  }
  return { ok: true, state };
}

/** Tells a state from a setup. A `Step` counts as a state, so that the error for it says to pass its `.state`. */
function isState(start: unknown): start is GameState {
  return isRecord(start) && ("formatVersion" in start || "events" in start);
}

function divergence(
  state: GameState,
  where: string,
  index: number,
  action: Action | null,
  expectedHash: string,
): ReplayVerdict {
  const message = `The replay differs ${where}: the state's hash is ${hashState(state)}, and the recorded one ${expectedHash}.`;
  return { ok: false, index, action, expectedHash, state, message };
}

function isHashed(index: number, stepCount: number, hashEvery = 1): boolean {
  return (index + 1) % hashEvery === 0 || index === stepCount - 1;
}

/** Plays the steps, and yields the state after each that has a hash. The steps between two of those are one `run`. */
function* playInStretches(
  start: GameState,
  steps: Replay["steps"],
  endsStretch: (index: number) => boolean,
  blame: (index: number, error: unknown) => unknown,
  rules: RulesetRuntime | undefined,
): Generator<{ first: number; last: number; state: GameState }> {
  let state = start;
  for (let first = 0, last = 0; last < steps.length; last++) {
    if (!endsStretch(last)) continue;
    const actions = steps.slice(first, last + 1).map(({ action }) => checkAction(action, "action", rules));
    state = runChecked(state, actions, "skip", (index, error) => blame(first + index, error), rules).state;
    yield { first, last, state };
    first = last + 1;
  }
}

/** Copies a setup that `createGame` has accepted. */
function copySetup(setup: unknown): GameSetup {
  const checked = checkSetup(setup);
  return checked.config === undefined ? checked : { ...checked, config: cloneJson(checked.config) };
}

/**
 * A setup's config leaves out most knobs. `createGame` takes those from the present defaults, but a file means the
 * stored defaults. So a replay's setup spells out each knob on which the two differ, and then means the same to both.
 */
function setupToStore(setup: Stored, rules: RulesetRuntime | undefined): Stored {
  return spellOut(setup, defaultConfig, storedDefaults, rules);
}

/** The reverse of `setupToStore`, for the setup in a file of any release. */
function setupFromStore(setup: Stored, rules: RulesetRuntime | undefined): Stored {
  return spellOut(setup, storedDefaults, defaultConfig, rules);
}

function spellOut(setup: Stored, meant: Config, other: Config, rules: RulesetRuntime | undefined): Stored {
  const read = (defaults: Config): Config => (rules?.parseConfigOver ?? parseConfigOver)(defaults, setup.config);
  const disputed = difference(withoutAddedKinds(read(meant)), read(other));
  return disputed === undefined ? setup : { ...setup, config: overlay(setup.config, disputed) };
}

/** An added kind copies its parent, so spelling out the parent's knobs is enough. */
function withoutAddedKinds(config: Config): object {
  const builtIn = (kinds: Config["monsters" | "entities"]): object =>
    Object.fromEntries(Object.entries(kinds).filter(([, kind]) => kind.extends === undefined));
  return { ...config, monsters: builtIn(config.monsters), entities: builtIn(config.entities) };
}
