import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/** Writes each TypeScript block of a page to a file in `folder`, and gives their paths. A first comment may name the file. */
export function writeBlocks(page: string, folder: string): string[] {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/^```(?:ts|js|typescript|javascript)\n([\s\S]*?)^```/gm)].map(({ 1: source, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const file = join(folder, /^\/\/ (\w+\.ts)\n/.exec(source)?.[1] ?? `${basename(page, ".md")}-line-${line}.ts`);
    writeFileSync(file, source);
    return file;
  });
}
