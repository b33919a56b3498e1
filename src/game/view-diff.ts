import { copyOf } from "../kernel/copy.js";
import { WardlightError } from "../kernel/errors.js";
import { fingerprint } from "../kernel/hash.js";
import { isRecord, nestsDeeperThan } from "../kernel/json.js";
import { applyChange, changeBetween } from "../kernel/json-diff.js";
import { limits } from "../kernel/limits.js";
import { show } from "../kernel/text.js";
import { isView, type PlayerView } from "./view.js";

/** What turns one view into the next, as plain JSON. Only `patchView` needs to read it. */
export interface ViewDiff {
  /** A hash of the whole view that it fits. */
  readonly fromHash: number;
  readonly change: unknown;
}

/**
 * The difference between two views, to send in place of the second. Lists are compared member by member. For a client
 * that has no view yet, `before` is `undefined`, and the diff holds all of `after`.
 *
 * @example
 * socket.send(JSON.stringify(diffView(lastSent, view)));
 */
export function diffView(before: PlayerView | undefined, after: PlayerView): ViewDiff {
  const base = before === undefined ? undefined : asReturned(before, "diffView: before");
  expectView(after, "diffView: after");
  return { fromHash: fingerprint(base), change: copyOf(changeBetween(base, after, identityOf) ?? {}) };
}

/**
 * The `after` of `diffView(before, after)`, or an error if the diff was made from any other view. The result is yours to
 * change: it shares no object with `before`, and as the next `before` it counts as it was when it was returned.
 */
export function patchView<View extends PlayerView>(before: View | undefined, diff: ViewDiff): View {
  const base = before === undefined ? undefined : asReturned(before, "patchView: before");
  // A change may nest twice as deep as its view, since it wraps the steps of each list in an object.
  if (!isRecord(diff) || typeof diff.fromHash !== "number" || nestsDeeperThan(diff.change, 2 * limits.nestingDepth)) {
    throw new WardlightError(
      "invalidInput",
      `patchView: diff: got ${show(diff)}. Pass what diffView returned, parsed.`,
    );
  }
  const isCallers = before !== undefined && base === before;
  const misfit = (): never => {
    const orChanged = isCallers ? ", or you changed a view that did not come from patchView" : "";
    const cause = `this diff does not fit the view: a diff was lost, repeated or out of order${orChanged}`;
    const fix = "Start again: send diffView(undefined, view), and apply it to undefined";
    throw new WardlightError("invalidInput", `patchView: ${cause}. ${fix}.`);
  };
  if (fingerprint(base) !== diff.fromHash) return misfit();
  const after = applyChange(isCallers ? copyOf(base) : base, copyOf(diff.change), misfit);
  if (!isView(after)) return misfit();
  const view = copyOf(after);
  originals.set(view, after);
  return view as View;
}

/**
 * Each view that `patchView` returned, as it was then.
 * The next diff applies to this, so a client may change its view.
 */
const originals = new WeakMap<PlayerView, PlayerView>();

function asReturned(view: PlayerView, subject: string): PlayerView {
  const original = originals.get(view);
  if (original === undefined) expectView(view, subject);
  return original ?? view;
}

function expectView(view: PlayerView, subject: string): void {
  if (!isView(view))
    throw new WardlightError("invalidInput", `${subject}: got ${show(view)}. Pass a view from viewFor or patchView.`);
}

/** An actor or an item is known by its id, and a tile or a trace by its place. */
function identityOf(member: unknown): unknown {
  if (!isRecord(member)) return member;
  const { id, entityId, item, position } = member;
  return id ?? entityId ?? (isRecord(item) ? item.id : isRecord(position) && placeOf(position));
}

/** A number is a much quicker key than text. Two places that share one only make a diff longer. */
function placeOf({ x, y }: Record<string, unknown>): number {
  return Number(y) * limits.mapSideTiles + Number(x);
}
