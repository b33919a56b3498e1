import { describe, expect, it } from "vitest";
import { createGame, hashState, saveReplay, step, verifyReplay, viewFor } from "../../src/index.js";
import { describeEvent, loadScenario, parseScenario, runScenario } from "../../src/sim/index.js";
import { LazyView } from "../../src/sim/play/view.js";
import { errorOf, HAUNTING, steeredBy } from "./lab.js";

const east = (x) => ({ type: "movePlayer", to: { x, y: 0 } });
const sneak = (sneaking) => ({ type: "updatePlayer", sneaking });
const finalPosition = (scenario) => runScenario(scenario).state.players[0].position;

describe("a bot cannot cheat", () => {
  it.each([
    ["one long move", () => [east(30)], 7],
    [
      "many short ones",
      ({ self }) => Array.from({ length: 20 }, (_, index) => east(self.position.x + (index + 1) / 4)),
      7,
    ],
    ["sneaking", () => [sneak(true), east(30)], 4],
    ["sneaking for the move alone", () => [sneak(true), east(30), sneak(false), east(30)], 4],
    ["saving up its time", ({ timeMs }) => (timeMs < 2500 ? [] : [east(30)]), 2],
  ])("on its speed by %s", (_, act, x) => {
    expect(finalPosition(steeredBy(act)).x).toBeCloseTo(x, 9);
  });

  it("on its speed in a world of large tiles, or by flying", () => {
    const fly = () => [{ type: "movePlayer", to: { x: 30, y: 0, z: 9 } }];
    expect(finalPosition(steeredBy(fly, { config: { world: { metersPerTile: 2 } } }))).toEqual({ x: 4, y: 0 });
  });

  it.each([1000, null])("by striking more than once a turn (turnMs: %s)", (turnMs) => {
    const strike = { type: "attackMonster", monsterId: "ogre" };
    const scenario = steeredBy(() => [strike, strike], {
      config: { world: { turnMs }, monsters: { orc: { hp: 100 } } },
      monsters: [{ id: "ogre", kind: "orc", position: { x: 2, y: 0 } }],
    });
    expect(runScenario(scenario).state.monsters[0].hp).toBe(100 - 3 * 4);
  });

  it.each([
    [{ ...east(30), teleport: true }, /teleport.*only the host/],
    [{ type: "updatePlayer", hp: 99 }, /hp.*only the host/],
    [{ type: "removeMonster", monsterId: "m" }, /got "removeMonster"/],
    [{ type: "lightTorch", playerId: "other" }, /the sender is "player-1"/],
  ])("with the host's action %j", (action, message) => {
    expect(() => runScenario(steeredBy(() => [action]))).toThrow(message);
  });

  it("by writing to its view", () => {
    const cheat = ({ self }) => {
      self.hp = 99;
      self.position.x += 1;
      return [];
    };
    expect(runScenario(steeredBy(cheat)).state.players).toEqual(runScenario(steeredBy(() => [])).state.players);
  });

  it("by seeing more than the player does", () => {
    const views = [];
    const look = (view) => views.push(view) && [];
    const { replay } = runScenario(steeredBy(look, { monsters: [{ kind: "wolf", position: { x: 20, y: 0 } }] }));
    expect(views[0]).toEqual(viewFor(step(createGame(replay.setup), replay.steps[0].action).state));
    expect(views[0].monsters).toEqual([]);
  });
});

