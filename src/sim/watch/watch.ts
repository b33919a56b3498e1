import { gzipSync, strToU8 } from "fflate";
import * as z from "zod";
import {
  type Action,
  type CustomAction,
  type GameState,
  type Replay,
  type Ruleset,
  WardlightError,
} from "../../index.js";
import { printable } from "../../kernel/text.js";
import { check } from "../../kernel/validate.js";
import { preparedOf } from "../loading/parse.js";
import { renderDocument } from "../pages/document.js";
import { html, type Markup } from "../pages/html.js";
import type { Prepared } from "../play/prepare.js";
import { type RunScenarioOptions, runOptionsSchema } from "../questions/run.js";
import { rulesetSchema } from "../scenario/module.js";
import { type Rules, rulesOf } from "../scenario/rules.js";
import type { Scenario } from "../scenario/scenario.js";
import { playForOutcome } from "./goal.js";
import type { Spotlight } from "./log.js";
import { recordGame } from "./record.js";
import type { Recording } from "./recording.js";
import { WATCH_STYLE } from "./style.js";

export const WATCH_SCRIPT = "watch-page.js";
/** The game time between two frames. The page moves actors in a straight line from one frame to the next. */
const FRAME_MS = 250;

/** The options of `renderReplay`. */
export interface RenderReplayOptions {
  /** The ruleset that the replay was recorded under. None of its code goes into the page. */
  readonly ruleset?: Ruleset;
  /** The page's title, which is `"Replay"` by default. */
  readonly title?: string;
}

const replayOptionsSchema = z.strictObject({ ruleset: rulesetSchema.optional(), title: z.string().default("Replay") });

/**
 * Renders one run of a scenario as an HTML page that plays it back. The page needs no network.
 *
 * @example
 * writeFileSync("run.html", renderRun(changeScenario(scenario, finding.changes), { seed: finding.seed }));
 */
export function renderRun(scenario: Scenario, options: RunScenarioOptions = {}): string {
  const prepared = preparedOf(scenario);
  const { seed, timeoutMs } = check(runOptionsSchema, options, "renderRun");
  const { name, description } = prepared.scenario;
  return watchPage(recordingOfRun(prepared, seed, timeoutMs, name), [description, `Seed ${seed}`]);
}

/** Renders a replay, as text or parsed, as an HTML page that plays it back. It throws if the replay does not verify. */
export function renderReplay(
  replay: Replay<Action | CustomAction> | string,
  options: RenderReplayOptions = {},
): string {
  const { ruleset, title } = check(replayOptionsSchema, options, "renderReplay");
  const rules = rulesOf(ruleset);
  const verdict = rules.verifyReplay(replay);
  if (!verdict.ok) throw new WardlightError("invalidReplay", printable(`renderReplay: ${verdict.message}`));
  return verifiedReplayPage(rules, replay, title);
}

export function verifiedReplayPage(
  rules: Rules,
  replay: Replay<Action | CustomAction> | string,
  title: string,
): string {
  const recording = recordingOfReplay(rules, replay, title);
  return watchPage(recording, [`Seed ${recording.first.seed}`]);
}

/** Makes a recording from a replay that has already been verified. Without a spotlight, the page opens at the start. */
export function recordingOfReplay(
  rules: Rules,
  replay: Replay<Action | CustomAction> | string,
  title: string,
  spotlight?: Spotlight,
): Recording {
  const { setup, steps } = rules.loadReplay(replay);
  const start = "formatVersion" in setup ? (setup as GameState) : rules.createGame(setup);
  return recordGame({ title, rules, start, actions: steps.map(({ action }) => action), frameMs: FRAME_MS, spotlight });
}

/** Plays one seed, and makes a recording of it. Without a spotlight, the page opens at the start. */
export function recordingOfRun(
  prepared: Prepared,
  seed: number | string,
  timeoutMs: number,
  title: string,
  spotlight?: Spotlight,
): Recording {
  const { rules, scenario } = prepared;
  const { setup, actions, outcome } = playForOutcome(prepared, seed, timeoutMs);
  // A bot makes all its moves at the start of each `thinkMs`, so shorter frames would show it stopping and starting.
  const frameMs = scenario.pace.thinkMs * Math.ceil(FRAME_MS / scenario.pace.thinkMs);
  return recordGame({ title, rules, start: rules.createGame(setup), actions, frameMs, outcome, spotlight });
}

/**
 * A recording as an element that the page's script finds by `id`. Base64 keeps a user's text from closing the element.
 */
export function embedded(id: string, recording: Recording): Markup {
  const packed = Buffer.from(gzipSync(strToU8(JSON.stringify(recording)), { mtime: 0 })).toString("base64");
  return html`<script type="application/octet-stream" id="${id}">${packed}</script>\n`;
}

function watchPage(recording: Recording, notes: readonly (string | undefined)[]): string {
  const { title } = recording;
  const paragraphs = notes.flatMap((note) => (note ? html`<p class="note">${note}</p>` : []));
  return renderDocument({
    title,
    styles: [WATCH_STYLE],
    main: html`<header><p class="kicker">Wardlight · watch</p><h1>${title}</h1>${paragraphs}</header>
<div data-player="run"></div><noscript>Playing the run needs JavaScript.</noscript>`,
    data: [embedded("run", recording)],
    scripts: [WATCH_SCRIPT],
  });
}
