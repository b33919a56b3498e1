import { describe, expect, test } from "vitest";
import { parseMap } from "wardlight";
import { aimCamera, arrowTo, pointOf } from "../../examples/playground/draw/camera.js";
import { tileOf, tilesOf } from "../../examples/playground/game/map.js";
import { firstMoment } from "../../examples/playground/game/moment.js";
import { Session } from "../../examples/playground/game/session.js";
import { darkFloor } from "../../examples/playground/scenes/dark-floor.js";
import { heist } from "../../examples/playground/scenes/heist.js";
import { logOf, pageless } from "./pageless.js";

function inKeep(drawing, ...monsters) {
  const state = heist.rules.createGame({
    seed: 1,
    map: parseMap(drawing),
    config: heist.config,
    players: [{ sneaking: true }],
  });
  const you = pageless(new Session(heist, firstMoment(state)), "touch");
  for (const monster of monsters) you.session.act({ type: "spawnMonster", patrol: [monster.position], ...monster });
  return { ...you, here: () => tileOf(you.session.view.self.position) };
}

describe("a walk", () => {
  test.each([
    [{}, 6],
    [{ "pace.sneakMetersPerSecond": 1.5 }, 4.5],
  ])("with %j goes at the knobs' pace, by a click as by a held key", (settings, x) => {
    const [clicker, holder] = [0, 1].map(() => pageless(Session.begin(darkFloor, "1", settings), "touch"));
    clicker.tapTile({ x: 7, y: 9 });
    holder.controls.walker.held = { x: 1, y: 0 };
    for (const you of [clicker, holder]) {
      you.wait(1000);
      expect(you.session.view.self.position.x).toBeCloseTo(x);
    }
  });

  test("slides along a wall, and opens the door that it comes to", () => {
    const you = inKeep("#######\n#@..+.#\n#######");
    you.controls.walker.held = { x: 1, y: -1 };
    you.wait(500);
    expect(you.here()).toEqual({ x: 2, y: 1 });
    you.controls.walker.held = null;
    you.tapTile({ x: 5, y: 1 });
    you.wait(2000);
    expect([you.here(), logOf(you.session)]).toEqual([{ x: 5, y: 1 }, ["A door creaks open."]]);
  });

  test("into a monster strikes once a turn, however many frames that has", () => {
    const you = inKeep("#####\n#@..#\n#####", { kind: "guard", position: { x: 2, y: 1 }, hp: 999 });
    you.controls.walker.held = { x: 1, y: 0 };
    you.wait(900);
    expect(logOf(you.session).filter((line) => /^You strike/.test(line))).toHaveLength(3);
  });
});

describe("a click on a far tile", () => {
  const HALL = "###########\n#@........#\n#####.#####\n#####.#####\n###########";
  const SENTRY = { id: "sentry", kind: "guard", position: { x: 5, y: 3 }, facing: { x: 0, y: -1 } };

  test("waits while the only way is watched, says so, and goes on once it is clear", () => {
    const you = inKeep(HALL, SENTRY);
    you.tapTile({ x: 9, y: 1 });
    you.wait(4000);
    expect([you.here().x < 5, you.session.view.custom.alarms]).toEqual([true, 0]);
    expect(you.hint().text).toMatch(/^You wait for the red tiles/);
    you.session.act({ type: "updateMonster", monsterId: "sentry", facing: { x: 0, y: 1 } });
    you.wait(3000);
    expect([you.here().x, you.session.view.custom.alarms]).toEqual([9, 0]);
  });

  test("leaves a red tile next door to a second click", () => {
    const you = inKeep(HALL.replace("@...", "...@"), SENTRY);
    you.tapTile({ x: 5, y: 1 });
    you.wait(1000);
    expect([you.here().x, you.session.view.custom.alarms]).toEqual([5, 1]);
  });

  test("strikes no monster that stands in the way", () => {
    const you = inKeep(HALL, { kind: "guard", position: { x: 3, y: 1 }, facing: { x: 1, y: 0 } });
    you.tapTile({ x: 9, y: 1 });
    you.wait(3000);
    expect(logOf(you.session)).toEqual([]);
  });

  test("stops short of a lurker, and a click on its marker throws a torch and starts no fight", () => {
    const you = inKeep("############\n#@.........#\n############", { kind: "lurker", position: { x: 9, y: 1 } });
    you.tapTile({ x: 10, y: 1 });
    you.wait(4000);
    expect([you.here().x, logOf(you.session)]).toEqual([5, []]);
    you.tapTile(you.hint().spot);
    you.wait(3000);
    expect(logOf(you.session)).toEqual([
      "You light your torch.",
      "You throw a burning torch.",
      "The lurker notices something.",
    ]);
    // The only darkness is on the thief's side.
    expect(you.session.view.monsters[0].position.x).toBeGreaterThanOrEqual(9);
  });
});

test("a marker that is off a small canvas has an arrow on it, and one that is on it has none", () => {
  const map = darkFloor.create("1", darkFloor.config).map;
  const camera = aimCamera(map, 340, 300, { x: 3, y: 9 });
  const isOnCanvas = ({ x, y }) => x >= 11 && x <= 329 && y >= 11 && y <= 289;
  for (const tile of tilesOf(map)) {
    const arrow = arrowTo(camera, 340, 300, tile);
    expect(arrow === undefined).toBe(isOnCanvas(pointOf(camera, tile)));
    expect(isOnCanvas(arrow ?? pointOf(camera, tile))).toBe(true);
  }
});
