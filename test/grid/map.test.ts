import { describe, expect, test } from "vitest";
import { adoptMap } from "../../src/grid/map.js";
import { createMap, parseMap } from "../../src/index.js";

const floor = () => "floor";
const room = { id: "hall", x: 0, y: 0, width: 2, height: 1 };

describe("createMap", () => {
  test("asks for the terrain at each x and y", () => {
    expect(createMap(3, 2, (x, y) => (x === 2 && y === 0 ? "closedDoor" : "floor"))).toEqual(parseMap("..+\n..."));
  });

  test("copies its rooms and markers, and freezes only the copies", () => {
    const options = { rooms: [{ ...room }], markers: [{ name: "exit", position: { x: 1, y: 0 } }] };
    const map = createMap(2, 1, floor, options);
    options.rooms[0].id = "changed";
    options.markers[0].position.x = 0;
    expect(map).toMatchObject({ rooms: [room], markers: [{ position: { x: 1, y: 0 } }] });
    expect([map, map.rows, map.rooms[0], map.markers[0].position].every(Object.isFrozen)).toBe(true);
  });

  test("gives plain JSON, without undefined or -0", () => {
    const map = createMap(2, 1, floor, { rooms: [{ ...room, x: -0, kind: undefined }] });
    expect(map).toStrictEqual(JSON.parse(JSON.stringify(map)));
  });

  test.each([
    [[0, 1, floor], "width: got 0. Use at least 1."],
    [[1, 1.5, floor], "height: got 1.5. Use a whole number."],
    [[Number.NaN, 1, floor], "width: got NaN"],
    [[1, 1, "floor"], "Use a function of x and y"],
    [[2, 1, (x) => (x ? "flor" : "wall")], 'terrainAt(1, 0) gave "flor". Did you mean "floor"?'],
    [[1, 1, () => "constructor"], 'gave "constructor"'],
    [[1, 1, () => 1], "gave 1. Use one of"],
    [[2, 1, floor, { rooms: [room, room] }], 'rooms[1].id: "hall" is used twice'],
    [[2, 1, floor, { rooms: [{ ...room, x: 2 }] }], 'rooms[0]: "hall" is empty or outside the 2×1 map'],
    [[2, 1, floor, { rooms: [{ ...room, ambient: 256 }] }], "rooms[0].ambient: got 256"],
    [[2, 1, floor, { markers: [{ name: "a", position: { x: 2, y: 0 } }] }], "(2, 0) is outside the 2×1 map"],
  ])("names its fault (%#)", (input, message) => {
    expect(() => createMap(...input)).toThrow(expect.objectContaining({ code: "invalidMap" }));
    expect(() => createMap(...input)).toThrow(message);
  });

  test("refuses a side past the limit before it asks for any terrain", () => {
    expect(() => createMap(1, 4097, () => expect.unreachable())).toThrow("4097 is past the limit of 4096");
  });
});

describe("adoptMap", () => {
  const map = parseMap("@.", { rooms: [room] });

  test("shares a map that the library made, and copies any other", () => {
    const stored = JSON.parse(JSON.stringify(map));
    expect(adoptMap(map, "map")).toBe(map);
    expect(adoptMap(stored, "map")).toEqual(map);
    expect(Object.isFrozen(stored)).toBe(false);
  });

  test.each([
    ["@.", "got text. Turn it into a map with parseMap or readMap"],
    [{ ...map, rows: ["."] }, "rows[0]: got 1 tiles. Use 2"],
    [{ ...map, rows: [] }, "rows: got 0 rows. Use 1"],
    [{ ...map, rows: ["@."] }, "rows[0]: has a character that is not one of"],
  ])("names its fault (%#)", (input, message) => {
    expect(() => adoptMap(input, "map")).toThrow(message);
  });
});
