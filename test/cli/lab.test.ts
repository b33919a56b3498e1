import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../sim/lab.js";
import { wardlight } from "./command.js";

const DUEL = "map: '#@....>#'\nplayers: [{ bot: fighter, hp: 3 }]\nmonsters: [{ kind: { oneOf: [goblin, orc] } }]\n";
const inFolder = () => ({
  cwd: folderWith({ "duel.yaml": DUEL, "spot.yaml": readFileSync("examples/scenarios/flaws/safe-spot.yaml") }),
});
const read = ({ cwd }, name) => readFileSync(join(cwd, name), "utf8");

describe("wardlight", () => {
  it.each([
    [
      "rank duel.yaml --knob players.0.hp=1,99 --knob hunt",
      /\nplayers\.0\.hp +1 +99 +\+.* matters\n\nplayers\.0\.hp matters most/,
      /^path,from,to,.*\nplayers\.0\.hp,1,99,survived,/,
    ],
    [
      "search duel.yaml --over players.0.hp=1,2,99",
      /\nplayers\.0\.hp +survived.*\n.*\n99 +100\.0%/,
      /^place,players\.0\.hp,.*\n1,99,survived,/,
    ],
    ["audit spot.yaml", /\nFindings\n {2}The tile 8,2/, /^outcome,kind,.*\nfound,safeSpot,"8,2",/],
  ])("%s prints a table, and the same as CSV", async (words, table, csv) => {
    const place = inFolder();
    const ask = (more) => wardlight(`${words} --runs 40 --workers 0${more}`, place);
    expect(await Promise.all([ask(""), ask(" --csv")])).toMatchObject([
      { code: 0, stderr: "", stdout: expect.stringMatching(table) },
      { code: 0, stderr: "", stdout: expect.stringMatching(csv) },
    ]);
  });

  it("writes a row for each run, as CSV and as JSON", async () => {
    const place = inFolder();
    const names = ["rows.csv", "rows.json", "rows.jsonl"];
    await Promise.all(
      names.map((name) =>
        wardlight(`compare duel.yaml --variant players.0.hp=1 --runs 3 --workers 0 --rows ${name}`, place),
      ),
    );
    const [csv, json, lines] = names.map((name) => read(place, name));
    const rows = JSON.parse(json);
    expect(
      lines
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toEqual(rows);
    expect(rows.map(({ seed }) => seed)).toEqual(["1:0", "1:0", "1:1", "1:1", "1:2", "1:2"]);
    const death = rows.find(({ metrics }) => metrics.survived === 0);
    const kind = death.draws["monsters.0.kind"];
    expect(death).toMatchObject({ fates: { "player-1": "died" }, killers: { "player-1": { by: "monster-1", kind } } });
    expect(csv).toMatch(/^seed,changes,draws,fates,killers,survived,/);
    expect(csv).toContain(`,monsters.0.kind=${kind},died,${kind},0,`);
  });

  it("fails on a drift from a saved baseline, and only then", async () => {
    const place = inFolder();
    await wardlight("simulate duel.yaml --runs 60 --workers 0 --seed 5 --save base.json", place);
    const against = (more) =>
      wardlight(`compare duel.yaml --workers 0 --against base.json --fail-beyond survived=10%${more}`, place);
    expect(
      await Promise.all([against(""), against(" --set players.0.hp=99"), against(" --report base.json")]),
    ).toMatchObject([
      { code: 0, stderr: "", stdout: expect.stringMatching(/\nsurvived .* same in every run\n/) },
      {
        code: 1,
        stdout: expect.stringContaining("higher"),
        stderr: expect.stringMatching(/survived has drifted by \+.*10\.0 points is allowed/),
      },
      { code: 1, stdout: "", stderr: expect.stringContaining("the baseline") },
    ]);
  });

  it("fails a gate that cannot tell, and refuses a bare amount before it plays", async () => {
    const gate = (amount) =>
      wardlight(`compare duel.yaml --runs 5 --workers 0 --variant players.0.hp=99 --fail-beyond ${amount}`, inFolder());
    expect(await Promise.all(["survived=5%", "timeAliveMs=1000", "survived=100%"].map(gate))).toMatchObject([
      { code: 1, stderr: expect.stringMatching(/may have drifted.* 5 runs cannot tell: it takes about \d+/) },
      { code: 1, stdout: "", stderr: expect.stringMatching(/--fail-beyond: timeAliveMs: got 1000, which may/) },
      { code: 0 },
    ]);
  });

  it("names a few inert knobs, and many with --verbose", async () => {
    const ranked = async (more) => (await wardlight(`rank duel.yaml --runs 2 --workers 0 ${more}`, inFolder())).stdout;
    expect(
      await Promise.all(["--knob hunt.graceMs", "--knob entities", "--knob entities --verbose"].map(ranked)),
    ).toEqual([
      expect.stringContaining("\nInert\n  hunt.graceMs\n"),
      expect.stringContaining("--verbose names"),
      expect.stringContaining("\n  entities.demon.sanityThreshold\n"),
    ]);
  });

  it("run tells each refused action in its place in the log, with --verbose", async () => {
    const cwd = folderWith({
      "s.yaml":
        "map: '@...'\nmodule: bot.cjs\nplayers: [{ id: ada, bot: mine, forbid: [walkPlayer] }]\nend: { afterMs: 1500 }",
      "bot.cjs": `const plan = [{ type: "lightTorch" }, { type: "movePlayer", to: { x: 1, y: 0 } }, { type: "walkPlayer", by: { x: 1, y: 0 } }];
        exports.bots = { mine: (view, step = 0) => ({ actions: [plan[step]], memory: step + 1 }) };`,
    });
    const [plain, verbose] = await Promise.all(
      ["run s.yaml", "run s.yaml --verbose"].map((words) => wardlight(words, { cwd })),
    );
    expect(plain.stdout).not.toContain("refused");
    expect(verbose.stdout).toMatch(
      /0:00\.0 {2}ada.*torch.* is refused \(\w+\): \w.*\n( 0:00\.5 .*\n)+.*0:01\.0 {2}ada.*walk.* is refused \(forbidden\): The scenario/,
    );
  });

  it.each(["run", "simulate --runs 2 --workers 0"])("%s warns on stderr, once", async (words) => {
    const { code, stderr } = await wardlight(
      `${words} duel.yaml --set end.atExit=no --set end.afterMs=1000`,
      inFolder(),
    );
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^Warning: .*nobody can leave.*\n$/)]);
  });
});
