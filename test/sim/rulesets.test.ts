import { describe, expect, it } from "vitest";
import * as z from "zod";
import { hashState, saveReplay } from "../../src/index.js";
import {
  assertBalance,
  changeScenario,
  compare,
  describeEvent,
  parseScenario,
  runScenario,
  simulate,
  sweep,
  tune,
} from "../../src/sim/index.js";
import { errorOf, ruledBy, steeredBy } from "./lab.js";

const data = z.object({ gold: z.int().default(0) });
const earn = ({ data }) => [{ type: "setData", data: { gold: data.gold + 1 } }];

describe("a run under a ruleset", () => {
  it("has its config and kinds, and the scenario's changes reach the kinds that it extends", () => {
    const config = { players: { hp: 7 }, monsters: { moth: { extends: "bat" } } };
    const fields = {
      map: "@#..",
      config: { monsters: { bat: { hp: 9 } } },
      monsters: [{ kind: "moth", position: { x: 3, y: 0 } }],
    };
    const { state } = runScenario(ruledBy({ config }, fields));
    expect([state.players[0].hp, state.monsters]).toMatchObject([7, [{ kind: "moth", hp: 9 }]]);
  });

  it("calls onFloor first, and scatters nobody on what that has placed", () => {
    const onFloor = () => [
      { type: "spawnMonster", id: "first", kind: "shopkeeper", position: { x: 1, y: 0 } },
      { type: "setTile", position: { x: 2, y: 0 }, terrain: "wall" },
    ];
    const scenario = ruledBy({ onFloor }, { map: "@...", monsters: [{ kind: "shopkeeper" }], end: { afterMs: 1 } });
    for (let seed = 0; seed < 12; seed++) {
      expect(runScenario(scenario, { seed }).state.monsters).toMatchObject([{ id: "first" }, { position: { x: 3 } }]);
    }
  });

  it("shows a bot view.custom, takes its actions, and lets a metric read the data", () => {
    const parts = { data, actions: { dig: { byPlayers: true, apply: earn } }, view: ({ data }) => data };
    const act = ({ custom }) => (custom.gold < 6 ? [{ type: "game/dig" }] : []);
    const scenario = ruledBy(parts, { act, data: { gold: 2 }, metrics: { gold: ({ state }) => state.data.gold } });
    expect(runScenario(scenario).metrics.gold).toBe(6);
  });

  it("allows each oncePerTurn action once a turn, and does not count one that is refused", () => {
    const input = z.object({ isLame: z.boolean().default(false) });
    const apply = (context, { isLame }) => (isLame ? { code: "lame", message: "No." } : earn(context));
    const paced = { input, byPlayers: true, oncePerTurn: true, apply };
    const act = () => [
      { type: "game/dig", isLame: true },
      ...["dig", "dig", "pan"].map((name) => ({ type: `game/${name}` })),
    ];
    const { state } = runScenario(ruledBy({ data, actions: { dig: paced, pan: paced } }, { act }));
    expect([state.turn, state.data.gold]).toEqual([3, 6]);
  });

  it("does not let a bot send the host's action", async () => {
    const scenario = ruledBy({ data, actions: { mint: { apply: earn } } }, { act: () => [{ type: "game/mint" }] });
    expect((await errorOf(() => runScenario(scenario))).message).toMatch(/the bot "mine".*got "game\/mint"/);
  });

  it("goes on when the ruleset refuses to end a turn", () => {
    const parts = { config: { world: { turnMs: null } }, instead: { endTurn: () => ({ code: "no", message: "No." }) } };
    expect(runScenario(ruledBy(parts)).state).toMatchObject({ timeMs: 3000, turn: 0 });
  });

  it("leaves a replay that the ruleset verifies", () => {
    const onTurn = ({ random }) => [{ type: "setData", data: { gold: Math.floor(random() * 1000) } }];
    const scenario = ruledBy({ data, onTurn }, { data: { gold: 3 }, monsters: [{ kind: "wolf" }] });
    const { state, replay } = runScenario(scenario);
    const verdict = scenario.module.ruleset.verifyReplay(saveReplay(replay));
    expect([verdict.ok, hashState(verdict.state)]).toEqual([true, hashState(state)]);
  });

  it("proves no ceiling on hunts from a scenario without entities", async () => {
    const highOf = async (scenario) => (await simulate(scenario, { runs: 5 })).metrics.huntsStarted.high;
    expect(await highOf(steeredBy(() => []))).toBe(0);
    expect(await highOf(ruledBy({}))).toBeGreaterThan(0);
  });
});

describe("a scenario's data", () => {
  it("reaches the game, its actors and their items, with no ruleset too", () => {
    const scenario = steeredBy(() => [], {
      data: { a: [1] },
      players: [{ bot: "mine", data: { b: 2 }, inventory: [{ type: "other", name: "key", data: { c: 3 } }] }],
      monsters: [{ kind: "shopkeeper", data: { d: null } }],
      entities: [{ kind: "spirit", data: { e: 5 } }],
    });
    expect(runScenario(changeScenario(scenario, { "data.a.0": 7, "players.0.data.b": 8 })).state).toMatchObject({
      data: { a: [7] },
      players: [{ data: { b: 8 }, inventory: [{ data: { c: 3 } }] }],
      monsters: [{ data: { d: null } }],
      entities: [{ data: { e: 5 } }],
    });
  });

  it.each([
    [{ glod: 1 }, /data\.glod: unknown key.*Did you mean "gold"/],
    [{ gold: Number.NaN }, /data\.gold: got NaN/],
  ])("is refused as %o", (given, message) => {
    expect(() => ruledBy({ data }, { data: given })).toThrow(message);
  });
});

