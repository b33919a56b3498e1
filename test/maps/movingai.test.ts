import { describe, expect, test } from "vitest";
import { readMap } from "../../src/maps/index.js";

const FILE = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

describe("a MovingAI map", () => {
  test("has floor at . G and S, and wall at every other character, @ included", () => {
    expect(readMap(FILE)).toEqual({ width: 4, height: 2, rows: ["...#", "###."], markers: [], rooms: [] });
  });

  test.each([
    ["CRLF", FILE.replaceAll("\n", "\r\n")],
    ["CR", FILE.replaceAll("\n", "\r")],
    ["a byte order mark", `\ufeff${FILE}`],
    ["blank lines around it", `\n\n${FILE}\n\n`],
    ["no last line break", FILE.trimEnd()],
    ["indentation and trailing spaces", FILE.replace(/^.+$/gm, "  $& ")],
    ["width before height", FILE.replace("height 2\nwidth 4", "width 4\nheight 2")],
    ["a header in capitals", FILE.replace("type", "Type").replace("map", "MAP")],
  ])("reads the same with %s", (_, text) => {
    expect(readMap(text)).toEqual(readMap(FILE));
  });

  test("takes rooms", () => {
    const rooms = [{ id: "hall", x: 0, y: 0, width: 2, height: 1 }];
    expect(readMap(FILE, { rooms }).rooms).toEqual(rooms);
  });

  test.each([
    [FILE.replace("OTW.", "OT"), "line 6: the row has 2 tiles. Give it 4"],
    [FILE.replace("OTW.\n", ""), "the file ends after 1 of 2 rows"],
    [`${FILE}....`, "line 7: there are more rows than the header's height of 2"],
    [FILE.replace("width 4", "width four"), 'line 3: the width is "four"'],
    [FILE.replace("height 2", "height 0"), 'line 2: the height is "0"'],
    [FILE.replace("width 4\n", ""), "line 3: the header has no width"],
    [FILE.replace("height 2\n", ""), "line 3: the header has no height"],
    [FILE.replace("map\n", ""), 'line 4: got ".GS@" in a MovingAI header'],
    ["type octile\nheight 2", 'ends before the line "map"'],
  ])("names its fault: %j", (text, message) => {
    expect(() => readMap(text)).toThrow(message);
  });

  test("is refused by its header when it is too large", () => {
    expect(() => readMap(FILE.replace("height 2", "height 4097"))).toThrow("4097 is past the limit of 4096");
  });
});
