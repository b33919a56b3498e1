import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { trafficInHouse } from "../../bench/views.js";
import { diffView, eventsFor, parsePlayerAction, patchView, run, step, viewFor } from "../../src/index.js";
import { throughJson } from "../properties/games.js";
import { dungeon, lamp, litTorch } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { summon } from "../support/haunting.js";
import { after, at, gameOn, play } from "../support/scene.js";

describe("diffView and patchView", () => {
  const state = gameOn("@....", { depth: 1 });
  const view = viewFor(state);
  const later = viewFor(after(state, { type: "movePlayer", to: at(0.25, 0) }, { type: "advance", ms: 50 }));

  it("send what changed and no more", () => {
    expect(diffView(view, later).change).toEqual({ timeMs: [50], self: { position: { x: [0.25] } } });
    expect(diffView(view, throughJson(view)).change).toEqual({});
    const [first, second, , ...rest] = view.tiles;
    const shifted = { ...view, tiles: [{ ...second, brightness: 9 }, ...rest, first] };
    expect(diffView(view, shifted).change).toEqual({ tiles: { steps: [-1, { brightness: [9] }, -1, 2, [first]] } });
  });

  it("give a client that has no view the whole of one, and refuse it to a client that has", () => {
    const whole = throughJson(diffView(undefined, view));
    expect(patchView(undefined, whole)).toStrictEqual(view);
    expectError(() => patchView(later, whole), "invalidInput", "does not fit");
    expectError(() => patchView(undefined, diffView(view, later)), "invalidInput", "does not fit");
  });

  it("refuse the diff after a lost one, although no time has passed", () => {
    const hurt = after(state, { type: "damagePlayer", amount: 5 });
    const next = diffView(viewFor(hurt), viewFor(after(hurt, { type: "movePlayer", to: at(1, 0) })));
    expectError(() => patchView(view, next), "invalidInput", /a diff was lost.*diffView\(undefined, view\)/);
  });

  it("go on from a patched view that the client has tweened", () => {
    const held = patchView(undefined, diffView(undefined, view));
    // Tweening libraries leave a record on their target, which points back at it.
    Object.assign(held.self.position, { y: 32, tween: { target: held.self.position } });
    held.tiles.length = 0;
    expect(patchView(held, diffView(view, later))).toStrictEqual(later);
    expect(diffView(held, later)).toEqual(diffView(view, later));
  });

  it("refuse any other view that was changed, and say so", () => {
    const held = throughJson(view);
    held.self.position.y = 32;
    expectError(() => patchView(held, diffView(view, later)), "invalidInput", "or you changed a view");
    held.self.position.tween = { target: held.self.position };
    expectError(() => patchView(held, diffView(view, later)), "limitExceeded", "Pass plain JSON");
  });

  it("take a view whose transport dropped -0 and undefined, and sorted its keys", () => {
    const sent = { ...view, custom: { b: -0, a: 0.1, c: undefined } };
    const received = { custom: { a: 0.1, b: 0 }, ...view };
    expect(patchView(received, diffView(sent, later))).toEqual(later);
  });

  it("tell apart views that differ in any one way", () => {
    const values = [0, 1, 2, -1, 0.5, 0.5 + 2 ** -53, 2 ** 32, "", "0", "null", null, true, false, [], {}, [[]], [0]];
    const customs = [...values, ...values.flatMap((a) => values.flatMap((b) => [[a, b], { a, b }]))];
    expect(new Set(customs.map((custom) => diffView({ ...view, custom }, view).fromHash)).size).toBe(customs.length);
  });

  it("are exact for any JSON, odd keys and the order of keys included", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(0, 1, null, "a", false),
        fc.array(tie("value"), { maxLength: 5 }),
        tie("record"),
      ),
      record: fc
        .array(fc.tuple(fc.constantFrom("id", "steps", "position", "x", "__proto__", "7"), tie("value")), {
          maxLength: 3,
        })
        .map(Object.fromEntries),
    }));
    const holdsFor = (one, other) => {
      const [before, wanted] = [
        { ...view, markers: one },
        { ...view, markers: other },
      ];
      expect(JSON.stringify(patchView(before, throughJson(diffView(before, wanted))))).toBe(JSON.stringify(wanted));
    };
    fc.assert(fc.property(value, value, holdsFor), { seed: 1, numRuns: 3000 });
  });

  it("refuse a diff that was made from another view, or is none", () => {
    expectError(() => patchView(later, diffView(view, later)), "invalidInput", "does not fit");
    for (const change of [
      { tiles: { steps: [4] } },
      { tiles: { steps: [1e9] } },
      { turn: { x: [1] } },
      { self: [] },
      { tiles: {} },
      7,
      [1, 2],
      undefined,
    ]) {
      expectError(() => patchView(view, { ...diffView(view, view), change }), "invalidInput", "does not fit");
    }
    const deep = JSON.parse(`${"[".repeat(20_000)}${"]".repeat(20_000)}`);
    expectError(
      () => patchView(view, { ...diffView(view, view), change: { custom: deep } }),
      "invalidInput",
      "Pass what",
    );
    expectError(() => patchView(view, "{}"), "invalidInput", "Pass what diffView returned, parsed");
    expectError(() => diffView(state, view), "invalidInput", "diffView: before: got an object. Pass a view");
  });

  it("cost each of four players, who walk through a lit house at 20 Hz, less than a tenth of their views", () => {
    const shares = trafficInHouse().map(({ viewBytes, diffBytes }) => diffBytes / viewBytes);
    expect(shares.filter((share) => share > 0 && share < 0.1)).toHaveLength(4);
  });
});

