import { describe, expect, it } from "vitest";
import * as z from "zod";
import { defineRuleset } from "../../src/index.js";
import {
  audit,
  changeScenario,
  learn,
  loadScenario,
  parseScenario,
  renderReport,
  simulate,
} from "../../src/sim/index.js";
import { errorOf } from "./lab.js";

const HERE = { workers: 0, runs: 100 };
const action = (apply, more = {}) => ({ byPlayers: true, choices: () => [{}], apply, ...more });
const set = (data) => [{ type: "setData", data }];
const kill = (playerId) => [{ type: "damagePlayer", playerId, amount: 999 }];
const leave = (playerId) => [{ type: "removePlayer", playerId }];

function gameOf(parts, fields = {}) {
  const ruleset = defineRuleset({ name: "game", config: { world: { tickMs: 1000 } }, ...parts });
  const usual = { map: "@", depth: 1, pace: { thinkMs: 1000 }, end: { afterMs: 3000 }, players: [{}] };
  return parseScenario({ ...usual, module: { ruleset }, ...fields });
}

const DOORS = ["red", "green", "blue", "black"];
const doorIn = (random) => DOORS[Math.floor(random() * DOORS.length)];

/** One door leads out, and the others kill. */
const doors = (safeDoor, parts = {}) =>
  gameOf({
    onFloor: ({ random }) => set({ safe: doorIn(random) }),
    actions: {
      open: action((context, { playerId, door }) => (door === safeDoor(context) ? leave : kill)(playerId), {
        input: z.object({ door: z.enum(DOORS) }),
        choices: () => DOORS.map((door) => ({ door })),
      }),
    },
    ...parts,
  });

describe("a learned bot does not cheat:", () => {
  const winsIn = async (scenario) => (await learn(scenario, { episodes: 900 }, { ...HERE, runs: 600 })).metrics.escaped;

  it.each([
    ["a secret in the data", ({ data }) => data.safe],
    ["a roll that is yet to come", ({ random }) => doorIn(random)],
  ])("where it would have to know %s, it wins as often as chance does", async (_, safeDoor) => {
    const { low, high } = await winsIn(doors(safeDoor));
    expect([low < 1 / 4, high > 1 / 4]).toEqual([true, true]);
  });

  it("where the view shows the same secret, it always wins", async () => {
    expect((await winsIn(doors(({ data }) => data.safe, { view: ({ data }) => data }))).mean).toBe(1);
  });
});

