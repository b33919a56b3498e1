import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { it, onTestFinished } from "vitest";
import { expectSameResultsOn } from "../golden/engine.js";
import { findChromium } from "./playground-page.js";

it("gives the same hashes in Chromium as on Node", async () => {
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await expectSameResultsOn((script) => page.evaluate(script), 100);
});

it.each([
  ["JavaScriptCore", "jsc"],
  ["SpiderMonkey", "gjs"],
])("gives the same hashes on %s as on Node", async (_engine, program) => {
  const folder = mkdtempSync(join(tmpdir(), "wardlight-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await expectSameResultsOn((script) => {
    const file = join(folder, "probe.js");
    writeFileSync(file, `print((0, eval)(${JSON.stringify(script)}));`);
    return execFileSync(program, [file], { encoding: "utf8" });
  }, 100);
});
