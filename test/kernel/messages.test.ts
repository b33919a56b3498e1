import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { parseJson } from "../../src/kernel/json.js";
import { show, suggest } from "../../src/kernel/text.js";
import { check, formatPath } from "../../src/kernel/validate.js";
import { errorOf } from "../support/scene.js";

describe("show", () => {
  it.each([
    [undefined, "nothing"],
    [null, "null"],
    [Number.NaN, "NaN"],
    [5n, "5n"],
    [Symbol("s"), "a symbol"],
    [() => 1, "a function"],
    [[1, 2], "a list of 2"],
    [Object.create(null), "an object"],
    ["x".repeat(1000), `"${"x".repeat(60)}…"`],
    ["\u001b[2J\n\u009b\u202e", '"\\u001b[2J\\n\\u009b\\u202e"'],
  ])("puts the value %# in a few safe words", (value, words) => {
    expect(show(value)).toBe(words);
  });
});

describe("suggest", () => {
  const choices = ["charges", "radiusMeters", "hp"];

  it.each([
    ["chrages", "charges"],
    ["CHARGES", "charges"],
    ["radius", "radiusMeters"],
    ["hq", "hp"],
  ])("reads %s as %s", (word, meant) => {
    expect(suggest(word, choices)).toBe(`Did you mean "${meant}"?`);
  });

  it.each(["xp", "p", 7, undefined])("takes %s for no slip", (found) => {
    expect(suggest(found, choices)).toBe('Use one of "charges", "radiusMeters", "hp".');
  });

  it("lists the choices when none is near, and only the first of very many", () => {
    expect(suggest("velocity", choices)).toBe('Use one of "charges", "radiusMeters", "hp".');
    expect(
      suggest(
        "velocity",
        Array.from({ length: 99 }, (_, n) => `${n}`),
      ),
    ).toMatch(/"15", …$/);
    expect(suggest("velocity", [])).toBe("There are none.");
  });
});

describe("check", () => {
  it("reports a hundred faults, and says so when there are more", () => {
    const errorFor = (count) => errorOf(() => check(z.array(z.number()), new Array(count).fill("x"), "list"));
    const { message, faults, name } = errorFor(150);
    expect([name, faults.length, message.split("\n").length]).toEqual(["WardlightError", 100, 101]);
    expect(message).toMatch(/^list: the first 100 faults\n {2}- \[0\]: got "x"\. Use a finite number\./);
    expect(errorFor(100).message).toMatch(/^list: 100 faults\n/);
  });

  it("gives each unknown key its own fault, whatever it holds", () => {
    const { faults } = errorOf(() =>
      check(z.strictObject({ size: z.number() }), { size: 1, "a\nb": "c\nd", sise: 2 }, "x"),
    );
    expect(faults).toEqual([
      { path: ["a\nb"], message: 'unknown key, set to "c\\nd". Use one of "size".' },
      { path: ["sise"], message: 'unknown key, set to 2. Did you mean "size"?' },
    ]);
  });

  it("writes a path as code would", () => {
    expect(formatPath(["players", 0, "my key", "hp"])).toBe('players[0]["my key"].hp');
  });
});

describe("parseJson", () => {
  const read = (text) => parseJson(text, "file", "invalidSave");

  it("counts no bracket inside a string as nesting", () => {
    const text = `\\"${"[".repeat(100)}`;
    expect(read(JSON.stringify([text, text]))).toEqual([text, text]);
  });

  it("takes nesting 64 deep, and no more", () => {
    const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
    expect(read(nested(64)).flat(Infinity)).toEqual([]);
    expect(errorOf(() => read(nested(65))).code).toBe("limitExceeded");
  });

  it("tells a file that is cut off from one that is mistyped", () => {
    expect(errorOf(() => read('{"a": [1, "tw')).message).toMatch(/truncated/);
    expect(errorOf(() => read('{"a": [1,]}')).message).toMatch(/not valid JSON/);
  });
});