describe("a ruleset's knobs", () => {
  const knobs = z.object({ wage: z.int().min(1).max(20).default(5), tint: z.array(z.int()).default([1, 2]) });
  const onTurn = ({ data, knobs }) => [{ type: "setData", data: { gold: data.gold + knobs.wage } }];
  const job = (fields) =>
    ruledBy(
      { data, knobs, onTurn },
      {
        end: { afterMs: 1000 },
        metrics: { gold: ({ state }) => state.data.gold, rich: ({ state }) => state.data.gold > 5 },
        ...fields,
      },
    );
  const few = { runs: 10 };

  it("are set by a config, and changed by every question", async () => {
    const scenario = job({ config: { custom: { wage: 6 } } });
    const { points } = await sweep(scenario, { "custom.wage": [1, 2] }, few);
    const { variants } = await compare(scenario, [{ custom: { wage: 9 } }], few);
    const { value } = await tune(scenario, { knob: "custom.wage", min: 1, max: 20, metric: "gold", target: 13 }, few);
    expect([points.map(({ metrics }) => metrics.gold.mean), variants[0].differences.gold.mean, value]).toEqual([
      [1, 2],
      3,
      13,
    ]);
    await assertBalance(scenario, { rich: { min: 0.6 } }, few);
    const poorer = changeScenario(scenario, { "config.custom.wage": 5 });
    expect((await errorOf(() => assertBalance(poorer, { rich: { min: 0.6 } }, few))).code).toBe("balanceMissed");
  });

  it("may be lists, of which one entry is changed", () => {
    expect(runScenario(changeScenario(job(), { "custom.tint.1": 9 })).state.config.custom.tint).toEqual([1, 9]);
  });

  it.each([
    ["custom.wgae", 2, /custom\.wgae: unknown key.*Did you mean "wage"/],
    ["custm.wage", 2, /Did you mean "custom"/],
    ["wage", 2, /Write "custom\.wage"/],
    ["custom.wage", 21, /custom\.wage: got 21\. Use at most 20/],
  ])("refuse %s=%i before the first run", async (knob, value, message) => {
    const options = { ...few, onProgress: () => expect.unreachable() };
    for (const ask of [
      () => changeScenario(job(), { [knob]: value }),
      () => compare(job(), [{ depth: 1 }, { [knob]: value }], options),
      () => sweep(job(), { [knob]: [value] }, options),
      () => tune(job(), { knob, min: 1, max: value, target: 0.5 }, options),
    ]) {
      expect((await errorOf(ask)).message).toMatch(message);
    }
  });

  it("are refused beside the scenario's other faults, and where there is no ruleset", () => {
    expect(() => job({ depth: -1, config: { custom: { wage: 0 } } })).toThrow(
      /depth[\s\S]*config\.custom\.wage: got 0/,
    );
    expect(() => steeredBy(() => [], { config: { custom: { wage: 1 } } })).toThrow(/Export one as "ruleset"/);
  });
});

describe("a ruleset's failure", () => {
  const fail = ({ state }) => {
    if (state.seed === "1:13") throw new Error("oops");
  };

  it.each([
    ["onTick", { onTick: fail }],
    ["onFloor", { onFloor: fail }],
    ["view", { view: fail }],
    ["on.monsterSpawned", { on: { monsterSpawned: fail } }],
  ])("in %s has its seed, and the runs before it are kept", async (source, parts) => {
    const scenario = ruledBy(parts, { monsters: [{ kind: "shopkeeper" }], end: { afterMs: 500 } });
    const { code, message, partial, cause } = await errorOf(() => simulate(scenario, { runs: 30 }));
    expect([code, partial.runs, cause.cause.message]).toEqual(["runFailed", 13, "oops"]);
    expect(message).toMatch(
      new RegExp(`^seed 1:13, in the ruleset game: ${source} failed at \\d+ ms: it threw Error: oops`),
    );
  });

  it.each(["onFloor", "onTick"])("is found when %s hangs", async (source) => {
    const hang = () => {
      for (;;);
    };
    const { message } = await errorOf(() => runScenario(ruledBy({ [source]: hang }), { seed: 4, timeoutMs: 200 }));
    expect(message).toMatch(/^seed 4, at 0 ms: the ruleset "game" hung/);
  });

  it("to let a player start is a fault of the scenario", () => {
    expect(() => ruledBy({ onFloor: () => [{ type: "removePlayer" }] })).toThrow(/players: the ruleset removes/);
  });

  it("to be one is told", () => {
    const scenario = { map: "@", players: [{ bot: "sneaker" }], module: { ruleset: { name: "game" } } };
    expect(() => parseScenario(scenario)).toThrow(/module\.ruleset: got an object\. Export what defineRuleset returns/);
  });
});

it.each([
  [{ name: "alarm" }, '"alarm" is announced'],
  [
    { name: "won", playerId: "ada", position: { x: 1, y: 2 }, data: null },
    '"won" is announced for ada at (1, 2): null',
  ],
  [{ name: "\u001b[2J\n", data: "\u202e" }, '"\\u001b[2J\\n" is announced: "\\u202e"'],
  [{ name: "long", data: "🔥".repeat(5000) }, `"long" is announced: "${"🔥".repeat(59)}…`],
])("an announcement is one short, safe line: %#", (fields, words) => {
  expect(describeEvent({ type: "announced", atMs: 0, audience: "nobody", ...fields })).toBe(words);
});
