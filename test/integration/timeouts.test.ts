import { runInNewContext } from "node:vm";
import { expect, it, vi } from "vitest";
import { createMap, findPath } from "../../src/index.js";
import { parseScenario, simulate } from "../../src/sim/index.js";
import { stepWithin } from "../../src/sim/system/watchdog.js";

vi.mock("../../src/sim/system/watchdog.js", { spy: true });

const SEEDS = 300;

/** Most of its time goes into searches for paths, which the core keeps from one run to the next. */
function chase() {
  const row = (y) => (y % 4 === 2 ? (y % 8 === 2 ? "." : "").padEnd(119, "#").padEnd(120, ".") : ".".repeat(120));
  const chased = ({ state }) => state.monsters.reduce((sum, { position }) => sum + position.x + 200 * position.y, 0);
  return parseScenario({
    map: Array.from({ length: 120 }, (_, y) => row(y)),
    config: { monsters: { wolf: { pathSearchTiles: 127 } } },
    module: { bots: { still: () => ({ actions: [], memory: undefined }) }, metrics: { chased } },
    players: [{ bot: "still", position: { x: 60, y: 60 } }],
    monsters: [{ kind: "wolf", count: 3, alerted: true }],
    end: { afterMs: 2000 },
  });
}

// A process that wakes from Ctrl-Z finds its timeout spent, and is stopped wherever it happens to be.
it("a run that is stopped at any instruction is played again, and changes no figure", async () => {
  let isFirstAttempt = true;
  // A new scenario for each seed, so that no search is ready yet.
  const askAll = async () => {
    const results = [];
    for (let seed = 0; seed < SEEDS; seed++) {
      isFirstAttempt = true;
      results.push(await simulate(chase(), { seed, runs: 1, timeoutMs: 60_000 }));
    }
    return results;
  };
  const undisturbed = await askAll();

  let replays = 0;
  let stops = 0;
  vi.mocked(stepWithin).mockImplementation((_, takeStep) => {
    const isStopped = isFirstAttempt;
    isFirstAttempt = false;
    if (!isStopped) replays++;
    // The spinning makes sure that the attempt is stopped, on a machine of any speed.
    const program = `while (takeStep()); while (${isStopped});`;
    try {
      runInNewContext(program, { takeStep }, { timeout: isStopped ? 1 + (stops % 3) : undefined });
      return true;
    } catch (error) {
      expect(error.code).toBe("ERR_SCRIPT_EXECUTION_TIMEOUT");
      stops++;
      return false;
    }
  });
  expect(await askAll()).toEqual(undisturbed);
  expect(stops).toBe(SEEDS);
  // A run that had ended when it was stopped is kept, and needs no second attempt.
  expect(replays).toBeGreaterThan(0);
});

// The core recognises a copy of a map that it was asked about lately, so its caches outlive the run that was stopped.
it("a query on a copy of a map that is stopped at any instruction changes no later answer", () => {
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 70, y: 118 },
  ];
  for (let stop = 0; stop < 100; stop++) {
    // Every other map is new, so that some stops fall while it is checked and compiled.
    const gap = stop >> 1;
    const map = createMap(120, 120, (x, y) => (y % 4 === 2 && x !== (gap * y) % 120 ? "wall" : "floor"));
    const ask = () => findPath(structuredClone(map), from, to);
    const timeout = 1 + (stop % 5);
    expect(() => runInNewContext("for (;;) ask();", { ask }, { timeout })).toThrow(/timed out/);
    expect(ask()).toEqual(findPath(map, from, to));
  }
});
