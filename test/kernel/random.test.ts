import { describe, expect, it } from "vitest";
import { hashJson, hashText } from "../../src/kernel/hash.js";
import { openStream, rollBetween, rollChance, rollFraction } from "../../src/kernel/random.js";

const rollerFor = (seed, purpose = "test", serial = 1) => ({ random: openStream(String(seed), purpose, serial) });
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** Pearson's statistic for counts that should all be equal. */
function chiSquared(buckets, size) {
  const counts = new Array(size).fill(0);
  for (const bucket of buckets) counts[bucket]++;
  const expected = buckets.length / size;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

/** For 99 degrees of freedom, the value that chance passes once in a thousand. */
const CHI_SQUARED_LIMIT = 148.2;

describe("a random stream", () => {
  it.each([
    ["seeds", (index) => rollerFor(index)],
    ["serial numbers", (index) => rollerFor(1, "test", index)],
  ])("has a first roll that is uniform, and unrelated to its neighbour's, over consecutive %s", (_, rollerAt) => {
    const tenths = upTo(20_000).map((index) => Math.floor(10 * rollFraction(rollerAt(index))));
    const pairs = upTo(10_000).map((index) => 10 * tenths[2 * index] + tenths[2 * index + 1]);
    expect(chiSquared(pairs, 100)).toBeLessThan(CHI_SQUARED_LIMIT);
  });

  it("differs with its seed, purpose and serial number", () => {
    const rollers = [
      ...["a", "b", -1, -2, 1, 2 ** 32 + 1, ""].map((seed) => rollerFor(seed)),
      rollerFor(1, "other"),
      rollerFor(1, "test", 2),
    ];
    expect(new Set(rollers.map(rollFraction)).size).toBe(rollers.length);
  });

  it("is replaced by a roll, never written to", () => {
    const random = Object.freeze(openStream("1", "test", 1));
    const roller = { random };
    expect(rollFraction(roller)).toBe(rollFraction({ random }));
    expect(roller.random).not.toEqual(random);
  });

  it("draws as much for a certain chance as for any other", () => {
    const rollers = [0, 0.5, 1].map(() => rollerFor(1));
    expect([rollChance(rollers[0], 0), rollChance(rollers[2], 1)]).toEqual([false, true]);
    rollChance(rollers[1], 0.5);
    expect(rollers).toEqual([rollers[1], rollers[1], rollers[1]]);
  });

  it("rolls whole numbers with both ends included", () => {
    const roller = rollerFor(1);
    expect([...new Set(upTo(100).map(() => rollBetween(roller, 3, 5)))].sort()).toEqual([3, 4, 5]);
  });
});

describe("a hash", () => {
  it("changes about half of its bits with the first character or the last", () => {
    const bitsApart = (a, b) =>
      hashText(a).reduce(
        (sum, word, index) => sum + ((word ^ hashText(b)[index]) >>> 0).toString(2).replaceAll("0", "").length,
        0,
      );
    for (const pairAt of [(n) => [`a${n}`, `b${n}`], (n) => [`${n}a`, `${n}b`]]) {
      const mean = upTo(500).reduce((sum, n) => sum + bitsApart(...pairAt(n)), 0) / 500;
      expect(Math.abs(mean - 64)).toBeLessThan(1);
    }
  });

  it("tells apart JSON that only looks alike", () => {
    const values = [
      1,
      "1",
      [1],
      [[1]],
      [1, 2],
      [2, 1],
      ["1,2"],
      { 0: 1 },
      {},
      [],
      null,
      "null",
      { a: null },
      { a: 1, b: 2 },
      { 'a":1,"b': 2 },
    ];
    expect(new Set(values.map(hashJson)).size).toBe(values.length);
  });

  it("ignores what JSON would not keep", () => {
    expect(hashJson({ b: -0, a: 1, c: undefined })).toBe(hashJson({ a: 1, b: 0 }));
  });
});
