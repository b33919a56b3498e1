import { WardlightError } from "wardlight";
import { scenes } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { errorText } from "./messages.js";
import { Session } from "./session.js";
import { changesFrom, configWith, isInGroup, type Settings, settingsOf } from "./settings.js";

const FIRST_SEED = "1";
const MOST_CHARACTERS_QUOTED = 60;

/** Takes a message for the player, about something that had to be left out. */
type Complain = (text: string) => void;

/** The query that begins this game anew, such as `?scene=haunting&seed=7&hunt.warningMs=2000`. */
export function writeAddress({ scene, now, settings }: Session): string {
  const knobs = changesFrom(scene.config, settings).map(([name, value]) => [name, String(value)]);
  return `?${new URLSearchParams([["scene", scene.id], ["seed", now.state.seed], ...knobs])}`;
}

/** The game that a query asks for, or as much of it as can be had. */
export function readAddress(search: string, complain: Complain): Session {
  const query = new URLSearchParams(search);
  const ids = scenes.map(({ id }) => id);
  const wanted = query.get("scene") ?? ids[0];
  const found = scenes.find(({ id }) => id === wanted);
  if (!found) complain(`There is no scene ${quoted(wanted)}. Use one of ${ids.join(", ")}.`);
  const scene = found ?? scenes[0];
  const settings = allowedOf(scene, readSettings(scene, query, complain), complain);
  return beginWithSeed(scene, query.get("seed") ?? "", settings, complain);
}

/** Begins a game on a seed as somebody typed it. */
export function beginWithSeed(scene: Scene, seed: string, settings: Settings, complain: Complain): Session {
  try {
    return Session.begin(scene, seed.trim() || FIRST_SEED, settings);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    complain(`That seed cannot be used, so this is seed ${FIRST_SEED}. ${errorText(error)}`);
    return Session.begin(scene, FIRST_SEED, settings);
  }
}

function readSettings(scene: Scene, query: URLSearchParams, complain: Complain): Settings {
  const offered = settingsOf(scene, scene.config);
  const settings: Record<string, number> = {};
  for (const [name, text] of query) {
    // Sites add fields of their own to a link, but none with a dot.
    if (!name.includes(".")) continue;
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (!(name in offered)) complain(`This scene has no knob ${quoted(name)}.`);
    else if (!Number.isFinite(value)) complain(`${name} is left as it was: ${quoted(text)} is not a number.`);
    else settings[name] = value;
  }
  return settings;
}

/** Leaves out what the rules reject. They judge all at once, since a new `min` may fit only the new `max`. */
function allowedOf(scene: Scene, settings: Settings, complain: Complain): Settings {
  try {
    configWith(scene, settings);
    return settings;
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    complain(`A knob is left as it was. ${errorText(error)}`);
    const all = Object.entries(settings);
    const rest = all.filter(([name]) => !isInGroup(name, error.faults[0].path.join(".")));
    return rest.length < all.length ? allowedOf(scene, Object.fromEntries(rest), complain) : {};
  }
}

function quoted(text: string): string {
  return `"${text.slice(0, MOST_CHARACTERS_QUOTED)}"`;
}
