import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { addItem, advance, createGame, parseMap } from "../../src/index.js";
import { featuresOf, keyOf } from "../../src/sim/explore/facts.js";
import { audit, explore, renderReport } from "../../src/sim/index.js";
import { action, hungryShrine, isAt, NO, payingRelics, relicsOf, set, temple } from "./explore-games.js";

const STEPS = { steps: 2500 };
const brief = ({ findings }) => findings.map(({ certainty, kind, subject }) => `${certainty} ${kind} ${subject}`);

async function explored(rules, fields?, goal?, options = STEPS) {
  const { ruleset, scenario } = temple(rules, fields);
  const result = await explore(scenario, goal, options);
  const lastStates = result.findings.map(({ replay }) => {
    const verdict = ruleset.verifyReplay(replay);
    expect(verdict.ok).toBe(true);
    return verdict.state;
  });
  return { ...result, lastStates };
}

describe("explore", () => {
  it("finds nothing in a fair game but its shortest win, and stops early", async () => {
    const result = await explored({}, {}, {}, { steps: 20_000 });
    expect(result.findings).toEqual([]);
    expect(result.shortestWin.moves).toEqual(["pick up the relic", "pick up the relic", "go to the exit at (0, 0)"]);
    expect(result.steps).toBeLessThan(4000);
    expect(result.actions.pickUpItem.accepted).toBeGreaterThan(0);
  });

  it("reaches no win where nobody survives, though the calm game is won without a move", async () => {
    const monsters = [{ kind: "orc", position: { x: 2, y: 0 }, hp: 999, alerted: true }];
    const result = await explored({}, { monsters }, { metric: "survived" }, { steps: 300 });
    expect(result).toMatchObject({ shortestWin: null, findings: [] });
  });

  it("gives the same bytes for a seed, and keeps to its budget", async () => {
    const { scenario } = temple(payingRelics);
    const [a, b] = await Promise.all([0, 2].map((workers) => explore(scenario, {}, { steps: 300, workers })));
    expect(JSON.stringify(a)).toBe(JSON.stringify(b));
    expect(a.steps).toBeLessThanOrEqual(300);
  });

  it("warns of an action that it cannot try, and of one that never happened", async () => {
    const actions = { pray: { byPlayers: true, apply: () => [] }, fly: action(() => NO) };
    const { warnings } = await explored({ actions }, {}, {}, { steps: 100 });
    expect(warnings.join()).toMatch(/"temple\/pray" has no choices.*"temple\/fly" was never accepted/);
  });

  it("keeps what it found when it is interrupted", async () => {
    const controller = new AbortController();
    const onProgress = ({ runs }) => runs > 600 && controller.abort();
    const result = await explore(temple(payingRelics).scenario, {}, { signal: controller.signal, onProgress });
    expect(result.interrupted).toBe(true);
    expect(brief(result)).toEqual(["confirmed endlessGain data.gold"]);
  });

  it("names a ruleset that hangs, with the moves that led there", async () => {
    const spin = action(({ state }, { playerId }) => {
      while (isAt(state, playerId, "shrine"));
      return NO;
    });
    const error = await explore(temple({ actions: { spin } }).scenario, {}, { timeoutMs: 300 }).catch((each) => each);
    expect(error.message).toMatch(/the ruleset "temple" hung.*The moves were: .*go to the shrine at \(5, 0\); spin\./);
    expect(error.partial.interrupted).toBe(true);
  });

  it.each([
    [{ metric: "escapd" }, {}, /metric.*"escapd" is not a metric/],
    [{}, { steps: 0 }, /steps/],
    [{}, { step: 5 }, /step/],
  ])("refuses %j %j", async (goal, options, message) => {
    await expect(explore(temple().scenario, goal, options)).rejects.toThrow(message);
  });
});

