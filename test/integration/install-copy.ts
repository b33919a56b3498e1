import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { folderWith } from "../sim/lab.js";

/** The built package in a folder of its own, with its dependencies and these peers. */
export function installCopy({ version = undefined, peers = [], folder = folderWith() } = {}) {
  mkdirSync(folder, { recursive: true });
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version: version ?? manifest.version }));
  cpSync("dist", join(folder, "dist"), { recursive: true });
  for (const name of [...Object.keys(manifest.dependencies), ...peers]) {
    mkdirSync(join(folder, "node_modules", name, ".."), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
  }
  return { cli: join(folder, "dist/cli.js") };
}
