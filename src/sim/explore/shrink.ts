import type { Explorer, Work } from "./explorer.js";
import { follow } from "./extend.js";
import { type Line, movesOf, prefixesOf } from "./line.js";

/**
 * Shortens a line by delta debugging. It removes halves, then quarters and finally single moves, and keeps each removal
 * after which `stillShows` is true. The first `kept` moves are never removed.
 */
export function* shrink(
  explorer: Explorer,
  line: Line,
  stillShows: (line: Line) => Work<boolean>,
  kept = 0,
): Work<Line> {
  let shortest = line;
  for (let size = Math.ceil((line.length - kept) / 2); size > 0; ) {
    const lengthBefore = shortest.length;
    // Two moves that undo each other must be removed together, so pairs are tried at every offset.
    const stride = size > 2 ? size : 1;
    for (let start = kept; start + size <= shortest.length; ) {
      const shorter = yield* follow(explorer, prefixesOf(shortest)[start], movesOf(shortest, start + size));
      if (yield* stillShows(shorter)) shortest = shorter;
      else start += stride;
    }
    if (size > 1) size = Math.ceil(size / 2);
    else if (shortest.length === lengthBefore) break;
  }
  return shortest;
}

/** Adapts a plain predicate, which plays no moves, for use with `shrink`. */
export function atOnce(test: (line: Line) => boolean): (line: Line) => Work<boolean> {
  return function* (line) {
    yield;
    return test(line);
  };
}
