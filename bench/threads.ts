import { availableParallelism, cpus } from "node:os";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { changeScenario, loadScenario, type Progress, simulate } from "wardlight/sim";

// The lab's speed on one thread and on two, and its memory over many runs. On a quiet machine:
//   npm run bench:threads -- [runs a round] [rounds] [runs for memory]

const [runs = 4000, rounds = 3, manyRuns = 200_000] = process.argv.slice(2).map(Number);
const MEBIBYTE = 1024 * 1024;
const MEMORY_READINGS = 5;

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");
const middleOf = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);

for (const name of ["dark-floor", "haunting"]) {
  const scenario = await loadScenario(`examples/scenarios/${name}.yaml`);
  const answers = new Set<string>();
  /** The whole call, with the start and warm-up of its threads. */
  const runsPerSecond = async (workers: number): Promise<number> => {
    const start = performance.now();
    answers.add(JSON.stringify(await simulate(scenario, { runs, workers })));
    return (1000 * runs) / (performance.now() - start);
  };
  const pairs: [one: number, two: number][] = [];
  for (let round = 0; round < rounds; round++) pairs.push([await runsPerSecond(1), await runsPerSecond(2)]);
  if (answers.size !== 1) throw new Error(`${name}: the answer depends on the number of threads.`);
  const [one, two] = [0, 1].map((side) => middleOf(pairs.map((pair) => pair[side])).toFixed(0));
  const speedUp = middleOf(pairs.map(([slow, fast]) => fast / slow)).toFixed(2);
  console.log(
    `${name}: ${one} runs/s on one thread, ${two} on two: ${speedUp}× (median of ${rounds} rounds of ${runs})`,
  );
}

// Short runs, since it is their number that must not matter.
const brief = changeScenario(await loadScenario("examples/scenarios/dark-floor.yaml"), { "end.afterMs": 2000 });
let readings = 0;
function readMemory(progress: Progress): void {
  if (progress.runs < ((readings + 1) * manyRuns) / MEMORY_READINGS) return;
  readings++;
  collectGarbage();
  const { heapUsed, rss } = process.memoryUsage();
  const [heap, whole] = [heapUsed, rss].map((bytes) => (bytes / MEBIBYTE).toFixed(1));
  console.log(`after ${progress.runs} runs: ${heap} MiB of live heap in the main thread, ${whole} MiB for the process`);
}
await simulate(brief, { runs: manyRuns, workers: 2, onProgress: readMemory });
