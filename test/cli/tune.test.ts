import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { eachTarget } from "../../src/cli/arguments.js";
import { likelyKnobs } from "../../src/cli/likely-knobs.js";
import { changeScenario, loadScenario } from "../../src/sim/index.js";
import { preparedOf } from "../../src/sim/loading/parse.js";
import { DARK_FLOOR, flawed, folderWith } from "../sim/lab.js";
import { wardlight } from "./command.js";

const FILES = {
  "lab.mjs": `export const metrics = {
    mark: ({ state: { config: { hunt } } }) => hunt.warningMs + hunt.graceMs,
    brittle: ({ seed, state: { config: { hunt } } }) => (seed === "1:fresh:9" && hunt.killMeters === 2 ? NaN : 0),
  };`,
  "hall.yaml":
    "map: '#@.>#'\nmodule: lab.mjs\nplayers: [{ bot: sneaker }]\nconfig:\n  hunt:\n    warningMs: 10 # short\n    graceMs: 0\n",
};
const ASK = "tune hall.yaml --runs 100 --workers 0 --knob hunt.warningMs=0..100:10";
const JOINT = `${ASK} --knob hunt.cooldownMs=0..90000 --target mark=50 --target hunt.graceMs=20:mark=70`;
const TUNED = FILES["hall.yaml"].replace("10 #", "50 #");

it.each([
  ["60%", { target: "60%" }],
  ["won = -0.5", { metric: "won", target: -0.5 }],
  ["players.0.bot=sneaker:25%", { target: "25%", changes: { "players.0.bot": "sneaker" } }],
  ["depth=2,data={ a: 1 }:won=1", { metric: "won", target: 1, changes: { depth: 2, data: { a: 1 } } }],
])("reads the target %s", (text, target) => {
  expect([...eachTarget(text).values()]).toEqual([target]);
});

it.each(["won=", "won=high", "sneaker:won=1", "depth=2,won=1"])("refuses the target %s", (text) => {
  expect(() => eachTarget(text)).toThrow(/^Use /);
});

describe("the command tune", () => {
  it("answers several knobs in words and as CSV, and writes only the knobs that moved", async () => {
    const cwd = folderWith(FILES);
    const { code, stdout } = await wardlight(`${JOINT} --write tuned.yaml`, { cwd });
    expect(code).toBe(0);
    expect(stdout).toMatch(/\nEvery target is met on fresh seeds, with hunt.warningMs = 50.\n$/);
    expect(readFileSync(join(cwd, "tuned.yaml"), "utf8")).toBe(TUNED);
    expect((await wardlight(`${JOINT} --csv`, { cwd })).stdout.split("\n")).toEqual([
      "metric,changes,target,tolerance,verdict,seeds,runs,mean,low,high,hunt.warningMs,hunt.cooldownMs",
      "mark,,50,2.5,met,fresh,50,50,,,50,25000",
      "mark,hunt.graceMs=20,70,3.5,met,fresh,50,70,,,50,25000",
      "",
    ]);
  });

  it("bisects for one knob and a bare value, and writes that with what was set", async () => {
    const cwd = folderWith(FILES);
    const { stdout } = await wardlight(
      `${ASK} --metric mark --target 57 --set hunt.graceMs=7 --write tuned.yaml --json`,
      { cwd },
    );
    expect(JSON.parse(stdout)).toMatchObject({ question: "tune", value: 50 });
    expect(readFileSync(join(cwd, "tuned.yaml"), "utf8")).toBe(TUNED.replace("graceMs: 0", "graceMs: 7"));
  });

  it("writes nothing, and fails, if one knob has no value", async () => {
    const cwd = folderWith(FILES);
    const { code, stderr } = await wardlight(`${ASK} --metric mark --target 500 --write tuned.yaml`, { cwd });
    expect([code, stderr]).toEqual([1, "wardlight: tuned.yaml is not written, since there is no value for it.\n"]);
    expect(existsSync(join(cwd, "tuned.yaml"))).toBe(false);
  });

  it.each([
    [
      "a target is missed",
      "--target hunt.graceMs=30:mark=500",
      /^wardlight: tuned.yaml is not written, since no values/,
    ],
    ["a run fails", "--set hunt.killMeters=2", /NaN.*tuned.yaml is not written/s],
  ])("fails, and keeps an earlier copy, if %s with several knobs", async (_, more, message) => {
    const cwd = folderWith({ ...FILES, "tuned.yaml": "earlier" });
    const { code, stderr } = await wardlight(`${JOINT} ${more} --write tuned.yaml`, { cwd });
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(readFileSync(join(cwd, "tuned.yaml"), "utf8")).toBe("earlier");
  });

  it.each(["hall.yaml", "lab.mjs"])("never writes over %s", async (name) => {
    const cwd = folderWith(FILES);
    expect(await wardlight(`${JOINT} --write ./${name}`, { cwd })).toMatchObject({ code: 1, stdout: "" });
    expect(readFileSync(join(cwd, name), "utf8")).toBe(FILES[name]);
  });
});

describe("the tuning that an audit suggests", () => {
  const MINE = resolve("examples/small-games/mine.yaml");

  it.skipIf(process.platform === "win32").each([
    [resolve("examples/scenarios/flaws/too-easy.yaml"), [], { "players.0.loadout": [] }],
    [MINE, ["--set", "custom.gasChance=1,custom.quota=16"], expect.any(Object)],
  ])("runs as it is pasted, for %s", async (file, sets, changes) => {
    const cwd = folderWith();
    const { stdout } = await wardlight(["audit", file, ...sets, "--runs", "100", "--report", "r.html"], { cwd });
    const [, command] = /\nTo mend the odds, try\n {2}(.*)/.exec(stdout);
    const page = readFileSync(join(cwd, "r.html"), "utf8").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
    expect(page).toContain(`<pre>${command}</pre>`);

    const npx = `npx() { shift; "${process.execPath}" "${resolve("dist/cli.js")}" "$@"; }`;
    const printed = execFileSync("sh", ["-c", `${npx}; ${command} --runs 500 --json`], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    });
    const [target] = JSON.parse(printed).targets;
    expect(target.changes).toEqual(changes);
    expect(Math.abs(target.before.mean - 0.6)).toBeGreaterThan(0.3);
    expect(Math.abs(target.estimate.mean - 0.6)).toBeLessThan(0.15);
  });

  it("turns a ruleset's numbers, within their bounds", async () => {
    const mine = changeScenario(await loadScenario(MINE), { "custom.quota": 60, "custom.blastOre": 0 });
    expect(likelyKnobs(preparedOf(mine))).toEqual(
      expect.arrayContaining([
        { path: "custom.quota", min: 20, max: 99 },
        { path: "custom.gasChance", min: 0, max: 1 },
        { path: "custom.blastOre", min: 0, max: 3 },
      ]),
    );
  });

  it("turns the stock knobs of what is on the floor, and a player's own field before the knob that it overrides", async () => {
    const pathsOf = (scenario) =>
      likelyKnobs(preparedOf(scenario))
        .map(({ path }) => path)
        .join(" ");
    const [haunted, dark] = [await flawed("too-hard"), await loadScenario(DARK_FLOOR)];
    expect(pathsOf(haunted)).toMatch(/^players.0.sanity( hunt\.\w+)+$/);
    expect(pathsOf(dark)).toMatch(/^players.hp( monsters\.[\w.]+)+$/);
    expect(pathsOf(changeScenario(dark, { monsters: [] }))).toBe("");
  });
});
