import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  createGame,
  createMap,
  lightSources,
  parseMap,
  remember,
  viewFor,
  visibilityPolygon,
} from "../../src/index.js";
import { after, at, errorOf, gameOn, openFloor } from "../support/scene.js";

const pairs = (polygon) => polygon.map(({ x, y }) => [x, y]);
const edgesOf = (polygon) => polygon.map((from, index) => [from, polygon[(index + 1) % polygon.length]]);
/** Positive for a polygon that goes clockwise on a screen. */
const areaOf = (polygon) => edgesOf(polygon).reduce((sum, [a, b]) => sum + (a.x * b.y - b.x * a.y) / 2, 0);
const holds = (polygon, { x, y }) =>
  edgesOf(polygon).filter(([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)).length %
    2 ===
  1;

/** The most by which a chord of the rim may fall short of the radius. */
const RIM = 0.00121;

describe("the outline", () => {
  it("of a room is its four corners, clockwise", () => {
    const map = parseMap("#####\n#...#\n#...#\n#####");
    expect(pairs(visibilityPolygon(map, at(1.3, 1.9), 20))).toEqual([
      [3.5, 0.5],
      [3.5, 2.5],
      [0.5, 2.5],
      [0.5, 0.5],
    ]);
  });

  it("has straight shadow edges from the corners of a pillar", () => {
    const polygon = visibilityPolygon(parseMap(".....\n.....\n..#..\n.....\n....."), at(0, 2), 20);
    expect(pairs(polygon.filter(({ x }) => x > 0))).toEqual([
      [4.5, -0.5],
      [4.5, 0.5],
      [1.5, 1.5],
      [1.5, 2.5],
      [4.5, 3.5],
      [4.5, 4.5],
    ]);
  });

  it.each([
    ["=", 3],
    ["'", 3],
    ["_", 3],
    ["+", 1],
    ["*", 1],
    ["#", 1],
  ])("beside %s covers %i tiles", (symbol, tiles) => {
    expect(areaOf(visibilityPolygon(parseMap(`.${symbol}.`), at(0, 0), 9))).toBe(tiles);
  });

  it("follows a state's doors, and a memory's", () => {
    const shut = gameOn("@+.#", { depth: 1 });
    const open = after(shut, { type: "setTile", position: at(1, 0), terrain: "openDoor" });
    const grounds = [shut, open, open.map, ...[shut, open].map((state) => remember(undefined, viewFor(state)))];
    expect(grounds.map((ground) => areaOf(visibilityPolygon(ground, at(0, 0), 9)))).toEqual([1, 3, 1, 1, 3]);
  });

  it("has no spike through the seam of two walls", () => {
    const map = parseMap("..#.\n..#.\n##..\n....");
    for (const origin of [at(0, 0), at(1, 1), at(0.1, 0.1), at(0.3, 0.9)])
      expect(visibilityPolygon(map, origin, 9)).toHaveLength(4);
  });

  it("is a circle without a map, at any radius", () => {
    for (const radius of [0.25, 8, 1e9]) {
      const polygon = visibilityPolygon(createGame({ seed: 1 }), at(-3, 7, 2), radius);
      expect(polygon).toHaveLength(64);
      for (const { x, y } of polygon) expect(Math.hypot(x + 3, y - 7) / radius).toBeCloseTo(1, 9);
    }
  });

  it("ends at the map's edge, however large the radius", () => {
    expect(areaOf(visibilityPolygon(parseMap(".".repeat(4096)), at(0, 0), 1e9))).toBe(4096);
  });

  it("is the origin alone with a radius of 0", () => {
    expect(visibilityPolygon(parseMap("."), at(0.2, 0), 0)).toEqual([at(0.2, 0)]);
  });
});

describe("an origin", () => {
  const wall = parseMap("..#..\n..#..\n..#..");

  it("on a wall's surface sees its own side alone, from either side and despite rounding", () => {
    for (const x of [1.5, 1.5 + 1e-12, 2.5, 2.5 - 1e-12]) expect(areaOf(visibilityPolygon(wall, at(x, 1), 9))).toBe(6);
  });

  it("on a seam sees both ways", () => {
    expect(areaOf(visibilityPolygon(parseMap(".#\n#."), at(0.5, 0.5), 9))).toBe(2);
  });

  it("inside a wall looks out of its tile, and with a cone to one side", () => {
    const sides = (options) =>
      [at(0, 1), at(4, 1)].map((point) => holds(visibilityPolygon(wall, at(2, 1), 9, options), point));
    expect([sides(), sides({ coneDegrees: 180, facing: at(-1, 0) })]).toEqual([
      [true, true],
      [true, false],
    ]);
  });

  it("outside the map sees only its own tile", () => {
    expect(areaOf(visibilityPolygon(wall, at(-50, 9000), 9))).toBe(1);
  });
});

describe("a cone", () => {
  const field = parseMap(openFloor(21, 21));

  it.each([1, 45, 90, 180, 270, 359])("of %i degrees begins at the origin and covers that share", (coneDegrees) => {
    for (const facing of [undefined, at(1, 1), at(0, -1), at(-1e-200, 3e-200), at(1, -1)]) {
      const polygon = visibilityPolygon(field, at(10, 10), 8, { coneDegrees, facing });
      expect(polygon[0]).toEqual(at(10, 10));
      expect(areaOf(polygon) / (Math.PI * 64 * (coneDegrees / 360))).toBeCloseTo(1, 2);
    }
  });

  it("of 360 degrees is no cone", () => {
    expect(visibilityPolygon(field, at(3, 3), 8, { coneDegrees: 360 })).toEqual(visibilityPolygon(field, at(3, 3), 8));
  });

  it("may be given as a light", () => {
    const cone = { coneDegrees: 60, facing: at(0, 1) };
    const lit = after(gameOn("@..\n..."), {
      type: "setLight",
      id: "lamp",
      position: at(1, 0),
      radius: 3,
      intensity: 99,
      ...cone,
    });
    const [light] = lightSources(lit);
    expect(visibilityPolygon(lit, light.position, 3, light)).toEqual(visibilityPolygon(lit, at(1, 0), 3, cone));
  });
});

it.each([
  [[at(Number.NaN, 0), 1], "visibilityPolygon: origin: x: got NaN"],
  [[at(0, 0), -1], "visibilityPolygon: radiusTiles: got -1"],
  [[at(0, 0), 1, { coneDegree: 90 }], 'Did you mean "coneDegrees"'],
  [[at(0, 0), 1, { coneDegrees: 90, facing: at(0, 0) }], "facing: (0, 0) is no direction"],
])("refuses %j", (input, message) => {
  expect(errorOf(() => visibilityPolygon(parseMap("."), ...input)).message).toContain(message);
});

it("holds just the points that a plain ray test sees, on any map", () => {
  const SIDE = 9;
  /** Centres, edges and corners of tiles, where ties are, and any other place. */
  const coordinate = fc.oneof(
    fc.integer({ min: -1, max: 2 * SIDE - 1 }).map((halves) => halves / 2),
    fc.integer({ min: -500, max: 1000 * SIDE - 500 }).map((thousandths) => thousandths / 1000),
  );
  const facing = fc
    .record({ x: fc.integer({ min: -3, max: 3 }), y: fc.integer({ min: -3, max: 3 }) })
    .filter(({ x, y }) => x || y);
  const scenes = fc.record({
    tiles: fc.array(fc.constantFrom("floor", "floor", "floor", "window", "wall"), {
      minLength: SIDE * SIDE,
      maxLength: SIDE * SIDE,
    }),
    origin: fc.record({ x: coordinate, y: coordinate }),
    radius: fc.integer({ min: 1, max: 48 }).map((quarters) => quarters / 4),
    cone: fc.option(
      fc.record({ coneDegrees: fc.oneof(fc.constantFrom(90, 180, 270), fc.integer({ min: 1, max: 360 })), facing }),
      { nil: undefined, freq: 2 },
    ),
  });
  const verdicts = { true: 0, false: 0 };

  const law = fc.property(scenes, ({ tiles, origin, radius, cone }) => {
    const polygon = visibilityPolygon(
      createMap(SIDE, SIDE, (x, y) => tiles[y * SIDE + x]),
      origin,
      radius,
      cone,
    );
    const ringed = Array.from({ length: (SIDE + 4) ** 2 }, (_, index) =>
      at((index % (SIDE + 4)) - 2, Math.floor(index / (SIDE + 4)) - 2),
    );
    const isWall = ({ x, y }) => Math.min(x, y) < 0 || Math.max(x, y) >= SIDE || tiles[y * SIDE + x] === "wall";
    const touched = ringed.filter(({ x, y }) => Math.abs(x - origin.x) <= 0.5 && Math.abs(y - origin.y) <= 0.5);
    const walls = ringed.filter((tile) => isWall(tile) && !(touched.includes(tile) && touched.every(isWall)));

    for (let ray = 0; ray < 60; ray++) {
      // No such angle is that of a tile's corner or a cone's edge, where either answer would do.
      const [dx, dy] = [Math.cos(ray + 0.1), Math.sin(ray + 0.1)];
      let toWall = Number.POSITIVE_INFINITY;
      for (const { x, y } of walls) {
        const [midX, midY, halfX, halfY] = [
          (x - origin.x) / dx,
          (y - origin.y) / dy,
          0.5 / Math.abs(dx),
          0.5 / Math.abs(dy),
        ];
        const [enters, leaves] = [Math.max(midX - halfX, midY - halfY, 0), Math.min(midX + halfX, midY + halfY)];
        if (leaves > enters + 1e-9) toWall = Math.min(toWall, enters);
      }
      const offAxis =
        cone && Math.acos((dx * cone.facing.x + dy * cone.facing.y) / Math.hypot(cone.facing.x, cone.facing.y));
      const isInCone = !cone || offAxis <= (cone.coneDegrees * Math.PI) / 360;
      const reach = Math.min(toWall, radius);
      const surelySeen = Math.min(toWall, radius * (1 - RIM));
      for (const distance of [surelySeen / 2, surelySeen - 1e-6, reach + 1e-6, reach + 0.7].filter(
        (each) => each > 0,
      )) {
        const point = at(origin.x + dx * distance, origin.y + dy * distance);
        const isSeen = isInCone && distance < reach;
        verdicts[isSeen]++;
        if (holds(polygon, point) !== isSeen)
          throw new Error(`${JSON.stringify(point)} should be ${isSeen ? "in" : "out"}`);
      }
    }
    expect(areaOf(polygon)).toBeGreaterThan(-1e-9);
  });
  fc.assert(law, { seed: 1, numRuns: 250 });
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(10_000);
});
