import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { changeScenario, loadScenario, simulate } from "../../src/sim/index.js";
import { folderWith, HAUNTING } from "../sim/lab.js";
import { wardlight } from "./command.js";

const DUEL = "map: '#@....>#'\nplayers: [{ bot: fighter, hp: 3 }]\nmonsters: [{ kind: goblin }]\n";
const inFolder = (files = {}) => ({ cwd: folderWith({ "duel.yaml": DUEL, ...files }) });
const QUICK = "duel.yaml --runs 20 --workers 0";

describe("wardlight", () => {
  it.each(["scenario.yaml", "starter.json"])(
    "init writes %s, which is in doubt, and never overwrites it",
    async (file) => {
      const place = inFolder();
      expect((await wardlight(`init ${file}`, place)).code).toBe(0);
      const { survived } = (await simulate(await loadScenario(join(place.cwd, file)), { runs: 60, workers: 0 }))
        .metrics;
      expect(Math.abs(survived.mean - 0.5)).toBeLessThan(0.3);
      const schema = /\$schema(?:=|": ")([^"\n]+)/.exec(readFileSync(join(place.cwd, file), "utf8"))[1];
      expect(existsSync(resolve(place.cwd, schema))).toBe(true);
      expect(await wardlight(`init ${file}`, place)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("exists already"),
      });
    },
  );

  it("simulate --json prints what the function returns, and nothing else", async () => {
    const printed = await wardlight(
      `simulate ${HAUNTING} --runs 12 --seed 5 --workers 2 --set protection.crucifix.charges=3 --json`,
    );
    const scenario = changeScenario(await loadScenario(HAUNTING), { "protection.crucifix.charges": 3 });
    expect(printed).toMatchObject({ code: 0, stderr: "" });
    expect(JSON.parse(printed.stdout)).toEqual(await simulate(scenario, { runs: 12, seed: 5, workers: 0 }));
  });

  it.each([
    [
      `simulate ${QUICK} --set players.0.hp=99`,
      /^duel: 20 runs, seed 1\n\nmetric[\s\S]*\nsurvived +100\.0% +83\.9% to 100\.0%/,
    ],
    [
      `compare ${QUICK} --set players.0.hp=99 --variant deadly:monsters.goblin.damage=99,monsters.goblin.hp=99`,
      /deadly\n[\s\S]*survived +100\.0% +0\.0% +-100\.0 points.*lower/,
    ],
    [
      `sweep ${QUICK} --knob players.0.hp=9..29:10 --knob lighting.enabled=yes,no`,
      /\n9 +true .*\n9 +false .*\n19 +true/,
    ],
    [
      `tune ${QUICK} --knob players.0.hp=50..60 --target 10%`,
      /\nNo value of players\.0\.hp from 50 to 60 brings survived to 10\.0%/,
    ],
  ])("%s prints a table, and the same as CSV", async (words, table) => {
    const place = inFolder();
    expect((await wardlight(words, place)).stdout).toMatch(table);
    const [head, ...rows] = (await wardlight(`${words} --csv`, place)).stdout
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    expect(new Set(rows.map((row) => row.length))).toEqual(new Set([head.length]));
    expect(rows[0].slice(head.indexOf("metric")).slice(0, 3)).toEqual(["survived", "20", "1"]);
  });

  it("keeps users' names as text in a table and a CSV", async () => {
    const words = ["compare", ...QUICK.split(" "), "--variant", '@SUM(1,"2")\u001b[2J:depth=3'];
    const place = inFolder();
    expect((await wardlight(words, place)).stdout).toContain('@SUM(1,"2")\\u001b[2J');
    expect((await wardlight([...words, "--csv"], place)).stdout).toContain('\n"\'@SUM(1,""2"")\\u001b[2J",survived,');
  });

  it("keeps variants in the order given, and apart from the baseline", async () => {
    const variants = ["10", "2", "baseline"].map((name) => `--variant ${name}:depth=3`).join(" ");
    const { stdout } = await wardlight(`compare ${QUICK} ${variants} --csv`, inFolder());
    expect(stdout.match(/^.*(?=,survived,)/gm)).toEqual(["baseline", "10", "2", "baseline (variant)"]);
  });

  it("run tells a game and writes a replay, which replay verifies until it is edited", async () => {
    const place = inFolder();
    const told = await wardlight("run duel.yaml --seed 1:4 --set players.0.hp=99 --replay game.json", place);
    expect(told.stdout).toMatch(/0:0\d\.\d {2}monster-1 dies[\s\S]*player-1 \(fighter\) escaped at/);
    expect(await wardlight("replay game.json", place)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("verified"),
    });
    const file = join(place.cwd, "game.json");
    writeFileSync(file, readFileSync(file, "utf8").replace('"ms":500', '"ms":501'));
    expect(await wardlight("replay game.json", place)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/differs at action \d+ \(advance/),
    });
  });

  it.each([
    ["simulate none.yaml", /none\.yaml: there is no such file/],
    ["simulate .", /it is a folder/],
    ["simulate bad.yaml", /bad\.yaml:2: players\[0\]\.bot: .*Did you mean "fighter"/],
    ["simulate duel.yaml --runs ten", /--runs.*Use a whole number/],
    ["simulate duel.yaml --set depth", /Use the form/],
    ["simulate duel.yaml --set hunt.warning=1", /Did you mean "warningMs"/],
    ["simulate duel.yaml --metric alive", /"alive" is not a metric/],
    ["simulate duel.yaml --json --csv", /cannot be used with/],
    ["simulate duel.yaml --report none/out.html", /no such file or folder/],
    ["simulate duel.yaml --report duel.yaml", /the scenario itself/],
    ["sweep duel.yaml --knob depth=1 --knob depth=2", /given already/],
    ["tune duel.yaml --knob depth=4 --target 1", /path=min\.\.max/],
    ["replay duel.yaml", /duel\.yaml: the text is not valid JSON/],
    ["simulat duel.yaml", /Did you mean simulate/],
  ])("%s fails with one clear message", async (words, message) => {
    const { code, stdout, stderr } = await wardlight(
      words,
      inFolder({ "bad.yaml": DUEL.replace("fighter", "figter") }),
    );
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/^wardlight: .*\n(\(.*\)\n)?$/);
    expect(stderr).toMatch(message);
  });

  it("has an example in the help of each command, and each option in docs/commands.md", async () => {
    const manual = readFileSync("docs/commands.md", "utf8");
    for (const command of "init run replay simulate compare sweep tune rank search audit explore worker".split(" ")) {
      const { stdout } = await wardlight(`${command} --help`);
      expect(stdout).toContain(`Example:\n  wardlight ${command} `);
      for (const option of stdout.match(/(?<=^ {2})--[\w-]+/gm) ?? []) expect(manual).toContain(`\`${option}`);
    }
  });
});
