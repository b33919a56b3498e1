import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect } from "vitest";

const SOURCE = fileURLToPath(new URL("../../src/", import.meta.url));

/** The core as it would be after `edits`: by file, pairs of a text and what is to take its place. */
export async function coreAfter(edits, everywhere = (text) => text) {
  const editing = {
    name: "edits",
    setup({ onLoad }) {
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        let contents = everywhere(readFileSync(path, "utf8"));
        for (const [old, replacement] of edits[path.slice(SOURCE.length).replaceAll("\\", "/")] ?? []) {
          expect(contents, path).toContain(old);
          contents = contents.replace(old, replacement);
        }
        return { contents, loader: "ts" };
      });
    },
  };
  const options = { bundle: true, format: "iife", globalName: "core", write: false, plugins: [editing] };
  const { outputFiles } = await build({ entryPoints: [`${SOURCE}index.ts`], ...options });
  return new Function(`${outputFiles[0].text}; return core;`)();
}
