import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { start, wardlight } from "../cli/command.js";
import { folderWith } from "../sim/lab.js";

const DUEL = "map: '#@....>#'\nplayers: [{ bot: fighter, hp: 3 }]\nmonsters: [{ kind: goblin }]\n";

/** A scenario whose own metric does `deed` in the run with the seed 1:205. `flag()` tells the test of it. */
function placeWhere(deed, { top = "" } = {}) {
  const cwd = folderWith({
    "s.yaml": `${DUEL}module: own.mjs`,
    "own.mjs": `import { writeFileSync } from "node:fs";
      import { exit } from "node:process";
      const flag = () => writeFileSync("flag", "");
      ${top}
      export const metrics = { odd({ seed }) { if (seed === "1:205") { ${deed} } return 1; } };`,
  });
  return { cwd, flagged: () => vi.waitUntil(() => existsSync(join(cwd, "flag")), { timeout: 120_000 }) };
}

describe("the command reports the runs that finished", () => {
  it.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ] as const)("at %s", async (signal, exitCode) => {
    const place = placeWhere("flag();");
    const { child, ended } = start("simulate s.yaml --runs 100,000,000 --workers 1 --json --report out.html", place);
    await place.flagged();
    child.kill(signal);
    const { code, stdout } = await ended;
    const { runs, interrupted, metrics } = JSON.parse(stdout);
    expect([code, interrupted, runs > 100]).toEqual([exitCode, true, true]);
    expect(JSON.parse((await wardlight(`simulate s.yaml --runs ${runs} --json`, place)).stdout).metrics).toEqual(
      metrics,
    );
    expect(readFileSync(join(place.cwd, "out.html"), "utf8")).toContain(`--runs ${runs} --seed 1</pre>`);
  });

  it.each(["rank --knob players.0.hp", "search --over players.0.hp=1..9", "audit"])(
    "at Ctrl-C in %s",
    async (words) => {
      const place = placeWhere("flag();");
      const { child, ended } = start(`${words} s.yaml --runs 1,000,000 --workers 1 --json --report out.html`, place);
      await place.flagged();
      child.kill("SIGINT");
      const { code, stdout } = await ended;
      expect([code, JSON.parse(stdout)]).toMatchObject([
        130,
        { interrupted: true, runsPlayed: expect.toSatisfy((runs) => runs > 100) },
      ]);
      expect(readFileSync(join(place.cwd, "out.html"), "utf8")).toContain("The question was interrupted");
    },
  );

  it.each([
    ["simulate s.yaml", 205, ""],
    ["compare s.yaml --variant depth=6", 200, ""],
    ["sweep s.yaml --knob depth=1,6", 200, "with depth=1: "],
    ["tune s.yaml --knob players.0.hp=1..9 --target 50%", 205, "with players.0.hp=1: "],
  ])("when a metric of %s fails", async (question, runs, variant) => {
    const place = placeWhere("return Number.NaN;");
    const { code, stdout, stderr } = await wardlight(`${question} --json --report out.html`, place);
    expect([code, JSON.parse(stdout)]).toEqual([1, expect.objectContaining({ runs, interrupted: true })]);
    expect(stderr).toMatch(
      new RegExp(`^Interrupted.*\nwardlight: ${variant}seed 1:205.*returned NaN.*\nWrote out\\.html\n$`),
    );
    expect(readFileSync(join(place.cwd, "out.html"), "utf8")).toContain("returned NaN");
    expect((await wardlight(question, place)).stdout).toMatch(/\(interrupted\)\n\n[\s\S]*\d%/);
  });

  it.each([
    ["process.exit(0);", /seed 1:205.*it called process\.exit\(0\)/],
    ['void Promise.reject(new Error("stray"));', /stray/],
  ])("when the main thread's module says %s", async (deed, message) => {
    const { code, stdout, stderr } = await wardlight("simulate s.yaml --workers 0 --json", placeWhere(deed));
    expect([code, JSON.parse(stdout).runs >= 200, stderr]).toEqual([1, true, expect.stringMatching(message)]);
  });
});

