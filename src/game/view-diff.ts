import { WardlightError } from "../kernel/errors.js";
import { isRecord } from "../kernel/json.js";
import { applyChange, changeBetween } from "../kernel/json-diff.js";
import { show } from "../kernel/text.js";
import { isView, type PlayerView } from "./view.js";

/** What turns one view into the next, as plain JSON. Only `patchView` needs to read it. */
export interface ViewDiff {
  /** The `timeMs` of the view that it fits. */
  readonly fromMs: number;
  readonly change: unknown;
}

/**
 * The difference between two views, to send in place of the second. Lists are compared member by member.
 *
 * @example
 * socket.send(JSON.stringify(diffView(lastSent, view)));
 */
export function diffView(before: PlayerView, after: PlayerView): ViewDiff {
  expectView(before, "diffView: before");
  expectView(after, "diffView: after");
  return { fromMs: before.timeMs, change: changeBetween(before, after, identityOf) ?? {} };
}

/** The `after` of `diffView(before, after)`. It shares what did not change with `before`. */
export function patchView<View extends PlayerView>(before: View, diff: ViewDiff): View {
  expectView(before, "patchView: before");
  if (!isRecord(diff) || typeof diff.fromMs !== "number") {
    throw new WardlightError(
      "invalidInput",
      `patchView: diff: got ${show(diff)}. Pass what diffView returned, parsed.`,
    );
  }
  const misfit = (): never => {
    const made = `this diff was made from a view at ${diff.fromMs} ms, and does not fit this one, at ${before.timeMs} ms`;
    throw new WardlightError("invalidInput", `patchView: ${made}. Apply every diff in order, or send a whole view.`);
  };
  const after = diff.fromMs === before.timeMs && applyChange(before, diff.change, misfit);
  return isView(after) ? (after as View) : misfit();
}

function expectView(view: PlayerView, subject: string): void {
  if (!isView(view))
    throw new WardlightError("invalidInput", `${subject}: got ${show(view)}. Pass a view from viewFor or patchView.`);
}

/** An actor or an item is known by its id, and a tile or a trace by its place. */
function identityOf(member: unknown): unknown {
  if (!isRecord(member)) return member;
  const { id, entityId, item, position } = member;
  return id ?? entityId ?? (isRecord(item) ? item.id : isRecord(position) && `${position.x},${position.y}`);
}