describe("two states", () => {
  const keyWithRelicAt = (x) => {
    const game = createGame({ seed: x, map: parseMap("@..*.") });
    const { state } = addItem(game, { item: { type: "other", name: "relic" }, to: { position: { x, y: 0 } } });
    return keyOf(featuresOf(advance(state, { ms: 1000 * x }).state, new Set()));
  };
  it("are one, whatever their clock, their dice and the tile on which an item lies", () => {
    expect(keyWithRelicAt(1)).toBe(keyWithRelicAt(2));
  });
  it("differ where the item lies behind a locked door", () => {
    expect(keyWithRelicAt(2)).not.toBe(keyWithRelicAt(4));
  });
});

describe("a crash", () => {
  const failAtShrine = (state, playerId) => {
    if (isAt(state, playerId, "shrine") && relicsOf(state, playerId).length === 2) throw new Error("Too holy.");
  };
  it.each([
    ["actions.pray.apply", { actions: { pray: action(({ state }, { playerId }) => failAtShrine(state, playerId)) } }],
    [
      "actions.pray.choices",
      {
        actions: { pray: action(() => NO, { choices: ({ state }, playerId) => failAtShrine(state, playerId) ?? [] }) },
      },
    ],
    ["view", { view: ({ state }, { self }) => failAtShrine(state, self.id) }],
  ])("in %s is told with the fewest moves", async (source, rules) => {
    const result = await explored(rules, {}, {}, { steps: 1200 });
    expect(brief(result)).toEqual([`confirmed crash ${source}`]);
    expect(result.findings[0].message).toContain("Too holy.");
    expect(result.findings[0].moves.filter((move) => move !== "pray")).toHaveLength(3);
  });
});

describe("an endless gain", () => {
  const pays = (more = {}) => action(({ data }) => set({ gold: data.gold + 1 }), more);

  it("in no time is confirmed, and its replay shows three laps", async () => {
    const result = await explored(payingRelics, {}, {}, { steps: 800 });
    expect(brief(result)).toEqual(["confirmed endlessGain data.gold"]);
    expect(result.findings[0].moves).toEqual(["pick up the relic", "drop the relic", "pick up the relic"]);
    expect(result.findings[0].message).toMatch(
      /^Moves 2 to 3, made 30 more times, took data.gold from 6 to 96 in no time/,
    );
    expect(result.lastStates[0].data.gold).toBe(12);
  });

  it("that takes a walk is suspected, though a clock runs down meanwhile", async () => {
    const draw = action(({ state, data }, { playerId }) =>
      isAt(state, playerId, "shrine") && !data.water ? set({ water: 1 }) : NO,
    );
    const sell = action(({ state, data }, { playerId }) =>
      isAt(state, playerId, "player") && data.water ? set({ water: 0, gold: data.gold + 1 }) : NO,
    );
    const onTurn = ({ data }) => set({ candle: data.candle - 1 });
    const result = await explored(
      { numbers: { water: 0, candle: 900 }, actions: { draw, sell }, onTurn },
      {},
      {},
      { steps: 5000 },
    );
    expect(brief(result)).toEqual(["suspected endlessGain data.gold"]);
  });

  it("of items is found by their name", async () => {
    const split = action(({ state }, { playerId }) =>
      relicsOf(state, playerId).length > 0
        ? [{ type: "addItem", item: { type: "other", name: "relic" }, to: { playerId } }]
        : NO,
    );
    expect(brief(await explored({ actions: { split } }, {}, {}, { steps: 800 }))).toEqual([
      "confirmed endlessGain items.relic",
    ]);
  });

  it.each([
    ["a number that rises by waiting", { onTurn: ({ data }) => set({ gold: data.gold + 1 }) }],
    ["a mine", { actions: { dig: pays({ oncePerTurn: true }) } }],
    ["a timestamp", { actions: { ring: action(({ state }) => set({ gold: state.timeMs })) } }],
    [
      "a tap that runs dry",
      { actions: { tap: action(({ data }) => (data.gold < 25 ? set({ gold: data.gold + 1 }) : NO)) } },
    ],
    [
      "a deep store that runs down",
      {
        numbers: { store: 500 },
        actions: { tap: action(({ data }) => set({ gold: data.gold + 1, store: data.store - 1 })) },
      },
    ],
    [
      "a farm that costs health",
      {
        actions: {
          toil: action(({ data }, { playerId }) => [
            set({ gold: data.gold + 1 }),
            { type: "damagePlayer", playerId, amount: 1 },
          ]),
        },
      },
      { players: [{ hp: 500 }] },
    ],
    ["an ignored path", { actions: { beg: pays() } }, {}, { ignore: ["data"] }],
  ])("is not %s", async (_, rules, fields?, goal?) => {
    expect(brief(await explored(rules, fields, goal, { steps: 1200 }))).toEqual([]);
  });
});

