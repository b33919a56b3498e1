import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";

it("bots and metrics for a ruleset compile with no cast, and wrong ones do not", () => {
  const options = "--noEmit --strict --skipLibCheck --target es2022 --module nodenext --types node".split(" ");
  const words = ["node_modules/typescript/bin/tsc", ...options, "test/sim/fixtures/types.ts"];
  expect(spawnSync(process.execPath, words, { encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
});
