import { resolve } from "node:path";
import { changeScenario, parseScenario, runScenario, type Scenario, simulate } from "wardlight/sim";
import type { Row } from "../measure.js";
import { count, example, percent } from "./games.js";

const RUNS = 1000;
const LONG_RUNS = 200;
/** A hunter is blind for this long, so a second bundle within it is wasted. */
const BLIND_MS = 5000;

export async function* botRows(den312d: string | undefined): AsyncGenerator<Row> {
  const house = await example("haunting");
  const warden = { bot: "warden", loadout: ["crucifix", "sage", "salt"], inventory: [{ type: "torch" }], sanity: 80 };
  const watch = changeScenario(house, { players: [warden], objective: { nearEntityMs: 60_000 } });
  yield await rateRow("`warden` in `haunting.yaml`: 60 s near the demon, and out alive", watch, "won", RUNS, 0.95);
  const inDread = changeScenario(watch, { "players.0.sanity": 0 });
  yield await rateRow("the same from sanity 0, so that hunts begin at once", inDread, "won", RUNS, 0.95);

  const team = Array.from({ length: 4 }, () => ({ ...warden, sanity: 0, loadout: ["sage", "sage", "sage"] }));
  yield wastedSageRow(changeScenario(house, { players: team, objective: { nearEntityMs: 120_000 } }));

  const floor = changeScenario(await example("dark-floor"), { "players.0.bot": "thief" });
  yield await rateRow("`thief` escapes `dark-floor.yaml`", floor, "escaped", RUNS, 0.8);
  if (den312d === undefined) return;
  const work = "`thief` crosses MovingAI's `den312d` in the dark, among nine monsters, within 600 s";
  yield await rateRow(work, crossing(den312d), "escaped", LONG_RUNS, 0.8);
}

async function rateRow(work: string, scenario: Scenario, metric: string, runs: number, least: number): Promise<Row> {
  const { mean } = (await simulate(scenario, { runs })).metrics[metric];
  const target = `≥ ${100 * least}%`;
  return { work, against: `${count(runs)} runs`, figure: percent(mean), target, met: mean >= least };
}

function wastedSageRow(scenario: Scenario): Row {
  const gaps = Array.from({ length: LONG_RUNS }, (_, seed) => runScenario(scenario, { seed }).events).flatMap(
    (events) =>
      events
        .filter(({ type }) => type === "smokeReleased")
        .map(({ atMs }, index, all) => atMs - (all[index - 1]?.atMs ?? Number.NEGATIVE_INFINITY)),
  );
  const wasted = gaps.filter((gapMs) => gapMs < BLIND_MS).length;
  return {
    work: "four wardens with sage: bundles burnt within 5 s of another",
    against: `${LONG_RUNS} runs`,
    figure: `${wasted} of ${count(gaps.length)}`,
    target: "0",
    met: wasted === 0 && gaps.length > 0,
  };
}

function crossing(file: string): Scenario {
  const markers = [
    { name: "player", position: { x: 5, y: 5 } },
    { name: "exit", position: { x: 60, y: 76 } },
  ];
  return parseScenario({
    // npm runs a script from the package's root, and keeps the caller's own folder in INIT_CWD.
    map: { file: resolve(process.env.INIT_CWD ?? ".", file), markers },
    players: [{ bot: "thief" }],
    monsters: ["goblin", "koboldSlinger", "orc"].map((kind) => ({ kind, count: 3 })),
    end: { afterMs: 600_000 },
  });
}
