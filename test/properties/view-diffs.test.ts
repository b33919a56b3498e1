import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, it } from "vitest";
import { diffView, patchView } from "../../src/index.js";
import { forAll, throughJson } from "./games.js";
import { anyPlayUnderAnyRules, scribbleOn } from "./writes.js";

/** The views of the first player, and the diff that leads to each, as it arrives. */
function broadcast({ ruleset, game, actions }) {
  const { id } = game.players[0];
  const views = [ruleset.viewFor(game, id)];
  let state = game;
  for (const action of actions.slice(0, 25)) {
    state = ruleset.step(state, action).state;
    if (state.players.some((player) => player.id === id)) views.push(ruleset.viewFor(state, id));
  }
  const diffs = views.map((view, index) => throughJson(diffView(views[index - 1], view)));
  return { texts: views.map((view) => JSON.stringify(view)), diffs };
}

it("a client that writes all over each view still gets every one that the server made", () => {
  forAll(anyPlayUnderAnyRules, 20, (play) => {
    const { texts, diffs } = broadcast(play);
    let held: unknown;
    for (const [index, diff] of diffs.entries()) {
      held = patchView(held, diff);
      expect(JSON.stringify(held)).toBe(texts[index]);
      scribbleOn([held, diff]);
    }
  });
});

it("a dropped, repeated or reordered diff is refused, unless the client holds just the view that it was made from", () => {
  const seen = { refusedAtTheSameTime: 0, harmless: 0 };
  forAll(fc.tuple(anyPlayUnderAnyRules, fc.boolean()), 20, ([play, isPatched]) => {
    const { texts, diffs } = broadcast(play);
    // Every diff meets every view, which covers every order in which they could arrive.
    for (const [heldIndex, text] of texts.entries()) {
      const held = isPatched ? patchView(undefined, diffView(undefined, JSON.parse(text))) : JSON.parse(text);
      for (const [index, diff] of diffs.entries()) {
        const madeFrom = index > 0 ? JSON.parse(texts[index - 1]) : undefined;
        if (isDeepStrictEqual(madeFrom, held)) {
          expect(isDeepStrictEqual(patchView(held, diff), JSON.parse(texts[index]))).toBe(true);
          if (index - 1 !== heldIndex) seen.harmless++;
        } else {
          expect(() => patchView(held, diff)).toThrow("does not fit");
          if (madeFrom?.timeMs === held.timeMs) seen.refusedAtTheSameTime++;
        }
      }
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
});
