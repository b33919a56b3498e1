import { describe, expect, test } from "vitest";
import { computeLightMap, lightAt } from "../../src/index.js";
import { expectPicture } from "../support/dungeon.js";
import { after, at, gameOn } from "../support/scene.js";

const room = (id, x, y, width, height, ambient) => ({ id, x, y, width, height, ambient });
const flip = (roomId, on) => ({ type: "setRoomLight", roomId, on });
const levels = (state) => [...computeLightMap(state).brightness];

/** For ambient levels of one digit. */
function expectLevels(state, picture) {
  expectPicture(state, (tile) => lightAt(state, tile), picture);
  expectPicture(state, ({ x, y }) => levels(state)[y * state.map.width + x], picture);
}

describe("ambient light", () => {
  test("is a white 140 on lit floor, and does not spread to the floor or wall beside it", () => {
    const { brightness, rgba } = computeLightMap(gameOn(".,#"));
    expect([...brightness]).toEqual([0, 140, 0]);
    expect([...rgba]).toEqual([0, 0, 0, 255, 140, 140, 140, 255, 0, 0, 0, 255]);
  });

  test("fills a room's floor, at 140 unless the room names a level", () => {
    const rooms = [room("plain", 1, 0, 2, 1), room("dim", 4, 0, 1, 1, 20), room("black", 5, 0, 1, 1, 0)];
    expect(levels(gameOn("..#...", { rooms }))).toEqual([0, 140, 0, 0, 20, 0]);
  });

  test("follows its knobs", () => {
    const config = { lighting: { litFloorBrightness: 7, roomBrightness: 9 } };
    expect(levels(gameOn(",.", { config, rooms: [room("hall", 1, 0, 1, 1)] }))).toEqual([7, 9]);
  });

  test("is the highest where rooms and lit floor overlap", () => {
    const rooms = [room("bright", 1, 1, 2, 2, 8), room("dim", 2, 2, 3, 2, 3)];
    const state = gameOn(".....\n.,...\n....,\n.....", { rooms, config: { lighting: { litFloorBrightness: 5 } } });
    expectLevels(
      state,
      `00000
       08800
       08835
       00333`,
    );
  });

  test.each([..."+'=_"])("on %s is the highest of the floor on its four sides", (symbol) => {
    const drawing = `...\n.${symbol}.\n...`;
    const sides = [at(0, 1), at(2, 1), at(1, 0), at(1, 2)];
    for (const brightest of sides) {
      const rooms = sides.map((side, id) => room(`${id}`, side.x, side.y, 1, 1, side === brightest ? 70 : 30));
      const state = gameOn(drawing, { rooms: [...rooms, room("corner", 0, 0, 1, 1, 200)] });
      expect([lightAt(state, at(1, 1)), levels(state)[4]]).toEqual([70, 70]);
    }
  });

  test("is not handed on from one door to the next, nor taken from a room that has no floor there", () => {
    expect(levels(gameOn(",++"))).toEqual([140, 140, 0]);
    expect(levels(gameOn("#_+", { rooms: [room("closet", 0, 0, 3, 1)] }))).toEqual([0, 0, 0]);
  });

  test("goes out with a room's switch, on its door too, and comes back", () => {
    const on = gameOn(".,.+#.", { rooms: [room("hall", 0, 0, 3, 1, 200), room("cellar", 5, 0, 1, 1)] });
    const off = after(on, flip("hall", false));
    expect(levels(on)).toEqual([200, 200, 200, 200, 0, 140]);
    expect(levels(off)).toEqual([0, 140, 0, 0, 0, 140]);
    expect(levels(after(off, flip("cellar", false), flip("hall", true)))).toEqual([200, 200, 200, 200, 0, 0]);
  });

  test("comes and goes with setTile", () => {
    const lay = (terrain) => ({ type: "setTile", position: at(0, 0), terrain });
    expect(levels(after(gameOn(".+"), lay("litFloor")))).toEqual([140, 140]);
    expect(levels(after(gameOn(",+"), lay("floor")))).toEqual([0, 0]);
  });
});
