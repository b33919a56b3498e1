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
