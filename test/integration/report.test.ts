import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { wardlight } from "../cli/command.js";
import { folderWith, HAUNTING } from "../sim/lab.js";
import { findChromium } from "./playground-page.js";

const NAME = "<img src=x>";

it.each([
  ["simulate --runs 1", 1],
  ["compare --runs 20 --variant depth=3 --variant players.0.bot=unprotected", 3],
  ["sweep --runs 10 --knob protection.crucifix.charges=1..3 --knob entities.0.kind=demon,spirit", 2],
  ["sweep --runs 10 --knob entities.0.kind=demon,spirit", 0],
  ["tune --runs 10 --knob protection.crucifix.charges=1..3 --target 50%", 1],
])("the report of %s draws every chart offline, with %i band(s) in the first", async (question, bands) => {
  const report = join(folderWith(), "report.html");
  expect((await wardlight([...question.split(" "), HAUNTING, "--set", `name=${NAME}`, "--report", report])).code).toBe(
    0,
  );
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [complaints, requests] = [[], []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(report).href);

  expect([complaints, requests]).toEqual([[], [page.url()]]);
  expect(await page.textContent("h1")).toBe(NAME);
  expect(await page.locator("[data-chart]:not(:has(svg, canvas))").count()).toBe(0);
  expect(await page.locator("[data-chart]").first().locator('[aria-label="area"] path').count()).toBe(bands);
  expect(await page.locator("h2").allTextContents()).toEqual(
    expect.arrayContaining(
      [/^Survival/, /^Light and deaths/, /^Distributions/, /^Reproduce/].map((title) => expect.stringMatching(title)),
    ),
  );
});
