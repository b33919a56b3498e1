import { readdirSync, readFileSync } from "node:fs";

export const readGolden = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** The paths of the stored files that match, such as `replays/haunting.json`. */
export function goldenFiles(pattern) {
  const paths = readdirSync(new URL(".", import.meta.url), { recursive: true }).map((path) =>
    path.replaceAll("\\", "/"),
  );
  return paths.filter((path) => pattern.test(path)).sort();
}