describe("a dead end", () => {
  it("is confirmed where every state that follows was tried", async () => {
    const result = await explored(hungryShrine, {}, {}, { steps: 4000 });
    expect(brief(result)).toEqual(["confirmed deadEnd temple/offer"]);
    expect(result.findings[0].moves).toEqual(["pick up the relic", "go to the shrine at (5, 0)", "offer"]);
  });

  it("is found behind a floor that cannot be crossed back", async () => {
    const movePlayer = ({ state }, { playerId, to }) => playerOf(state, playerId) >= 8.5 && to.x < 9 && NO;
    const playerOf = (state, id) => state.players.find((player) => player.id === id).position.x;
    const map = { text: ">@.......l.", legend: { l: { marker: "ledge" } } };
    const result = await explored({ instead: { movePlayer } }, { map }, {}, { steps: 4000 });
    expect(brief(result)).toEqual(["confirmed deadEnd movePlayer"]);
    expect(result.findings[0].moves).toEqual(["go to the ledge at (9, 0)"]);
  });

  it("is not a loss that can be made good, however slowly", async () => {
    const carve = action(
      ({ state, data }, { playerId }) => {
        if (state.groundItems.length + relicsOf(state, playerId).length >= 2) return NO;
        const relic = { type: "addItem", item: { type: "other", name: "relic" }, to: { playerId } };
        return data.gold < 20 ? set({ gold: data.gold + 1 }) : [set({ gold: 0 }), relic];
      },
      { oncePerTurn: true },
    );
    expect(brief(await explored({ actions: { ...hungryShrine.actions, carve } }, {}, {}, { steps: 8000 }))).toEqual([]);
  });

  describe("that a long wait undoes", () => {
    const ring = action(({ state, data }) => (data.until ? NO : set({ until: state.timeMs + 300_000 })));
    const findingsWith = async (actions, isShut) => {
      const removePlayer = ({ state, data }, { playerId }) =>
        (isShut(state.timeMs, data) || relicsOf(state, playerId).length < 2) && NO;
      const rules = { numbers: { until: 0, jammed: 0 }, actions, instead: { removePlayer } };
      return brief(await explored(rules, { end: { afterMs: 600_000 } }, {}, { steps: 8000 }));
    };

    it("is none", async () => {
      expect(await findingsWith({ ring }, (ms, { until }) => ms < until)).toEqual([]);
    });

    it("is none if the way then opens only for a while", async () => {
      const isShut = (ms, { until }) => until > 0 && (ms < until || ms > until + 60_000);
      expect(await findingsWith({ ring }, isShut)).toEqual([]);
    });

    it("is none if another move must start the wait", async () => {
      const jam = action(({ data }) => (data.jammed ? NO : set({ jammed: 1 })));
      const oil = action((context) => (context.data.jammed ? ring.apply(context) : NO));
      const isShut = (ms, { jammed, until }) => jammed > 0 && (until === 0 || ms < until);
      expect(await findingsWith({ jam, oil }, isShut)).toEqual([]);
    });

    it("is still one if the wait is far longer than the game", async () => {
      const isShut = (ms, { until }) => ms < 1000 * until;
      expect(await findingsWith({ ring }, isShut)).toEqual(["confirmed deadEnd temple/ring"]);
    });
  });

  it("is not time that was wasted before a ruleset's own deadline", async () => {
    const removePlayer = ({ state }, { playerId }) =>
      (state.timeMs > 8000 || relicsOf(state, playerId).length < 2) && NO;
    const result = await explored({ instead: { removePlayer } }, {}, {}, { steps: 4000 });
    expect(result.shortestWin).not.toBeNull();
    expect(brief(result)).toEqual([]);
  });
});

