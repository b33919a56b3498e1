import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/** Writes each TypeScript block of a page to a file in `folder`, and gives their paths. */
export function writeBlocks(page: string, folder: string): string[] {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/^```(?:ts|js|typescript|javascript)\n([\s\S]*?)^```/gm)].map(({ 1: source, index }) => {
    const file = join(folder, `${basename(page, ".md")}-line-${text.slice(0, index).split("\n").length}.ts`);
    writeFileSync(file, source);
    return file;
  });
}