it.each([0, 2])("a question on %i threads goes on after a pause that is longer than its timeout", async (workers) => {
  // The run waits for the pause, so that the pause falls within a run on any machine.
  const wait = 'flag(); while (!existsSync("woken"));';
  const top = 'import { existsSync } from "node:fs";';
  const place = placeWhere(wait, { top });
  const question = `simulate s.yaml --runs 300 --timeout-ms 3000 --workers ${workers} --json`;
  const { child, ended } = start(question, place);
  await place.flagged();
  child.kill("SIGSTOP");
  await sleep(3500);
  writeFileSync(join(place.cwd, "woken"), "");
  child.kill("SIGCONT");
  expect(await ended).toEqual({ ...(await wardlight(question, place)), code: 0 });
});

describe("a module", () => {
  it.each([
    "simulate s.yaml --runs 210 --workers 0",
    "simulate s.yaml --runs 210 --workers 2",
    "run s.yaml --seed 1:205",
  ])("prints to stderr in %s", async (words) => {
    const deed = 'console.log("one"); process.stdout.write("two".repeat(100_000)); console.table(["three"]);';
    const place = placeWhere(deed, { top: 'console.info("loaded");' });
    const { code, stdout, stderr } = await wardlight(`${words} --json`, place);
    expect([code, JSON.parse(stdout).scenario]).toEqual([0, "s"]);
    expect(stderr).toMatch(/loaded[\s\S]*one[\s\S]*twotwo[\s\S]*three/);
  });

  it.each([
    ["run s.yaml --seed 1:205", "process.exit(0);", ""],
    ["run s.yaml --seed 1:205", "exit(0);", ""],
    ["simulate s.yaml", "", "process.exit(0);"],
    ["simulate s.yaml", "", "await new Promise(() => {});"],
  ])("cannot end %s as a success by %s%s", async (words, deed, top) => {
    expect(await wardlight(words, placeWhere(deed, { top }))).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/^wardlight: .*process\.exit.*\n$/),
    });
  });
});

describe.runIf(existsSync("/dev/full"))("a full disk", () => {
  function inShell(before, after) {
    const cwd = folderWith({ "s.yaml": DUEL, "out.html": "earlier" });
    const line = `${before} "$0" "$1" simulate s.yaml --runs 20 --workers 0 --json ${after}`;
    const ended = spawnSync("sh", ["-c", line, process.execPath, resolve("dist/cli.js")], { cwd, encoding: "utf8" });
    return { ...ended, files: readdirSync(cwd), report: readFileSync(join(cwd, "out.html"), "utf8") };
  }

  it("under stdout is one message, and the report is still written", () => {
    const { status, stderr, report } = inShell("", "--report out.html > /dev/full");
    expect([status, report]).toEqual([1, expect.stringContaining("</html>")]);
    expect(stderr.match(/^(?!Wrote).+/gm)).toEqual([expect.stringMatching(/^wardlight: stdout: the disk is full/)]);
  });

  it("under the report is one message, and the answer is still printed", () => {
    const { status, stdout, stderr } = inShell("", "--report /dev/full");
    expect([status, JSON.parse(stdout).runs]).toEqual([1, 20]);
    expect(stderr).toMatch(/^wardlight: \/dev\/full: the disk is full.*\n$/);
  });

  it("with room for a part of the answer is no success", () => {
    const { status, stderr } = inShell("ulimit -f 1;", "> out.json");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^wardlight: stdout: .*\n$/)]);
  });

  it("with room for a part of the report leaves the earlier one", () => {
    const { status, files, report } = inShell("ulimit -f 1;", "--report out.html");
    expect([status, files, report]).toEqual([1, ["out.html", "s.yaml"], "earlier"]);
  });
});

it.each([
  ["a knob", 400, "hunt.cooldownMs=1..400"],
  ["where monsters may start", 100, "monsters.0.minDistanceTiles=1..100"],
])("a sweep of %s over %i points of 256×256 fits in a heap of 200 MB", async (_, points, knob) => {
  const rows = Array.from({ length: 256 }, (_, y) => (y === 0 ? "@" : ".").padEnd(256, "."));
  const cwd = folderWith({
    "big.txt": rows.join("\n"),
    "s.yaml": "map: big.txt\nplayers: [{ bot: sneaker }]\nmonsters: [{ kind: goblin }]\nend: { afterMs: 1 }",
  });
  const env = { NODE_OPTIONS: "--max-old-space-size=200" };
  const { code, stdout } = await wardlight(`sweep s.yaml --knob ${knob} --runs 1 --workers 1 --json`, { cwd, env });
  expect([code, JSON.parse(stdout).points.length]).toEqual([0, points]);
});