describe("a blind win", () => {
  /** A guess at the one open gate of so many. The bot waits for the answer. */
  function guessing(gates, player = { bot: "patient" }) {
    const guess = action(
      ({ data }, { playerId, gate }) =>
        gate === data.gate ? [{ type: "removePlayer", playerId }] : [{ type: "damagePlayer", playerId, amount: 99 }],
      { input: z.object({ gate: z.int() }), choices: () => Array.from({ length: gates }, (_, gate) => ({ gate })) },
    );
    const patient = ({ timeMs, custom }) => ({
      actions: timeMs < 20_000 ? [] : [{ type: "temple/guess", gate: custom }],
      memory: null,
    });
    const rules = {
      numbers: { gate: 0 },
      actions: { guess },
      onFloor: ({ random }) => set({ gate: Math.floor(random() * gates) }),
      view: ({ state, data }) => (state.timeMs < 20_000 ? null : data.gate),
    };
    return temple(rules, { players: [player], groundItems: [] }, { bots: { patient } }).scenario;
  }

  it("is one that wins over a fifth of fresh seeds, far sooner than the bots", async () => {
    const result = await explore(guessing(2), {}, { steps: 1500 });
    expect(brief(result)).toEqual(["confirmed blindWin escaped"]);
    expect(result.findings[0].message).toMatch(/They take 0.0 s, and the bots 20.0 s\.$/);
  });

  it.each([
    ["a long shot", guessing(12)],
    ["looked for without a bot", guessing(2, {})],
    ["one that leaves before leaveAtMs", guessing(2, { bot: "patient", leaveAtMs: 10_000 })],
  ])("is not %s", async (_, scenario) => {
    const result = await explore(scenario, {}, { steps: 1500 });
    expect(result.shortestWin.moves).toHaveLength(1);
    expect(brief(result)).toEqual([]);
  });
});

describe("an audit", () => {
  const idler = () => ({ actions: [], memory: null });
  const { scenario } = temple(
    payingRelics,
    { players: [{ bot: "idler" }], end: { afterMs: 5000 } },
    { bots: { idler } },
  );

  it("ends with an exploration, whose finding opens in its report", async () => {
    const result = await audit(scenario, {}, { runs: 20, workers: 0 });
    const gain = result.findings.find(({ kind }) => kind === "endlessGain");
    expect(gain).toMatchObject({
      subject: "data.gold",
      moves: ["pick up the relic", "drop the relic", "pick up the relic"],
    });
    expect(renderReport(scenario, result)).toMatch(
      /An endless gain of data.gold.*<li>drop the relic<\/li>.*?data-watch/s,
    );
  });

  it("says so if its moves ran out before a dead end was judged", async () => {
    const game = temple(hungryShrine, { players: [{ bot: "idler" }] }, { bots: { idler } }).scenario;
    const kindsAt = async (runs) => {
      const { findings, skipped } = await audit(game, {}, { runs, workers: 0 });
      return [findings, skipped].map((checks) => checks.some(({ kind }) => kind === "deadEnd"));
    };
    expect([await kindsAt(10), await kindsAt(60)]).toEqual([
      [false, true],
      [true, false],
    ]);
  });

  it("leaves out a gain that it is told to ignore", async () => {
    const { findings } = await audit(scenario, { ignore: ["data.gold"] }, { runs: 100, workers: 0 });
    expect(findings.map(({ kind }) => kind)).toEqual(["tooHard"]);
  });
});
