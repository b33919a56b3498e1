import { expect, it } from "vitest";
import { compare, simulate } from "../../src/sim/index.js";
import { presentationOf } from "../../src/sim/report/presentations.js";
import { formatDifference, formatEstimate, formatValue } from "../../src/sim/words/format.js";
import { coinFlip } from "./lab.js";

const [NUMBER, RATE] = [{ isRate: false }, { isRate: true }];

it.each([
  ["kills", NUMBER, 0, "0.00"],
  ["kills", NUMBER, 1.671, "1.67"],
  ["kills", NUMBER, 0.00123, "0.0012"],
  ["kills", NUMBER, -1.23e-7, "-1.2e-7"],
  ["gold", NUMBER, -1_234_567.8, "-1,234,568"],
  ["gold", NUMBER, 1.234e21, "1.23e+21"],
  ["waitMs", NUMBER, 189_627.5, "189.6 s"],
  ["waitMs", NUMBER, 12, "0.012 s"],
  ["waitMs", NUMBER, Infinity, "∞"],
  ["won", RATE, 0.44, "44.0%"],
  ["won", RATE, 0.0002, "0.020%"],
  ["won", RATE, 0.9998, "99.98%"],
  ["won", RATE, 1, "100.0%"],
])("writes %s %j of %d as %s", (metric, traits, value, text) => {
  expect(formatValue(metric, traits, value)).toBe(text);
});

it("writes enough digits to tell an interval's ends apart, and from a bound", () => {
  const narrow = { ...NUMBER, mean: 2_000_000.2, low: 2_000_000.1, high: 2_000_000.3 };
  expect(formatEstimate("gold", narrow)).toBe("2,000,000.2 (2,000,000.1 to 2,000,000.3)");
  expect(formatEstimate("won", { ...RATE, mean: 0.5, low: 0.4, high: 0.6002 }, [0.6])).toBe(
    "50.00% (40.00% to 60.02%)",
  );
  expect(formatDifference("won", RATE, { mean: 0.01, low: 0.0001, high: 0.02 })).toBe("+1.0 points (+0.010 to +2.0)");
});

it("says in a table why an interval is endless", async () => {
  const scenario = coinFlip(0, { hp: ({ state }) => state.monsters[0].hp });
  const rowsOfHp = (result) =>
    presentationOf(result)
      .tables(result, "hp")
      .map(({ rows }) => rows.find(([name]) => name === "hp"));
  expect(rowsOfHp(await simulate(scenario, { runs: 5 }))[0][2]).toBe("-∞ to ∞: no spread");
  const compared = await compare(scenario, [{}, { "monsters.goblin.hp": 99 }], { runs: 5 });
  expect(rowsOfHp(compared).map((row) => row.at(-1))).toEqual(["same in every run", "higher in every run"]);
});
