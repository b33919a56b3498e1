import { describe, expect, it } from "vitest";
import { bisect } from "../../src/sim/questions/tune/bisection.js";
import { verdictOn } from "../../src/sim/questions/tune/verdict.js";
import { estimateOf } from "../../src/sim/stats/tally.js";
import { covers, tallyOf, times, uniform } from "./samples.js";

// Each test tunes a knob whose curve is known many times, and counts the wrong answers.

const ONE_IN_TWENTY = 0.05;
const QUESTIONS = 300;
const RUNS = 100;

const rate = (mean, luck) => luck < mean;
const count = (mean, luck) => Number(luck < mean);
const skewed = (mean, luck) => -mean * Math.log(1 - luck);

/** With `shuffles`, each value of the knob deals the runs other luck, as one that changes the order of events does. */
async function answersFor({ curve, target, draw = rate, shuffles }) {
  const goal = { knob: "knob", metric: "metric", min: 0, max: 1, step: 0.01, target };
  const answers = [];
  for (let question = 0; question < QUESTIONS; question++) {
    const evidence = await bisect(goal, async (value, { freshSeeds = "search" }) => {
      const random = uniform(`${question}, ${freshSeeds}, ${shuffles && value}`);
      const tally = tallyOf(times(RUNS, () => draw(curve(value), random())));
      const metric = { ...estimateOf(tally), min: tally.min, max: tally.max, isRate: tally.onlyBooleans };
      return { value, runs: RUNS, metrics: { metric } };
    });
    answers.push({ ...verdictOn(goal, evidence), ...evidence });
  }
  return answers;
}

const shareOf = (answers, isSo) => answers.filter(isSo).length / answers.length;

function hasFalseBracket({ message }, { curve, target }) {
  const [, from, to] = /between ([\d.]+) and ([\d.]*\d)/.exec(message) ?? [];
  return from !== undefined && (curve(Number(from)) - target) * (curve(Number(to)) - target) > 0;
}

describe.each([false, true])("where the knob shuffles the luck: %s", (shuffles) => {
  it.each([
    ["a rising rate", { curve: (knob) => knob, target: 0.3 }],
    ["a falling rate", { curve: (knob) => 0.9 - 0.8 * knob, target: 0.5 }],
    ["a peak", { curve: (knob) => 3.6 * knob * (1 - knob), target: 0.5 }],
    ["a count that starts at 0", { curve: (knob) => knob, target: 0.3, draw: count }],
    ["a skewed amount", { curve: (knob) => 1 + 9 * knob, target: 4, draw: skewed }],
  ])("tune finds the target of %s, and what it says is true", async (_, question) => {
    const answers = await answersFor({ ...question, shuffles });
    const isOffCurve = ({ confirmation }) => !covers(confirmation.metrics.metric, question.curve(confirmation.value));
    expect(shareOf(answers, ({ found }) => !found)).toBeLessThanOrEqual(ONE_IN_TWENTY);
    expect(shareOf(answers, (answer) => answer.found && isOffCurve(answer))).toBeLessThanOrEqual(ONE_IN_TWENTY);
    expect(shareOf(answers, (answer) => hasFalseBracket(answer, question))).toBeLessThanOrEqual(ONE_IN_TWENTY);
    for (const { message, confirmation } of answers.filter(({ found }) => found)) {
      expect(covers(confirmation.metrics.metric, question.target)).toBe(true);
      expect(message).toMatch(/somewhere between [\d.]+ and [\d.]+$/);
    }
  });

  it.each([
    ["a knob that does nothing, near the target", { curve: () => 0.43, target: 0.5 }],
    ["a knob that does nothing, nearer still", { curve: () => 0.48, target: 0.5 }],
    ["a curve that ends just short", { curve: (knob) => 0.3 + 0.31 * knob, target: 0.65 }],
    ["a curve that levels off just short", { curve: (knob) => Math.min(0.46, knob), target: 0.5 }],
    ["a jump over the target", { curve: (knob) => (knob < 0.5 ? 0.35 : 0.65), target: 0.5 }],
    ["a rare count", { curve: (knob) => 0.01 + 0.01 * knob, target: 0.005, draw: count }],
    ["a skewed amount that ends short", { curve: (knob) => 1 + knob, target: 2.1, draw: skewed }],
    ["a constant", { curve: () => 7, target: 7.5, draw: (mean) => mean }],
  ])("tune seldom finds a value for %s", async (_, question) => {
    const answers = await answersFor({ ...question, shuffles });
    const isWrong = (answer) => answer.found || hasFalseBracket(answer, question);
    expect(shareOf(answers, isWrong)).toBeLessThanOrEqual(ONE_IN_TWENTY);
  });

  it("tune seldom rules out a range whose last value meets the target", async () => {
    const answers = await answersFor({ curve: (knob) => knob / 2, target: 0.5, shuffles });
    expect(shareOf(answers, ({ message }) => /all are below/.test(message))).toBeLessThanOrEqual(ONE_IN_TWENTY);
  });
});