describe("learn", () => {
  const mine = () => loadScenario("examples/small-games/mine.yaml");

  it("plays the mine about as well as the bot that was written for it, within its runs", async () => {
    const scenario = await mine();
    const seeds = new Set();
    const onRun = ({ seed }) => seeds.add(seed);
    const { metrics, policy, rules, runs, runsPlayed } = await learn(scenario, { episodes: 1500 }, { ...HERE, onRun });
    expect(metrics.won.mean).toBeGreaterThan(0.8 * (await simulate(scenario, HERE)).metrics.won.mean);
    expect(rules.join("\n")).toMatch(/^Walk towards the exit/m);
    expect([runs, runsPlayed <= 1600]).toEqual([100, true]);
    // What it reports is what anybody gets who plays the policy, on seeds that are not the lessons'.
    const again = changeScenario(scenario, { "players.0.bot": { name: "learned", options: { policy } } });
    expect((await simulate(again, HERE)).metrics).toEqual(metrics);
    expect([...seeds].filter((seed) => !seed.includes("learn"))).toHaveLength(100);
  });

  it("finds out how a ruleset moves the player, and steers by a grid in the view", async () => {
    const WAYS = { port: -1, starboard: 1 };
    const actions = {
      steer: action(
        ({ state }, { playerId, way }) => {
          const x = state.players[0].position.x + WAYS[way];
          return x < 0 || x > 4
            ? { code: "bank", message: "No." }
            : [{ type: "movePlayer", playerId, to: { x, y: 0 } }];
        },
        {
          oncePerTurn: true,
          input: z.object({ way: z.string() }),
          choices: () => Object.keys(WAYS).map((way) => ({ way })),
        },
      ),
    };
    // One tile of the river has a rock in each turn, and only a boat that stands on it sinks.
    const rocksBy = (random, at = Math.floor(random() * 5)) => [0, 1, 2, 3, 4].map((x) => Number(x === at));
    const parts = {
      actions,
      instead: { movePlayer: () => ({ code: "afloat", message: "Steer." }) },
      onFloor: ({ random }) => set({ rocks: rocksBy(random) }),
      onTurn: ({ state: { players, turn }, data, random }) =>
        players.map(({ id, position }) =>
          data.rocks[position.x] ? kill(id) : turn >= 11 ? leave(id) : set({ rocks: rocksBy(random) }),
        ),
      view: ({ data }) => data,
    };
    const { policy, metrics } = await learn(
      gameOf(parts, { map: "..@..", end: { afterMs: 15_000 } }),
      { episodes: 1000 },
      HERE,
    );
    expect(policy.moves.map(({ input, by }) => [input.way, by.x]).sort()).toEqual(Object.entries(WAYS));
    // By chance it would win 7 runs in 100.
    expect(metrics.escaped.mean).toBeGreaterThan(0.9);
  });

  it("makes a score as high as it can, whatever its size", async () => {
    const actions = {
      bet: action(({ data, random }, { stake }) => set({ gold: data.gold + (random() < 0.5 ? 3 : -1) * stake }), {
        oncePerTurn: true,
        input: z.object({ stake: z.int() }),
        choices: () => [100, 200, 900].map((stake) => ({ stake })),
      }),
    };
    const { module } = gameOf({ actions, view: ({ data }) => data });
    const scenario = gameOf(
      {},
      { data: { gold: 0 }, module: { ...module, metrics: { gold: ({ state }) => state.data.gold } } },
    );
    const { metrics } = await learn(scenario, { metric: "gold", episodes: 800 }, { ...HERE, runs: 400 });
    // Three bets of 900 bring 2,700, and bets at random 900.
    expect(metrics.gold.mean).toBeGreaterThan(2300);
  });

  it("gives the same answer on any number of threads", async () => {
    const scenario = await mine();
    const [here, there] = await Promise.all(
      [0, 2].map((workers) => learn(scenario, { episodes: 300 }, { runs: 20, workers })),
    );
    expect(JSON.stringify(there)).toBe(JSON.stringify(here));
  });

  it("keeps the best rules so far when it is interrupted, and does not pass off its lessons as a measurement", async () => {
    const [scenario, controller] = [await mine(), new AbortController()];
    const onProgress = ({ runs }) => runs > 300 && controller.abort();
    const result = await learn(scenario, {}, { ...HERE, onProgress, signal: controller.signal });
    expect(result).toMatchObject({ interrupted: true, runs: 0 });
    expect([result.metrics, result.rules.some((rule) => /dig/i.test(rule))]).toEqual([{}, true]);
    expect(renderReport(scenario, result)).toContain("They have not been measured.");
  });

  it.each([1, 7, 60])("plays no more than %i episodes if it is given no more", async (episodes) => {
    expect((await learn(await mine(), { episodes }, { ...HERE, runs: 1 })).runsPlayed).toBeLessThanOrEqual(
      episodes + 1,
    );
  });

  it.each([1, 2, 3, 4])("keeps the winning move in a game that is too hard to get to it (seed %i)", async (seed) => {
    const actions = {
      dig: action(({ data }) => set({ gold: data.gold + 1 }), { oncePerTurn: true }),
      leave: action(({ data }, { playerId }) => (data.gold < 9 ? { code: "poor", message: "Dig." } : leave(playerId))),
    };
    const scenario = gameOf({ actions, view: ({ data }) => data }, { data: { gold: 0 } });
    const { rules } = await learn(scenario, { episodes: 300 }, { workers: 0, runs: 1, seed });
    expect(rules.toSorted()).toEqual(["Dig.", "Leave."]);
  });

  it("warns of a bot that never wins, and of an action that it cannot try", async () => {
    const scenario = gameOf({ actions: { leave: { byPlayers: true, apply: (_, { playerId }) => leave(playerId) } } });
    expect((await learn(scenario, { episodes: 100 }, HERE)).warnings).toEqual([
      expect.stringMatching(/"game\/leave" has no choices/),
      expect.stringMatching(/may be its fault/),
    ]);
  });

  it("names a ruleset that fails", async () => {
    const scenario = gameOf({ actions: { trip: action(() => JSON.parse("{")) } });
    expect((await errorOf(() => learn(scenario, { episodes: 100 }, HERE))).message).toMatch(
      /actions\.trip\.apply failed/,
    );
  });

  it.each([
    [{ episodes: 0 }, /episodes/],
    [{ metric: "wins" }, /"wins" is not a metric/],
  ])("refuses %j", async (goal, message) => expect(learn(await mine(), goal, HERE)).rejects.toThrow(message));
});

