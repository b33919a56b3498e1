import * as z from "zod/mini";
import { adoptMap } from "../grid/map.js";
import { isRecord } from "../kernel/json.js";
import { show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import { parseConfig } from "../model/parse-config.js";
import type { GameState } from "../model/state.js";
import { type Action, copyAction, parseAction } from "./action.js";
import { checkSetup, createGame, type GameSetup } from "./create.js";
import { blamedOn, step } from "./run.js";
import { hashState } from "./save.js";
import { checkStoredSize, migrate, readPart, readStored, type Stored, type StoredFormat } from "./versions.js";

/** A game as its setup and its actions, with the hash of the state after each. Plain JSON. */
export interface Replay {
  readonly format: "wardlight-replay";
  readonly formatVersion: number;
  readonly setup: GameSetup;
  readonly startHash: string;
  readonly steps: readonly { readonly action: Action; readonly hash: string }[];
}

export type ReplayVerdict =
  | { readonly ok: true; readonly state: GameState }
  | {
      readonly ok: false;
      /** The first action after which the state differs. -1 if it differs from the start, when `action` is `null`. */
      readonly index: number;
      readonly action: Action | null;
      readonly expectedHash: string;
      /** The state that this run had reached. */
      readonly state: GameState;
      readonly message: string;
    };

const REPLAY: StoredFormat = { noun: "replay", reader: "loadReplay", code: "invalidReplay", migrations: [] };
const FORMAT_VERSION = REPLAY.migrations.length + 1;

const hashSchema = z
  .string()
  .check(z.regex(/^[0-9a-f]{16}$/, "is not a state's hash. Restore the file, or record it again."));
const replaySchema = z.strictObject({
  format: z.literal("wardlight-replay"),
  formatVersion: z.literal(FORMAT_VERSION),
  setup: z.custom<Stored>(isRecord, { error: (issue) => `got ${show(issue.input)}. Use the setup for createGame.` }),
  startHash: hashSchema,
  steps: z.array(z.strictObject({ action: z.unknown(), hash: hashSchema })),
});
const actionsSchema = z.array(z.unknown());

/** Plays the actions and notes each state's hash. An action that is refused stays in, and changes nothing. */
export function recordReplay(setup: GameSetup, actions: readonly Action[]): Replay {
  let state = createGame(setup);
  const startHash = hashState(state);
  const steps = check(actionsSchema, actions, "recordReplay: actions").map((given, index) => {
    const place = `recordReplay: actions[${index}]`;
    const action = copyAction(given, place);
    try {
      state = step(state, action).state;
    } catch (error) {
      throw blamedOn(place, error);
    }
    return { action, hash: hashState(state) };
  });
  return { format: "wardlight-replay", formatVersion: FORMAT_VERSION, setup: copySetup(setup), startHash, steps };
}

/** A replay as JSON with one action a line, so that it reads and diffs well. */
export function saveReplay(replay: Replay): string {
  const { steps, ...head } = loadReplay(replay);
  const lines = steps.map((each) => `\n    ${JSON.stringify(each)}`);
  const text = `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "steps": [${lines.join(",")}\n  ]\n}\n`;
  return checkStoredSize(text, "saveReplay", "Record fewer, longer advances.");
}

/** Opens a replay, as text or parsed, and checks its setup and actions without playing them. */
export function loadReplay(textOrObject: unknown): Replay {
  const stored = migrate(readStored(textOrObject, REPLAY), REPLAY);
  const { setup, steps, ...head } = check(replaySchema, stored, "loadReplay", "invalidReplay");
  // One by one, so that each fault has its whole path.
  readPart(REPLAY, ["setup", "config"], () => parseConfig(setup.config));
  const map = readPart(REPLAY, ["setup", "map"], () => setup.map && adoptMap(setup.map, "map"));
  const whole: unknown = { ...setup, map };
  readPart(REPLAY, ["setup"], () => createGame(whole as GameSetup));
  return {
    format: head.format,
    formatVersion: head.formatVersion,
    setup: copySetup(whole),
    startHash: head.startHash,
    steps: steps.map(({ action, hash }, index) => ({
      action: readPart(REPLAY, ["steps", index, "action"], () => parseAction(action)),
      hash,
    })),
  };
}

/** Plays a replay, given as text or as an object, and names the first action after which the state differs. */
export function verifyReplay(replay: Replay | string): ReplayVerdict {
  const { setup, startHash, steps } = loadReplay(replay);
  let state = createGame(setup);
  for (const [place, { action, hash: expectedHash }] of [{ action: null, hash: startHash }, ...steps].entries()) {
    const index = place - 1;
    if (action !== null) state = readPart(REPLAY, ["steps", index, "action"], () => step(state, action).state);
    if (hashState(state) === expectedHash) continue;
    const where = action === null ? "from its setup" : `at action ${index} (${action.type}, at ${state.timeMs} ms)`;
    const message = `The replay differs ${where}: the state's hash is ${hashState(state)}, and the recorded one ${expectedHash}.`;
    return { ok: false, index, action, expectedHash, state, message };
  }
  return { ok: true, state };
}

/** For a setup that `createGame` has taken. */
function copySetup(setup: unknown): GameSetup {
  const checked = checkSetup(setup);
  return checked.config === undefined ? checked : { ...checked, config: JSON.parse(JSON.stringify(checked.config)) };
}
