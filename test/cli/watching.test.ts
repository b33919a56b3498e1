import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { formatValue } from "../../src/sim/words/format.js";
import { folderWith } from "../sim/lab.js";
import { wardlight } from "./command.js";

/** Every knob and the seed show in the metric, so no other run has its value. */
const FILES = {
  "lab.mjs":
    "export const metrics = { mark: ({ seed, state: { config: { hunt } } }) => hunt.warningMs + hunt.graceMs + seed.length + Number(seed.at(-1)) / 10 };",
  "a hall.yaml": "map: '#@.>#'\nmodule: lab.mjs\nplayers: [{ bot: sneaker }]\n",
};

it
  .skipIf(process.platform === "win32")
  .each([
    "simulate --set hunt.graceMs=20",
    "compare --variant hunt.warningMs=10 --set hunt.graceMs=20,hunt.warningMs=40",
    "sweep --knob hunt.warningMs=10,30",
    "tune --knob hunt.warningMs=10..30:10 --target 50 --set hunt.graceMs=20",
    "search --over hunt.warningMs=10,30 --set config.hunt.warningMs=50",
  ])("the command under a run of %s plays that very run", async (words) => {
  const cwd = folderWith(FILES);
  const asked = [...`${words} --metric mark --runs 3 --workers 0 --report r.html`.split(" "), "a hall.yaml"];
  expect(await wardlight(asked, { cwd })).toMatchObject({ code: 0 });
  const page = readFileSync(join(cwd, "r.html"), "utf8").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const [, shown, command] = [...page.matchAll(/mark: ([^<]*)<code class="command">([^<]*)</g)].at(-1);

  const npx = `npx() { shift; "${process.execPath}" "${resolve("dist/cli.js")}" "$@"; }`;
  const printed = execFileSync("sh", ["-c", `${npx}; ${command} --json`], { cwd, encoding: "utf8", stdio: "pipe" });
  expect(formatValue("mark", { isRate: false }, JSON.parse(printed).metrics.mark)).toBe(shown);
});
