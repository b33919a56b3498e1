import type { EventType } from "../../index.js";
import { own } from "../../kernel/json.js";
import { inWords } from "../words/describe.js";
import type { Line } from "./recording.js";
import type { Beat, Told } from "./story.js";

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

/** These subjects are first named as they are put down, which shows nothing of what they do. */
const ACTS: Readonly<Record<string, readonly EventType[]>> = {
  crucifix: ["huntPrevented"],
  sage: ["smokeReleased"],
  salt: ["saltTriggered", "saltIgnored"],
};

export interface MomentFinder {
  /** `frame` is the first that shows the beat. */
  note(beat: Beat, frame: number, story: readonly Told[]): void;
  found(): Line | undefined;
}

/** A subject that never acts is shown where it is first named, if it is. */
export function momentFinder({ subject, actionIndex, atMs = Number.POSITIVE_INFINITY }: Spotlight): MomentFinder {
  let moment: Line | undefined;
  let mention: Line | undefined;
  return {
    note({ index, step }, frame, story) {
      if (subject !== undefined && frame > 0) {
        moment ??= story.find((told) => isActOf(subject, told))?.line;
        mention ??= story.find(({ line }) => names(line, subject))?.line;
      }
      if (index === actionIndex || step.state.timeMs >= atMs)
        moment ??= story[0]?.line ?? { frame, atMs: step.state.timeMs, text: `action ${index + 1}` };
    },
    found: () => moment ?? mention,
  };
}

function isActOf(subject: string, { happening, line }: Told): boolean {
  const { type } = happening;
  if (subject === "torches") return type === "torchLit" && "monsterId" in happening;
  const acts: readonly string[] | undefined = own(ACTS, subject);
  const isAct = acts?.includes(type) ?? !/Spawned$|^itemAdded$/.test(type);
  return type === subject || (isAct && names(line, subject));
}

/** A bare number would be found in every place and wound. */
function names({ text }: Line, subject: string): boolean {
  return /\p{L}/u.test(subject) && wordsOf(text).includes(wordsOf(subject));
}

/** With a space at each end of each word, so that "rope" is found in "useRope" and not in "proper". */
function wordsOf(text: string): string {
  return ` ${inWords(text).toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}
