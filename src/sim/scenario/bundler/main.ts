// The bundler runs as a separate process, since esbuild takes plugins only in its asynchronous API and `parseScenario`
// is synchronous. It prints its answer as JSON.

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
