import { describe, expect, it } from "vitest";
import { presentationOf } from "../../../src/sim/report/presentations.js";

const headlineOf = (result) => presentationOf(result).headline(result);
const around = (mean, reach = 0.05) => ({ mean, low: mean - reach, high: mean + reach, isRate: true });

describe("a ranking's headline", () => {
  const ranking = (verdicts, skipped = []) => ({
    question: "rank",
    metric: "won",
    margin: 0.05,
    baseline: around(0.5),
    knobs: verdicts.map((verdict, index) => ({ path: `knob${index}`, from: 1, to: 3, effect: around(0.2), verdict })),
    skipped,
  });

  it("names the knob that matters most", () => {
    expect(headlineOf(ranking(["matters", "matters", "inert"]))).toBe(
      "knob0 matters most: from 1 to 3, it moves won by +20.0 points (+15.0 to +25.0). As it is, won is 50.0% (45.0% to 55.0%). Of 3 knobs, 2 matter and 1 is inert.",
    );
  });

  it("names none that is not sure, and counts those that were skipped", () => {
    expect(headlineOf(ranking(["unclear", "negligible", "negligible"], [{}]))).toMatch(
      /^No knob surely moves won\..* Of 4 knobs, 1 is unclear, 2 are negligible \(within 5\.0 points\) and 1 could not be tried\.$/,
    );
  });
});

describe("a search", () => {
  const entry = (hp, mean) => ({ values: { "players.0.hp": hp }, metrics: { won: around(mean) } });
  const runnerUp = (hp, mean) => ({
    ...entry(hp, mean),
    difference: around(mean - 0.5),
    tied: Math.abs(mean - 0.5) < 0.05,
  });
  const searched = (direction, runs, ...runnersUp) => ({
    question: "search",
    metric: "won",
    direction,
    candidates: 9,
    runs,
    best: entry(1, 0.5),
    runnersUp,
  });

  it("names the best values, and what they are best for", () => {
    expect(headlineOf(searched("minimize", 1, runnerUp(2, 0.8)))).toBe(
      "To minimize won, the best of 9 combinations is players.0.hp=1. On 1 fresh seed it gives 50.0% (45.0% to 55.0%), which is surely better than the second.",
    );
  });

  it("says that a runner-up with a better figure is tied", () => {
    const result = searched("maximize", 30, runnerUp(2, 0.53), runnerUp(3, 0.1));
    const [{ rows }] = presentationOf(result).tables(result, "won");
    expect(rows.map((row) => row.at(-1))).toEqual(["best, tied", "tied", "behind"]);
    expect(headlineOf(result)).toMatch(
      /^To maximize won, .* tied with the second, and surely better than the third\.$/,
    );
  });
});
