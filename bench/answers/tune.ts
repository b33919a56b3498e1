import { changeScenario, type JointTuning, tune } from "wardlight/sim";
import type { Row } from "../measure.js";
import { count, lottery, withSeeds } from "./games.js";
import { EARLIER, LATER, type Puzzle } from "./tune-games.js";

const SEEDS = 20;
const TOLERANCE = 0.05;
const MOST_RUNS = 25_000;

export async function* tuneRows(): AsyncGenerator<Row> {
  for (const puzzle of [...EARLIER, ...LATER]) yield rowOf(puzzle, await withSeeds(SEEDS, (seed) => ask(puzzle, seed)));
}

/** Each player is a variant with runs of its own, as another bot would be. */
function ask({ knobs, targets, chanceOf }: Puzzle, seed: number): Promise<JointTuning> {
  const byPath = <Value>(of: (knob: Puzzle["knobs"][string]) => Value): Record<string, Value> =>
    Object.fromEntries(Object.entries(knobs).map(([name, knob]) => [`custom.${name}`, of(knob)]));
  const game = lottery([...Object.keys(knobs), "player"], (values) => chanceOf(values, values.player));
  const goal = {
    knobs: byPath(([, min, max]) => ({ min, max })),
    targets: targets.map((target, player) => ({ metric: "wins", target, changes: { "custom.player": player } })),
  };
  return tune(
    changeScenario(
      game,
      byPath(([own]) => own),
    ),
    goal,
    { seed },
  );
}

function rowOf(puzzle: Puzzle, answers: readonly JointTuning[]): Row {
  const { name, knobs, idle, targets, chanceOf, conflict } = puzzle;
  const trulyMeets = ({ values }: JointTuning): boolean => {
    const byName = Object.fromEntries(Object.keys(knobs).map((knob) => [knob, values[`custom.${knob}`]]));
    return targets.every((target, player) => Math.abs(chanceOf(byName, player) - target) <= TOLERANCE);
  };
  const those = (holds: (answer: JointTuning) => boolean): number => answers.filter(holds).length;
  const met = those(trulyMeets);
  const falseClaims = those((answer) => answer.found && !trulyMeets(answer));
  const strays = those(({ values }) => idle.some((knob) => values[`custom.${knob}`] !== knobs[knob][0]));
  const blamed = those(({ conflicts }) => (conflict ? conflicts.join(" ") === conflict.join() : conflicts.length > 0));
  const runs = answers.map(({ runsPlayed }) => runsPlayed).sort((a, b) => a - b);
  const outcome = conflict
    ? `${blamed} name the conflict`
    : `${met} meet, ${those(({ found }) => found)} found, ${blamed} name a conflict`;
  return {
    work: `\`tune\` of ${name}${LATER.includes(puzzle) ? " (written afterwards)" : ""}`,
    against: `${Object.keys(knobs).length} knobs, ${idle.length} idle, ${targets.length} targets, ${SEEDS} seeds`,
    figure: `${outcome}, ${falseClaims} falsely found, ${strays} move an idle knob; median ${count(runs[SEEDS / 2])} runs, most ${count(runs[SEEDS - 1])}`,
    target: `${conflict ? "" : `≥ ${0.9 * SEEDS} meet; `}≤ ${SEEDS / 20} falsely; ≤ ${count(MOST_RUNS)} runs`,
    met: (conflict !== undefined || met >= 0.9 * SEEDS) && falseClaims <= SEEDS / 20 && runs[SEEDS - 1] <= MOST_RUNS,
  };
}
