import { describe, expect, it } from "vitest";
import { loadGame, saveGame, step, viewFor } from "../../src/index.js";
import { columns, TURN, turns } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { after, at, gameOn } from "../support/scene.js";

const [NORTH, SOUTH, WEST] = [at(0, -1), at(0, 1), at(-1, 0)];
const stop = (x, waitTurns, facing) => ({ x, y: 0, waitTurns, facing });
const spawn = (id, x, patrol, more) => ({
  type: "spawnMonster",
  id,
  kind: "guard",
  position: at(x, 0),
  patrol,
  ...more,
});
const corridor = (guard, ...actions) => after(gameOn(".......", { config: { monsters: { guard } } }), ...actions);

describe("a tile of a patrol with waitTurns", () => {
  const round = [stop(2, 4), stop(0)];

  it("holds the monster for that many turns after the one in which it arrives, on every round", () => {
    expect(columns(turns(corridor({}, spawn("a", 0, round)), 17))).toBe("12222210122222101");
  });

  it("holds one that is spawned on it", () => {
    expect(columns(turns(corridor({}, spawn("a", 2, round)), 6))).toBe("222210");
  });

  it.each([
    [2, "222220"],
    [3, "222221"],
    [0.5, "0112222221"],
  ])("lasts as many turns at speed %d", (speed, walked) => {
    const state = corridor({ speed }, spawn("a", speed === 3 ? 5 : 0, round));
    expect(columns(turns(state, walked.length))).toBe(walked);
  });

  it("counts each monsterTurn as one turn, whatever the speed", () => {
    expect(columns(turns(corridor({ speed: 2 }, spawn("a", 2, round)), 5, { type: "monsterTurn" }))).toBe("22221");
  });

  it.each([1, 0.7])("goes on from a save that is made in any turn, at speed %d", (speed) => {
    const states = turns(corridor({ speed }, spawn("a", 0, [stop(2, 4, NORTH), stop(0)])), 12);
    for (const [turn, state] of states.slice(0, -1).entries())
      expect(after(loadGame(saveGame(state)), TURN)).toEqual(states[turn + 1]);
  });

  it("begins anew with another patrol, and not with the same one", () => {
    const waiting = after(corridor({}, spawn("a", 2, round)), TURN, TURN);
    const ordered = (patrol) => after(waiting, { type: "updateMonster", monsterId: "a", patrol });
    expect(columns(turns(ordered(round), 3))).toBe("221");
    expect(columns(turns(ordered([stop(2, 3), stop(4)]), 4))).toBe("2223");
    expect(ordered(null).monsters[0]).not.toHaveProperty("waitTurnsLeft");
  });

  it("is left for a noise, and gone back to for what remains of the wait", () => {
    const alarm = { type: "updateMonster", monsterId: "a", trail: at(4, 0) };
    const state = corridor({ alertTurns: 3, wanderChance: 0 }, spawn("a", 2, [stop(2, 7, NORTH), stop(0)]), alarm);
    const states = turns(state, 9);
    expect(columns(states)).toBe("343222210");
    expect(states[3].monsters[0].facing).toEqual(NORTH);
  });

  it("does not hold up a comrade, and is taken again behind it", () => {
    const states = turns(corridor({}, spawn("a", 2, [stop(2, 8, NORTH), stop(0)]), spawn("b", 1, [stop(5)])), 9);
    expect([columns(states, 0), columns(states, 1)]).toEqual(["112222221", "234555555"]);
    expect(states[2].monsters[0].facing).toEqual(NORTH);
  });

  it("is queued for by a comrade who is to wait there too", () => {
    const shared = [stop(2, 3), stop(6)];
    const states = turns(corridor({}, spawn("a", 2, shared), spawn("b", 1, shared)), 8);
    expect([columns(states, 0), columns(states, 1)]).toEqual(["22234565", "11122223"]);
  });

  it.each([
    ["has no wait there", { patrol: [stop(2), stop(6)] }],
    ["is to wait further on", { patrol: [stop(4, 3), stop(6)] }],
    ["has a goal as well", { patrol: [stop(2, 3), stop(6)], goal: at(4, 0) }],
  ])("is not queued for by a comrade who %s", (_, orders) => {
    const state = corridor({}, spawn("a", 2, [stop(2, 8), stop(0)]), spawn("b", 1));
    const sent = after(state, { type: "updateMonster", monsterId: "b", ...orders });
    expect(columns(turns(sent, 2), 1)).toBe("23");
  });

  it("lasts as long if the monster came onto it by changing places", () => {
    const state = corridor({}, spawn("a", 2, [stop(0)]), spawn("b", 1, [stop(2, 3, NORTH), stop(6)]));
    const states = turns(state, 5);
    expect(columns(states, 1)).toBe("22223");
    expect(states[0].monsters[1].facing).toEqual(NORTH);
  });

  it.each([{ goal: at(2, 0) }, { control: "host" }])("does not begin for a monster with %j", (orders) => {
    const state = corridor({}, spawn("a", 1, [stop(2, 3), stop(0)]));
    const moved = [
      { type: "updateMonster", monsterId: "a", ...orders },
      { type: "moveMonster", monsterId: "a", to: at(2, 0) },
    ];
    expect(after(state, ...moved, TURN).monsters[0]).not.toHaveProperty("waitTurnsLeft");
  });

  it("is passed over if it cannot be reached", () => {
    const wall = { type: "setTile", position: at(5, 0), terrain: "wall" };
    expect(columns(turns(corridor({}, wall, spawn("a", 2, [stop(6, 9), stop(0)])), 3))).toBe("210");
  });

  it("leaves nothing in the state if it is 0, and does not count at a post", () => {
    const { monsters } = after(corridor({}, spawn("a", 0, [stop(0, 0), stop(1)]), spawn("b", 4, [stop(4, 5)])), TURN);
    expect(monsters[0].patrol).toStrictEqual([at(0, 0), at(1, 0)]);
    expect(monsters[1]).not.toHaveProperty("waitTurnsLeft");
  });
});

