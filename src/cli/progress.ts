import progress from "cli-progress";
import type { Progress } from "../sim/index.js";
import { remark } from "./output.js";

const QUIET_QUEUE_MS = 5000;

export interface ProgressDisplay {
  update(progress: Progress): void;
  stop(): void;
}

/** A bar on stderr, which cli-progress draws only on a terminal. With a queue, also a word if no worker answers. */
export function showProgress(usesQueue: boolean, unit = "runs"): ProgressDisplay {
  const bar = new progress.SingleBar(
    {
      format: `{bar} {value}/{total} ${unit}, {eta_formatted} left`,
      clearOnComplete: true,
      etaBuffer: 100,
      gracefulExit: false,
      // Otherwise it turns the terminal's wrapping off, and a second Ctrl-C would leave it so.
      linewrap: true,
    },
    progress.Presets.shades_classic,
  );
  const hint = 'Waiting for workers. Start "npx wardlight worker --redis URL" on each machine.';
  const waiting = usesQueue ? setTimeout(remark, QUIET_QUEUE_MS, hint) : undefined;
  let isStarted = false;
  return {
    update({ runs, totalRuns }) {
      clearTimeout(waiting);
      if (!isStarted) bar.start(totalRuns, 0);
      isStarted = true;
      bar.setTotal(totalRuns);
      bar.update(runs);
    },
    stop() {
      clearTimeout(waiting);
      bar.stop();
    },
  };
}