describe("a run", () => {
  const wolf = { kind: "wolf", position: { x: 2, y: 0 } };

  it("counts a bot that hides for ever as survived and not escaped", () => {
    const { metrics, players } = runScenario(steeredBy(() => []));
    expect(metrics).toMatchObject({ survived: 1, escaped: 0, timeAliveMs: 3000, shareInLight: 0 });
    expect(players[0].fate).toBe("alive");
  });

  it("ends when the player reaches an exit, and counts the time in light", () => {
    const { metrics, state } = runScenario(steeredBy(() => [east(9)], { map: "#@,..>...#" }));
    expect(metrics).toMatchObject({ survived: 1, escaped: 1, timeAliveMs: 1500, shareInLight: 1 / 3 });
    expect(state.players).toEqual([]);
  });

  it("times a death to the millisecond, whatever the pace of thought", () => {
    const scenario = steeredBy(() => [], {
      players: [{ bot: "mine", hp: 4 }],
      monsters: [wolf],
      pace: { thinkMs: 700 },
    });
    expect(runScenario(scenario).metrics).toMatchObject({ survived: 0, timeAliveMs: 2000 });
  });

  it.each([
    [false, 3000],
    [true, 1000],
  ])("with two players gives shares, and with onFirstDeath %s lasts %i ms", (onFirstDeath, timeMs) => {
    const players = [
      { bot: "mine", hp: 1 },
      { bot: "mine", position: { x: 30, y: 0 } },
    ];
    const { metrics, state } = runScenario(
      steeredBy(() => [], { players, monsters: [wolf], end: { afterMs: 3000, onFirstDeath } }),
    );
    expect([metrics.survived, metrics.timeAliveMs, state.timeMs]).toEqual([0.5, (1000 + timeMs) / 2, timeMs]);
  });

  it("hands a bot its memory and its own seeded numbers", () => {
    const drawsOf = (seed) => {
      let last = [];
      const mine = (_, memory = [], random) => {
        last = [...memory, random()];
        return { actions: [], memory: last };
      };
      runScenario(steeredBy(null, { module: { bots: { mine } } }), { seed });
      return last;
    };
    expect(new Set(drawsOf(1)).size).toBe(6);
    expect(drawsOf("1")).toEqual(drawsOf(1));
    expect(drawsOf(2)).not.toEqual(drawsOf(1));
  });

  it("leaves a replay that ends in the same state, and metrics that match its events", async () => {
    const run = runScenario(await loadScenario(HAUNTING), { seed: 3 });
    const verdict = verifyReplay(saveReplay(run.replay));
    expect([verdict.ok, hashState(verdict.state)]).toEqual([true, hashState(run.state)]);
    const count = (type) => run.events.filter((event) => event.type === type).length;
    expect(count("huntPrevented")).toBeGreaterThan(0);
    expect(run.metrics).toMatchObject({
      huntsStarted: count("huntStarted"),
      huntsPrevented: count("huntPrevented"),
      chargesSpent: count("chargeConsumed"),
      torchesLit: count("torchLit"),
    });
    for (const event of run.events) expect(describeEvent(event)).not.toMatch(/undefined|NaN|object/);
  });

  it("gives the built-in bots exactly the view of viewFor", async () => {
    const { replay } = runScenario(await loadScenario(HAUNTING), { seed: 3 });
    let state = createGame(replay.setup);
    let hunts = 0;
    for (const { action } of replay.steps) {
      state = step(state, action).state;
      if (state.players.length === 0 || state.timeMs % 2000 !== 0) continue;
      const [lazy, whole] = [new LazyView(state, state.players[0]), viewFor(state)];
      expect(JSON.stringify(Object.keys(whole).map((key) => lazy[key]))).toBe(JSON.stringify(Object.values(whole)));
      hunts += whole.hunts.length;
    }
    expect(hunts).toBeGreaterThan(0);
  });
});

describe("code that misbehaves is reported with its seed", () => {
  const withBot = (mine) => steeredBy(null, { module: { bots: { mine } } });
  const fail = () => {
    throw new Error("lost\u001b");
  };
  const spin = () => {
    for (;;);
  };

  it.each([
    [fail, /^seed 42, at 0 ms: the bot "mine" of "player-1" failed: lost\\u001b$/],
    [spin, /^seed 42, at 0 ms: the bot "mine" of "player-1" hung/],
    [() => undefined, /seed 42.*returned nothing/],
    [async () => fail(), /seed 42.*returned a promise/],
  ])("bot %#", async (bot, message) => {
    const error = await errorOf(() => runScenario(withBot(bot), { seed: 42, timeoutMs: 1000 }));
    expect(error).toMatchObject({ code: "runFailed", message: expect.stringMatching(message) });
  });

  it("a metric", () => {
    const scenario = parseScenario({
      map: "@>",
      players: [{ bot: "sneaker" }],
      module: { metrics: { odd: () => 0 / 0 } },
    });
    expect(() => runScenario(scenario, { seed: 5 })).toThrow(/seed 5.*the metric "odd" failed: it returned NaN/);
  });

  // The test run fails if the rejection is left without a handler, which would end a user's process.
  it("a metric that returns a promise, which is then rejected", () => {
    const scenario = parseScenario({
      map: "@>",
      players: [{ bot: "sneaker" }],
      module: { metrics: { late: async () => fail() } },
    });
    expect(() => runScenario(scenario, { seed: 5 })).toThrow(/seed 5.*the metric "late" failed: it returned a promise/);
  });
});

it("describeEvent escapes a user's id", () => {
  const event = { type: "torchLit", atMs: 0, itemId: "t", monsterId: "\u001b[2Jimp", position: { x: 1.25, y: 2 } };
  expect(describeEvent(event)).toBe("\\u001b[2Jimp lights a torch at (1.3, 2)");
});
