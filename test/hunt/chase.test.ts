import { describe, expect, it } from "vitest";
import { ATTEMPT, ghostOf, haunting, lengthOf, movesIn, wait } from "../support/haunting.js";
import { after, at, eventsOf, play } from "../support/scene.js";

/** A hunt that has just begun, with a player on each `@`, or else on each of `positions`. */
function hunt(drawing, positions, { hunt: knobs } = {}) {
  const config = { hunt: { warningMs: 0, ...knobs } };
  const players = positions?.map((position) => ({ position }));
  return after(
    haunting({ drawing: drawing.replaceAll("/", "\n"), control: "auto", depth: 1, players, config }),
    ATTEMPT,
  );
}

const deaths = (state, ms = 15_000) => eventsOf(play(state, wait(ms)), "playerDied").map(({ playerId }) => playerId);

describe("between two players who stand still", () => {
  it("a hunter reaches one, though each step changes whom it detects", () => {
    expect(deaths(hunt(".#.#..#/#....../..@#..@/..#..../#...#../#.G.#.."))).toHaveLength(1);
  });

  it("it still turns to a nearer one whom it can reach", () => {
    expect(deaths(hunt("@......G/#####.##/#####.##/#####@##"))).toEqual(["player-2"]);
  });
});

describe("a player whom a hunter cannot reach", () => {
  it("does not keep it from one farther off", () => {
    expect(deaths(hunt("#@=.G....@#"))).toEqual(["player-2"]);
  });

  it("is passed over at once, for the nearest whom it can reach", () => {
    const { errand } = ghostOf(after(hunt("#@@=G...@.@#"), wait(100)));
    expect(errand).toMatchObject({ purpose: "chase", destination: at(8, 0) });
  });

  it("is detected, and leaves it searching", () => {
    const state = hunt("#@=.G.....#");
    expect(eventsOf(play(state, wait(100)), "playerDetected")).toHaveLength(1);
    expect(lengthOf(movesIn(state, 10_000))).toBeGreaterThan(5);
    expect(deaths(state)).toEqual([]);
  });

  it("may be one who is walled in too deep for it", () => {
    const walledIn = (x) =>
      after(hunt("...G.....", [at(x, 0), at(8, 0)]), { type: "setTile", position: at(1, 0), terrain: "wall" });
    expect(deaths(walledIn(1))).toEqual(["player-1"]);
    expect(deaths(walledIn(0.6))).toEqual(["player-2"]);
  });
});

describe("a player above or below a hunter", () => {
  it.each([1.1, 4, -2.5])("is caught at z = %d", (z) => {
    expect(deaths(hunt("#.....G#", [at(1, 0, z)]))).toEqual(["player-1"]);
  });

  it("is risen to from underneath, at the speed of the chase, and no nearer than a kill needs", () => {
    const state = hunt("..G", [at(1, 0, 2)], { hunt: { graceMs: 10_000 } });
    expect([400, 500, 600, 5000].map((ms) => ghostOf(after(state, wait(ms))).position)).toEqual([
      at(1, 0),
      at(1, 0, 0.25),
      at(1, 0, 0.5),
      at(1, 0, 1),
    ]);
  });

  it("is risen to with what is left of the tick, and never past", () => {
    const config = { hunt: { graceMs: 10_000, killMeters: 0 } };
    expect(ghostOf(after(hunt("..G", [at(1.875, 0, 2)], config), wait(100))).position).toEqual(at(1.875, 0, 0.125));
    expect(ghostOf(after(hunt("..G", [at(2, 0, 0.3)], config), wait(200))).position).toEqual(at(2, 0, 0.3));
  });

  it("within its reach is killed from where it is", () => {
    const { state, events } = play(hunt("....G", [at(1, 0, 0.9)]), wait(2000));
    expect(events.some(({ type }) => type === "playerDied")).toBe(true);
    expect(ghostOf(state).position).toEqual(at(1, 0));
  });
});

describe("what stops reach", () => {
  it("stops a kill", () => {
    expect(deaths(hunt(".#/#G", [at(0.4, 0.4)]))).toEqual([]);
    expect(deaths(hunt("@=G", undefined, { hunt: { killMeters: 3 } }))).toEqual([]);
  });

  it("spares the nearer player, and not the farther", () => {
    const config = { hunt: { graceMs: 0, killMeters: 2 } };
    expect(deaths(hunt(".#./#G.", [at(0.4, 0.4), at(2.4, 0)], config), 100)).toEqual(["player-2"]);
  });

  it("is not one corner", () => {
    expect(deaths(hunt(".#/.G", [at(0.4, 0.4)], { hunt: { graceMs: 0 } }), 100)).toEqual(["player-1"]);
  });
});
