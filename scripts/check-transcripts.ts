import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

// Runs the commands of the lab's tutorials, and checks that they quote what is printed. "…" stands for what is left out.
// A block that begins with a comment such as "# tomb.yaml" is written to that file, for the commands that follow it.

const PAGES = ["docs/balance-lab.md", "docs/your-own-game.md"];
/** Inside the package, so that a ruleset finds zod. */
const FOLDERS = "reports/tutorials";
const FILE = /^```\w+\n((?:\/\/|#) (\w+\.\w+)\n[^`]*)^```/.source;
const COMMANDS = /^```sh\n([^`]*)^```\n(?:\n```text\n([^`]*)^```)?/.source;
const STEP = new RegExp(`${FILE}|${COMMANDS}`, "gm");

/** A page wraps long lines, and its tables have fewer rows to fit. */
const squeeze = (words: string): string => words.replace(/\s+/g, " ").trim();

function checkPage(page: string): void {
  const fail = (message: string): void => {
    console.error(`${page}: ${message}`);
    process.exitCode = 1;
  };
  const expectIn = (output: string, quote: string, source: string): void => {
    if (!output.includes(squeeze(quote))) fail(`"${squeeze(quote)}" is not what ${source} prints:\n${output}`);
  };
  const text = readFileSync(page, "utf8");
  const folder = join(FOLDERS, basename(page, ".md"));
  mkdirSync(folder, { recursive: true });
  cpSync("examples/scenarios", folder, { recursive: true });

  let allOutput = "";
  for (const [, content, name, commands, quoted = ""] of text.matchAll(STEP)) {
    if (commands === undefined) {
      writeFileSync(join(folder, name), content);
      continue;
    }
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
}

rmSync(FOLDERS, { recursive: true, force: true });
for (const page of process.argv.length > 2 ? process.argv.slice(2) : PAGES) checkPage(page);
