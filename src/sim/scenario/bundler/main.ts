// A program of its own, since esbuild takes plugins only from a caller that can wait, and `parseScenario` cannot.
// It prints its answer as JSON.

import type { BuildFailure } from "esbuild";
import { compile, trace } from "./bundle.js";

const [job, path] = process.argv.slice(2);

(job === "compile" ? compile(path) : trace(path)).then(
  (answer) => process.stdout.write(JSON.stringify({ answer })),
  ({ errors: [first] = [], message }: BuildFailure) => {
    const at = first?.location;
    const fault = at ? `${first.text} at ${at.file}:${at.line}` : message;
    process.stdout.write(JSON.stringify({ fault }));
  },
);
