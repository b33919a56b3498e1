import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { wardlight } from "../cli/command.js";
import { goldenFiles, readGolden } from "./files.js";

it.each(goldenFiles(/^version-\d+\/.*\.scenario\.yaml$/))("%s gives the answer stored with it", async (path) => {
  const stored = JSON.parse(readGolden(path.replace(/scenario\.yaml$/, "result.json")));
  const file = fileURLToPath(new URL(path, import.meta.url));
  const { stdout } = await wardlight(["simulate", file, "--runs", String(stored.runs), "--json"]);
  // A later release may add keys.
  expect(JSON.parse(stdout)).toMatchObject(stored);
});
