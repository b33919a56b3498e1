import { readdirSync } from "node:fs";
import { runProgram } from "./run-program.js";

// The tour, the playground and the online game have tests of their own. Every other example checks its own outcome.
for (const folder of ["examples", "examples/recipes"]) {
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".ts")))
    runProgram(`${folder}/${name}`, [`${folder}/${name}`]);
}

// The tests audit these. Here the command loads and plays them, as it does for a user.
for (const name of readdirSync("examples/small-games").filter((each) => each.endsWith(".yaml"))) {
  const file = `examples/small-games/${name}`;
  runProgram(file, ["dist/cli.js", "simulate", file, "--runs", "100"]);
}