describe("a tile of a patrol with a facing", () => {
  const facings = (state, count) => turns(state, count).map(({ monsters }) => monsters[0].facing);

  it("turns the monster as it arrives, for one turn if it does not wait", () => {
    expect(facings(corridor({}, spawn("a", 1, [stop(2, 0, NORTH), stop(0)])), 2)).toEqual([NORTH, WEST]);
  });

  it("lets a sentry look round, if it is listed twice", () => {
    const state = corridor({}, spawn("a", 2, [stop(2, 2, NORTH), stop(2, 3, SOUTH)]));
    expect(facings(state, 8)).toEqual([NORTH, NORTH, SOUTH, SOUTH, SOUTH, NORTH, NORTH, SOUTH]);
  });

  it("counts over the monster's own at a post", () => {
    expect(facings(corridor({}, spawn("a", 1, [stop(2, 0, NORTH)], { facing: SOUTH })), 2)).toEqual([NORTH, NORTH]);
  });

  it("turns its cone of sight", () => {
    const config = { monsters: { guard: { sightDegrees: 90, seesInDark: true } } };
    const sentry = spawn("a", 4, [stop(4, 2, NORTH), stop(4, 2, WEST)]);
    const states = turns(after(gameOn("@,,,,", { config }), sentry), 3);
    expect(states.map(({ monsters }) => monsters[0].alerted)).toEqual([false, false, true]);
    expect(JSON.stringify(viewFor(states[0]))).not.toMatch(/waitTurns/);
  });
});

it.each([
  [{ waitTurns: -1 }, "patrol[0].waitTurns"],
  [{ waitTurns: 1.5 }, "patrol[0].waitTurns"],
  [{ waitMs: 500 }, 'patrol[0].waitMs: unknown key. Did you mean "waitTurns"?'],
  [{ facing: at(0, 0) }, "patrol[0].facing: (0, 0) is no direction"],
])("a tile with %j is an error", (keys, fault) => {
  expectError(() => step(corridor({}), spawn("a", 0, [{ ...at(1, 0), ...keys }])), "invalidInput", fault);
});

it("a save is refused whose monster waits longer than its tile says", () => {
  const text = saveGame(corridor({}, spawn("a", 2, [stop(2, 4), stop(0)])));
  const longer = text.replace('"waitTurnsLeft":4', '"waitTurnsLeft":5');
  expectError(() => loadGame(longer), "invalidSave", "monsters[0].waitTurnsLeft: got 5");
});
