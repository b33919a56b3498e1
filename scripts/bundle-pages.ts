import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

export async function bundlePages(): Promise<void> {
  await Promise.all(["report", "watch"].map(bundlePage));
}

/** Bundles a page's script with its libraries, under the licences of all that went into it. */
async function bundlePage(name: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: [`src/sim/${name}/page/main.ts`],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "none",
    metafile: true,
    write: false,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const folders = Object.entries(inputs)
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map(noticeOf);
  writeFileSync(`dist/${name}-page.js`, `/*!\n${notices.join("\n\n")}\n*/\n${outputFiles[0].text}`);
}

export function noticeOf(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file === undefined) throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
  return `${folder.split("node_modules/").at(-1)}\n${readFileSync(join(folder, file), "utf8").trim()}`;
}
