import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { startQueueWorker } from "../sim/batches/queue-worker.js";
import { MOST_WORKERS } from "../sim/experiment/options.js";
import { installedVersion } from "../sim/system/installation.js";
import { formatCounted } from "../sim/words/format.js";
import { each, wholeNumber } from "./arguments.js";
import { firstSignal } from "./interruption.js";
import { remark } from "./output.js";

interface WorkerFlags {
  readonly redis: string;
  readonly workers?: number;
  readonly module?: string[];
}

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("lend this machine to questions that are asked with --redis")
    .requiredOption("--redis <url>", "the Redis server that holds the queue")
    .option("--workers <n>", "threads (default: one for each core)", wholeNumber(1, MOST_WORKERS))
    .option(
      "--module <file>",
      "this machine's copy of a scenario's module, among the files that it imports; may be repeated",
      each(String),
    )
    .addHelpText("after", "\nExample:\n  wardlight worker --redis redis://localhost:6379 --module bots.js")
    .action(async ({ redis, workers: threads = availableParallelism(), module: modules = [] }: WorkerFlags) => {
      let lastMessage = "";
      // An outage or a refused question gives the same message hundreds of times.
      const onError = ({ message }: Error): void => {
        if (message !== lastMessage) remark(message);
        lastMessage = message;
      };
      const { address, stop } = await startQueueWorker({ redis, threads, modules, onError });
      const stopped = firstSignal();
      remark(
        `Worker ready: wardlight ${installedVersion()}, ${formatCounted(threads, "thread")}, Redis at ${address}.`,
      );
      await stopped;
      await stop();
    });
}
