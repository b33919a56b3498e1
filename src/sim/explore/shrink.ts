import type { Explorer, Work } from "./explorer.js";
import { follow } from "./extend.js";
import { beginningsOf, type Line, movesOf } from "./line.js";

/**
 * Leaves moves out for as long as the line still `shows` what it did: by halves, then by quarters, and at last one by
 * one until none can go (delta debugging). The first `kept` moves stay.
 */
export function* shrink(explorer: Explorer, line: Line, shows: (line: Line) => Work<boolean>, kept = 0): Work<Line> {
  let shortest = line;
  for (let size = Math.ceil((line.length - kept) / 2); size > 0; ) {
    const lengthBefore = shortest.length;
    // Moves that undo each other come in pairs, and a pair may begin anywhere.
    const stride = size > 2 ? size : 1;
    for (let start = kept; start + size <= shortest.length; ) {
      const shorter = yield* follow(explorer, beginningsOf(shortest)[start], movesOf(shortest, start + size));
      if (yield* shows(shorter)) shortest = shorter;
      else start += stride;
    }
    if (size > 1) size = Math.ceil(size / 2);
    else if (shortest.length === lengthBefore) break;
  }
  return shortest;
}

/** For a test that plays nothing. */
export function atOnce(test: (line: Line) => boolean): (line: Line) => Work<boolean> {
  return function* (line) {
    yield;
    return test(line);
  };
}