describe("the options of a view", () => {
  const state = after(dungeon("@a.@>", { depth: 1 }), summon("ghost", "mare", at(2, 0)), lamp(at(2, 0), 2, 9), {
    type: "addItem",
    item: litTorch({ id: "torch" }),
    to: { position: at(2, 0) },
  });

  it("leave out the tiles, and nothing else", () => {
    expect(viewFor(state, "player-1", { tiles: false })).toEqual({ ...viewFor(state, "player-1"), tiles: [] });
  });

  it("tell canSee what it is asked about", () => {
    const asked = new Set();
    const canSee = (_from, _to, target) => Boolean(asked.add(Object.values(target).join(" ")));
    viewFor(state, "player-1", { canSee });
    expect([...asked].sort()).toEqual([
      "entity ghost",
      "item torch",
      "light lamp",
      "marker",
      "monster a",
      "player player-2",
    ]);
    asked.clear();
    eventsFor(
      state,
      play(state, { type: "emitNoise", position: at(0, 0), volume: 0 }, { type: "removeMonster", monsterId: "a" }),
      "player-1",
      { canSee },
    );
    expect([...asked]).toEqual(["place", "monster a"]);
  });
});

describe("a player's facing", () => {
  const state = gameOn("@.@", { depth: 1 });
  const turn = { type: "updatePlayer", facing: { x: 0, y: -1, z: 5 } };

  it("is a client's to set and to clear, and shows in the views of others", () => {
    const turned = play(state, parsePlayerAction(turn, "player-1"));
    expect([turned.events[0].type, viewFor(turned.state, "player-2").players[0].facing]).toEqual([
      "playerUpdated",
      at(0, -1),
    ]);
    expect(step(turned.state, { ...turn, playerId: "player-1" }).state).toBe(turned.state);
    expect(after(turned.state, { ...turn, playerId: "player-1", facing: null })).toStrictEqual(state);
  });

  it.each([
    { type: "updatePlayer", hidden: true },
    { type: "attackMonster", monsterId: "a", damage: 99 },
  ])("is not joined by %j", (action) => {
    expectError(() => parsePlayerAction(action, "player-1"), "invalidInput", "only the host may set this");
  });
});

it("run lists the actions that it skips, and only when it skips", () => {
  const actions = [{ type: "dropItem" }, { type: "endTurn" }, { type: "removeLight", id: "lamp" }];
  const { refusal, refusals } = run(gameOn("@"), actions, { onRefusal: "skip" });
  expect([refusal, refusals.map(({ index, code }) => [index, code])]).toEqual([
    undefined,
    [
      [0, "noSuchItem"],
      [2, "noSuchLight"],
    ],
  ]);
  expect([run(gameOn("@"), [], { onRefusal: "skip" }).refusals, "refusals" in run(gameOn("@"), actions)]).toEqual([
    [],
    false,
  ]);
});
