import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseMap } from "../../src/index.js";

const CLEAN = "#####\n#@,>#\n#+'=#\n#_.##";

describe("parseMap", () => {
  test("reads every terrain, and @ and > as markers on floor", () => {
    expect(parseMap(CLEAN)).toEqual({
      width: 5,
      height: 4,
      rows: ["#####", "#.,.#", "#+'=#", "#_.##"],
      markers: [
        { name: "player", position: { x: 1, y: 1 } },
        { name: "exit", position: { x: 3, y: 1 } },
      ],
      rooms: [],
    });
  });

  test.each([
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["a byte order mark", `\ufeff${CLEAN}`],
    ["an indented template literal", `\n${CLEAN.replace(/^/gm, "    ")}\n  `],
    ["tabs for indentation", `\n${CLEAN.replace(/^/gm, "\t\t")}\n\t`],
    ["no-break spaces in its indentation", CLEAN.replace(/^/gm, "  ").replace(" ", "\u00a0")],
    ["blank lines around it", `\n \n${CLEAN}\n\t\n\n`],
    ["trailing spaces", CLEAN.replace(/$/gm, "  \t")],
    ["a short row", CLEAN.replace("#_.##", "#_.")],
    ["spaces for walls", CLEAN.replace("#_.##", " _. #")],
    ["no-break spaces for walls", CLEAN.replace("#_.##", "\u00a0_.\u00a0#")],
  ])("reads the same with %s", (_, text) => {
    expect(parseMap(text)).toEqual(parseMap(CLEAN));
  });

  test("reads a blank line inside the drawing as wall", () => {
    expect(parseMap("  ..\n\n  ..").rows).toEqual(["..", "##", ".."]);
  });

  test("reads its own rows back", () => {
    const rows = fc
      .integer({ min: 1, max: 12 })
      .chain((width) => fc.array(fc.stringMatching(new RegExp(`^[#.,+'=_]{${width}}$`)), { minLength: 1 }));
    fc.assert(
      fc.property(rows, (drawn) => void expect(parseMap(drawn.join("\n")).rows).toEqual(drawn)),
      { seed: 1 },
    );
  });

  test.each([
    ["..\n.x", 'line 2, column 2: unknown character "x"'],
    ["\r\n\r\n    ..\r\n    .?", 'line 4, column 6: unknown character "?"'],
    [".🔥", 'line 1, column 2: unknown character "🔥"'],
    [".\u001b", 'unknown character "\\u001b"'],
    [".\t.", "Use spaces inside the drawing"],
    ["\t...\n    ...", 'line 1, column 1: unknown character "\\t"'],
    [" \n\n", "the map is empty"],
    ["\ufffd\ufffd#\0#\0", "binary or UTF-16"],
    [undefined, "got nothing. Pass the file's text"],
  ])("names the fault in %j", (text, message) => {
    expect(() => parseMap(text)).toThrow(expect.objectContaining({ code: "invalidMap" }));
    expect(() => parseMap(text)).toThrow(message);
  });

  test("takes a side of 4096 tiles and no more", () => {
    expect(parseMap(".".repeat(4096)).width).toBe(4096);
    expect(parseMap(".\n".repeat(4096)).height).toBe(4096);
    for (const text of [".".repeat(4097), ".\n".repeat(4097)]) {
      expect(() => parseMap(text)).toThrow("4097 is past the limit of 4096");
    }
  });

  test("refuses more markers than memory should hold", () => {
    expect(() => parseMap(`${"@".repeat(4096)}\n`.repeat(4096))).toThrow(/markers: \d+ is past the limit of 1000000/);
  });
});

describe("a legend", () => {
  test("adds and redefines characters, of any plane", () => {
    const legend = {
      "~": "window",
      "#": "floor",
      "🔥": { marker: "torch" },
      c: { terrain: "hidingSpot", marker: "cat" },
    };
    const map = parseMap("~#🔥c", { legend });
    expect(map.rows).toEqual(["=.._"]);
    expect(map.markers).toEqual([
      { name: "torch", position: { x: 2, y: 0 } },
      { name: "cat", position: { x: 3, y: 0 } },
    ]);
  });

  test("that gives the space a meaning keeps the spaces at the ends of rows", () => {
    expect(parseMap("\n # \n## \n", { legend: { " ": "floor" } }).rows).toEqual([".#.", "##."]);
  });

  test.each([
    [{ legend: { ab: "wall" } }, "legend.ab: a legend key must be exactly one character"],
    [{ legend: { a: "wal" } }, 'Did you mean "wall"?'],
    [{ legends: {} }, 'Did you mean "legend"?'],
  ])("is checked: %j", (options, message) => {
    expect(() => parseMap(".", options)).toThrow(message);
  });
});
