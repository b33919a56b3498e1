import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { wardlight } from "../cli/command.js";
import { goldenFiles, readGolden } from "./files.js";

/** The ends that 0.1.0 drew too narrowly: of a rate that few runs miss, of a skewed metric and of a constant one. */
const CORRECTED = /^\.(survival\.\d+\.high|metrics\.(shareInLight|torchesLit)\.(low|high))$/;

function asCorrected(stored, path = "") {
  if (typeof stored === "object" && stored !== null) {
    const entries = Object.entries(stored).map(([key, child]) => [key, asCorrected(child, `${path}.${key}`)]);
    return Array.isArray(stored) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
  }
  if (!CORRECTED.test(path)) return stored;
  const [least, most] = path.endsWith("low") ? [0.95 * stored, stored] : [stored, 1.1 * stored];
  return expect.toSatisfy((end) => least <= end && end <= most);
}

it.each(goldenFiles(/^version-\d+\/.*\.scenario\.yaml$/))("%s gives the answer stored with it", async (path) => {
  const stored = JSON.parse(readGolden(path.replace(/scenario\.yaml$/, "result.json")));
  const file = fileURLToPath(new URL(path, import.meta.url));
  const { stdout } = await wardlight(["simulate", file, "--runs", String(stored.runs), "--json"]);
  // A later release may add keys.
  expect(JSON.parse(stdout)).toMatchObject(asCorrected(stored));
});
