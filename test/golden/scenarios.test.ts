import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { wardlight } from "../cli/command.js";
import { goldenFiles, readGolden } from "./files.js";

// A scenario takes today's defaults and bots, so its figures may move. What a program reads them by may not.

/** The path and the type of every value. The items of a list share one path, since its length is a figure too. */
function keysOf(value, path = "") {
  if (typeof value !== "object" || value === null) return [`${path}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, child]) =>
    keysOf(child, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
  );
}

it.each(goldenFiles(/^version-\d+\/.*\.scenario\.yaml$/))("%s gives every key of its stored answer", async (path) => {
  const stored = JSON.parse(readGolden(path.replace(/scenario\.yaml$/, "result.json")));
  const { question, scenario, seed, runs } = stored;
  const file = fileURLToPath(new URL(path, import.meta.url));
  const answer = JSON.parse((await wardlight(["simulate", file, "--runs", String(runs), "--json"])).stdout);
  expect(answer).toMatchObject({ question, scenario, seed, runs, interrupted: false });
  // A later release may add keys.
  expect(keysOf(answer)).toEqual(expect.arrayContaining(keysOf(stored)));
});
