import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeBlocks } from "./doc-blocks.js";
import { runProgram } from "./run-program.js";

// Type-checks and runs every TypeScript block of the manual, and checks that its links and its list of names hold.

/** Inside the package, so that the blocks find "wardlight" by its own name. */
const BLOCKS = "reports/doc-blocks";
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync("docs", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

function checkLinks(page: string): void {
  for (const [, path, anchor] of readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
    const target = path === "" ? page : join(dirname(page), path);
    if (!existsSync(target)) fail(`${page} links to ${target}, which does not exist.`);
    else if (anchor !== undefined && !anchorsOf(target).includes(anchor))
      fail(`${page} links to #${anchor}, which ${target} lacks.`);
  }
}

function anchorsOf(page: string): string[] {
  const headings = [...readFileSync(page, "utf8").matchAll(/^#+ (.*)$/gm)];
  return headings.map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

async function checkEveryNameIsDocumented(): Promise<void> {
  const manual = pages.map((page) => readFileSync(page, "utf8")).join("\n");
  for (const entry of ["wardlight", "wardlight/maps", "wardlight/testing", "wardlight/sim"]) {
    const text = entry === "wardlight" ? readFileSync("docs/api.md", "utf8") : manual;
    for (const name of Object.keys(await import(entry))) {
      if (!new RegExp(`\`${name}\\b`).test(text)) fail(`The manual does not describe ${name} of ${entry}.`);
    }
  }
}

rmSync(BLOCKS, { recursive: true, force: true });
mkdirSync(BLOCKS, { recursive: true });
writeFileSync(join(BLOCKS, "tsconfig.json"), JSON.stringify({ extends: "../../tsconfig.json", include: ["."] }));
const blocks = pages.flatMap((page) => writeBlocks(page, BLOCKS));
runProgram("the types of all blocks", ["node_modules/typescript/bin/tsc", "--project", BLOCKS]);
for (const block of blocks) runProgram(basename(block, ".ts"), [block]);
pages.forEach(checkLinks);
await checkEveryNameIsDocumented();
