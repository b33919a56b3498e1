import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

// Runs the commands of the lab's tutorial, and checks that it quotes what they print. "…" stands for what is left out.

const PAGE = "docs/balance-lab.md";
const STEP = /^```sh\n([^`]*)^```\n(?:\n```text\n([^`]*)^```)?/gm;

const text = readFileSync(PAGE, "utf8");
const folder = mkdtempSync(join(tmpdir(), "wardlight-tutorial-"));
cpSync("examples/scenarios", folder, { recursive: true });

/** The page wraps long lines, and its tables have fewer rows to fit. */
const squeeze = (words: string): string => words.replace(/\s+/g, " ").trim();

function expectIn(output: string, quote: string, source: string): void {
  if (!output.includes(squeeze(quote))) fail(`"${squeeze(quote)}" is not what ${source} prints:\n${output}`);
}

function fail(message: string): void {
  console.error(`${PAGE}: ${message}`);
  process.exitCode = 1;
}

let allOutput = "";
for (const [, commands, quoted = ""] of text.matchAll(STEP)) {
  const script = commands.replaceAll("npx wardlight", '"$NODE" "$CLI"');
  const env = { ...process.env, NODE: process.execPath, CLI: resolve("dist/cli.js") };
  const { stdout, stderr, status } = spawnSync("sh", ["-ec", script], { cwd: folder, env, encoding: "utf8" });
  const output = squeeze(stdout + stderr);
  // A step fails if, and only if, the page shows its complaint.
  if ((status !== 0) !== quoted.includes("wardlight:")) fail(`${squeeze(commands)} exits with ${status}:\n${output}`);
  for (const quote of quoted.split("…")) expectIn(output, quote, squeeze(commands));
  allOutput += output;
  console.log(`ran    ${squeeze(commands)}`);
}
for (const [figure] of text.replace(STEP, "").matchAll(/\d+\.\d+(?:%| points)/g))
  expectIn(allOutput, figure, "any command");
rmSync(folder, { recursive: true });
