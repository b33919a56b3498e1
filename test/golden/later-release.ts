import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const ENTRY = `
  export * from "./index.js";
  export { MIGRATIONS } from "./model/format.js";
  export { NULLABLE_GROUPS } from "./model/hashed-knobs.js";`;

/** A separate copy of the core, in which each import that matches `filter` gets the file `standIn` instead. */
export async function coreWith(filter, standIn) {
  const path = pathOf(standIn);
  const setup = ({ onResolve }) => onResolve({ filter }, ({ importer }) => (importer === path ? undefined : { path }));
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: pathOf("../../src") },
    bundle: true,
    format: "iife",
    globalName: "core",
    write: false,
    plugins: [{ name: "stand-in", setup }],
  });
  return new Function(`${outputFiles[0].text}; return core;`)();
}
