import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, vi } from "vitest";
import { folderWith } from "../sim/lab.js";
import { start, wardlight } from "./command.js";

const well = (more = {}) =>
  folderWith({
    "well.mjs": `import { defineRuleset } from ${JSON.stringify(pathToFileURL(resolve("dist/index.js")))};
let wishes = 0;
const wish = ({ random }, { playerId }) => {
  if (++wishes === 3000) console.log("under way");
  return [random() < 0.5 ? { type: "removePlayer", playerId } : { type: "damagePlayer", playerId, amount: 999 }];
};
export const ruleset = defineRuleset({ name: "well", actions: { wish: { byPlayers: true, choices: () => [{}], apply: wish } } });`,
    "well.yaml": 'map: "@"\nmodule: well.mjs\nplayers: [{}]\nend: { afterMs: 2000 }\n',
    ...more,
  });

const PLAYS_POLICY = ["--set", "players.0.bot={name: learned, options: {policy: policy.json}}"];

it("learn tells its advice and its odds, and saves a policy that plays to the same odds", async () => {
  const cwd = well();
  const learned = await wardlight("learn well.yaml --episodes 200 --runs 50 --save policy.json --report l.html", {
    cwd,
  });
  expect(learned).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/How the learned bot plays\n +1\. Wish\.\n/),
  });
  const [, odds] = /On 50 seeds that the bot did not learn on, escaped is (\S+)/.exec(learned.stdout);
  const played = await wardlight(["simulate", "well.yaml", "--runs", "50", ...PLAYS_POLICY], { cwd });
  expect(played.stdout).toMatch(new RegExp(`escaped +${odds}`));
  expect(readFileSync(join(cwd, "l.html"), "utf8")).toMatch(/<li>Wish\.<\/li>.*data-watch/s);
});

it("learn --csv has the metrics, and then the rules", async () => {
  const { stdout } = await wardlight("learn well.yaml --episodes 200 --runs 10 --csv", { cwd: well() });
  expect(stdout).toMatch(/^metric,.*,rule\n(.*,\n)+,+Wish\.\n$/);
});

it("an interrupted learn saves what it has, beside a policy that was there before", async () => {
  const cwd = well({ "policy.json": "the old one" });
  const { child, output, ended } = start("learn well.yaml --runs 1000000 --workers 0 --save policy.json", { cwd });
  await vi.waitFor(() => expect(output.stderr).toContain("under way"), 60_000);
  child.kill("SIGINT");
  expect((await ended).code).toBe(130);
  expect(readFileSync(join(cwd, "policy.json"), "utf8")).toBe("the old one");
  expect(JSON.parse(readFileSync(join(cwd, "policy.json.partial"), "utf8")).rules).toEqual([
    { do: "well/wish", weight: expect.any(Number) },
  ]);
});

it("no output may take the place of a policy that --set names", async () => {
  const policy = '{ "format": "wardlight-policy", "formatVersion": 1, "ruleset": "well", "rules": [] }';
  const cwd = well({ "policy.json": policy });
  const { code, stderr } = await wardlight(["simulate", "well.yaml", "--save", "policy.json", ...PLAYS_POLICY], {
    cwd,
  });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/policy\.json: this is a file that the scenario reads/)]);
  expect(readFileSync(join(cwd, "policy.json"), "utf8")).toBe(policy);
});

it("a report of audit --learn repeats the flag", async () => {
  const cwd = well();
  await wardlight("audit well.yaml --learn --runs 10 --report a.html", { cwd });
  expect(readFileSync(join(cwd, "a.html"), "utf8")).toContain("wardlight audit well.yaml --learn --runs 10 --seed 1");
});