describe("an audit with a learned bot", () => {
  /** The rope helps by itself, the charm does nothing, the hook allows a move, and the lens shows a number. */
  const cliff = (chance) =>
    gameOf(
      {
        actions: {
          climb: action(({ data, random }, { playerId }) =>
            (random() < chance * (data.kit.includes("rope") ? 2 : 1) ? leave : kill)(playerId),
          ),
          swing: action(({ data }) => (data.kit.includes("hook") ? [] : { code: "noHook", message: "No hook." })),
        },
        view: ({ data }) => ({ kit: data.kit, height: data.kit.includes("lens") ? 30 : null }),
      },
      { data: { kit: [] }, picks: { "data.kit": { choose: 1, of: ["rope", "charm", "hook", "lens"] } } },
    );
  const subjectsOf = (checks, wanted) => checks.filter(({ kind }) => kind === wanted).map(({ subject }) => subject);

  it("says that it rests on one, with its odds, and calls nothing useless that the bot did not know how to use", async () => {
    const scenario = cliff(0.35);
    const result = await audit(scenario, {}, { workers: 0, runs: 200 });
    const { learned, bestPlay, findings, skipped } = result;
    expect([learned.rules, learned.low < 0.35, learned.high > 0.35]).toEqual([["Climb."], true, true]);
    expect(bestPlay.description).toBe("the learned bot with rope");
    expect(subjectsOf(findings, "uselessItem")).toEqual(["charm"]);
    expect(subjectsOf(skipped, "uselessItem")).toEqual(["hook", "lens"]);
    expect(renderReport(scenario, result)).toMatch(
      /A learned bot played, for which escaped is 3\d\.\d%.*<li>Climb\.<\/li>/s,
    );
  });

  it("does not call a game too hard that only a learned bot has lost", async () => {
    const { findings, skipped } = await audit(cliff(0.001), {}, HERE);
    expect(findings).toEqual([]);
    expect(skipped).toContainEqual({ kind: "tooHard", subject: "escaped", reason: expect.stringMatching(/its fault/) });
  });

  it("learns beside a scenario's own bot only if it is asked to, and then finds that one wanting", async () => {
    const { ruleset } = cliff(0.5).module;
    const idler = () => ({ actions: [], memory: null });
    const scenario = parseScenario({
      ...cliff(0.5),
      picks: undefined,
      module: { ruleset, bots: { idler } },
      players: [{ bot: "idler" }],
    });
    expect((await audit(scenario, {}, HERE)).learned).toBeUndefined();
    expect(subjectsOf((await audit(scenario, { learn: true }, HERE)).findings, "skillGap")).toEqual(["idler"]);
  });
});
