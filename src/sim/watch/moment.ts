import type { EventType, GameEvent, PlayerEvent } from "../../index.js";
import { own } from "../../kernel/json.js";
import type { AnyAction } from "../scenario/rules.js";

/**
 * Why a run is shown. The page has the `caption` above the run, and opens paused a little before the moment that the
 * other fields name. With none of them, or if that moment never comes, it is the run's end.
 *
 * @example
 * recordRun(prepared, finding.seed, timeoutMs, "An item of no use", { caption: finding.message, subject: "salt" });
 * recordReplay(rules, finding.replay, "An endless gain", { caption: finding.message, actionIndex: 12 });
 */
export interface Spotlight {
  readonly caption?: string;
  /** A pick's value, an item, a kind or a type of action: the first time that it acts or is named, once play is on. */
  readonly subject?: string;
  /** A place among the steps of the replay, from 0. */
  readonly actionIndex?: number;
  readonly atMs?: number;
}

/** These subjects are named as they are put down, which shows nothing of what they do. */
const ACTS: Readonly<Record<string, readonly EventType[]>> = {
  crucifix: ["huntPrevented"],
  sage: ["smokeReleased"],
  salt: ["saltTriggered", "saltIgnored"],
  torches: ["torchLit"],
};

export function isAbout(subject: string, happening: AnyAction | GameEvent | PlayerEvent): boolean {
  const acts: readonly string[] | undefined = own(ACTS, subject);
  return acts ? acts.includes(happening.type) : mentions(happening, subject);
}

function mentions(value: unknown, subject: string): boolean {
  if (typeof value === "string") return value === subject || value.endsWith(`/${subject}`);
  return typeof value === "object" && value !== null && Object.values(value).some((each) => mentions(each, subject));
}
