import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { recordReplay, saveReplay } from "../../src/index.js";
import { parseScenario, runScenario } from "../../src/sim/index.js";
import { folderWith } from "../sim/lab.js";
import { start, wardlight } from "./command.js";

const DUEL = { map: "#@....>#", players: [{ bot: "fighter", hp: 3 }], monsters: [{ kind: "goblin" }] };
const REPLAY = saveReplay(runScenario(parseScenario(DUEL)).replay);
const contentsOf = (cwd) =>
  Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")]));

/** Between them, these have every option that writes a file. */
const WRITERS = [
  "simulate s.json --runs 30 --workers 0 --rows a --save b --report c",
  "run s.json --replay a --watch b",
  "replay game.json --watch a",
];

describe.skipIf(process.platform === "win32")("on a full disk", () => {
  const FILES = { "s.json": JSON.stringify(DUEL), "game.json": REPLAY, a: "earlier", b: "earlier", c: "earlier" };

  it.each([...WRITERS, "init new.yaml"])("%s leaves the folder as it was", (words) => {
    const cwd = folderWith(FILES);
    const line = ["-c", `ulimit -f 1; "$0" "$1" ${words}`, process.execPath, resolve("dist/cli.js")];
    const { status, stderr } = spawnSync("sh", line, { cwd, encoding: "utf8" });
    expect([status, contentsOf(cwd)]).toEqual([1, FILES]);
    expect(stderr).toMatch(/larger than the system allows/);
    expect(stderr).not.toContain("Wrote");
  });
});

it.each([
  "simulate s.json --save",
  "simulate s.json --rows",
  "simulate s.json --report",
  "run s.json --replay",
  "run s.json --watch",
  "replay game.json --module lab.mjs --watch",
])("%s cannot be a file that the module reads by its URL", async (words) => {
  const files = {
    "s.json": JSON.stringify({ ...DUEL, module: "lab.mjs" }),
    "game.json": REPLAY,
    "lab.mjs": `import { readFileSync } from "node:fs";
      export const metrics = { price: () => JSON.parse(readFileSync(new URL("table.json", import.meta.url))) };`,
    "table.json": "5",
  };
  const cwd = folderWith(files);
  const { code, stderr } = await wardlight(`${words} table.json`, { cwd });
  expect([code, stderr, contentsOf(cwd)]).toEqual([
    1,
    expect.stringMatching(/table\.json: this is a file that/),
    files,
  ]);
});

describe("an earlier file of rows", () => {
  const FILES = { "s.json": JSON.stringify(DUEL), "rows.json": "earlier" };

  it("stays if there was no run", async () => {
    const cwd = folderWith(FILES);
    const { code } = await wardlight("compare s.json --rows rows.json", { cwd });
    expect([code, contentsOf(cwd)]).toEqual([1, FILES]);
  });

  it.skipIf(process.platform === "win32")("stays until Ctrl-C, and then has the runs that finished", async () => {
    const cwd = folderWith({ "s.json": FILES["s.json"] });
    writeFileSync(join(cwd, "rows.json"), "earlier", { mode: 0o600 });
    const { child, ended } = start("simulate s.json --runs 100,000,000 --workers 0 --json --rows rows.json", { cwd });
    await vi.waitUntil(() => Object.values(contentsOf(cwd)).some((text) => text.includes('"1:20"')), 60_000);
    expect(contentsOf(cwd)["rows.json"]).toBe("earlier");
    child.kill("SIGINT");
    const { code, stdout } = await ended;
    expect([code, readdirSync(cwd), statSync(join(cwd, "rows.json")).mode & 0o777]).toEqual([
      130,
      ["rows.json", "s.json"],
      0o600,
    ]);
    expect(JSON.parse(contentsOf(cwd)["rows.json"])).toHaveLength(JSON.parse(stdout).runs);
  });
});

it("replay vouches only for the states that have a hash", async () => {
  const turns = Array.from({ length: 4 }, () => ({ type: "advance", ms: 100 }));
  const cwd = folderWith({ "few.json": saveReplay(recordReplay({ seed: 1 }, turns, { hashEvery: 3 })) });
  expect((await wardlight("replay few.json", { cwd })).stdout).toContain("Every state that has a hash is as recorded");
});
