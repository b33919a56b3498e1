import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, it, vi } from "vitest";
import { start, wardlight } from "./command.js";

const cwd = mkdtempSync(join(tmpdir(), "wardlight-explore-"));
afterAll(() => rmSync(cwd, { recursive: true }));

writeFileSync(
  join(cwd, "well.mjs"),
  `import { defineRuleset } from ${JSON.stringify(pathToFileURL(resolve("dist/index.js")))};
const wish = ({ data }) => {
  if (data.gold === 40) console.log("rich");
  return [{ type: "setData", data: { gold: data.gold + 1, last: String(data.gold) } }];
};
export const ruleset = defineRuleset({ name: "well", actions: { wish: { byPlayers: true, choices: () => [{}], apply: wish } } });`,
);
writeFileSync(join(cwd, "well.yaml"), 'map: "@.>"\nmodule: well.mjs\ndata: { gold: 0 }\nplayers: [{}]\n');

it("explore --fail exits with 1 on a confirmed finding, which it tells in words and in its report", async () => {
  const { code, stdout, stderr } = await wardlight("explore well.yaml --steps 300 --fail --report well.html", { cwd });
  expect(stdout).toMatch(/An endless gain of data.gold\n +1\. wish\n +Move 1, made 30 more times/);
  expect(stderr).toContain("wardlight: 1 flaw is confirmed.");
  expect(code).toBe(1);
  const page = readFileSync(join(cwd, "well.html"), "utf8");
  expect(page).toMatch(/<li>wish<\/li>.*?data-watch/s);
  expect(page).toContain("wardlight explore well.yaml --steps 300 --seed 1");
});

it("explore exits with 0 without --fail, and gives a row of CSV for each finding", async () => {
  const { code, stdout } = await wardlight("explore well.yaml --steps 300 --csv", { cwd });
  expect(stdout).toMatch(/^kind,subject,certainty,message,moves\nendlessGain,data.gold,confirmed,".*",wish\n$/);
  expect(code).toBe(0);
});

it("explore --fail does not pass when it is interrupted, though it has found nothing", async () => {
  const { child, output, ended } = start("explore well.yaml --steps 100000000 --ignore data.gold --fail --json", {
    cwd,
  });
  await vi.waitFor(() => expect(output.stderr).toContain("rich"), 60_000);
  child.kill("SIGINT");
  const { code, stdout } = await ended;
  expect(JSON.parse(stdout)).toMatchObject({ question: "explore", interrupted: true, findings: [] });
  expect(code).toBe(130);
});
