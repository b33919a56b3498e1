import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, launch, type Page } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { wardlight } from "../cli/command.js";
import { folderWith, HAUNTING } from "../sim/lab.js";
import { findProgram } from "./playground-page.js";
import { servePlayground } from "./playground-site.js";

/** Beyond what Puppeteer and Firefox's own automation settings switch off. */
const NO_BACKGROUND_CONNECTIONS = {
  // Firefox takes this address to mean that it has no settings server.
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // For whatever a later version adds. The pages here are files, or have a numeric address.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
};

let browser: Browser;

beforeAll(async () => {
  browser = await launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    extraPrefsFirefox: NO_BACKGROUND_CONNECTIONS,
    // Without it, a released Firefox ignores the choice of a settings server.
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    defaultViewport: { width: 1200, height: 780 },
    timeout: 0,
  });
});

afterAll(() => browser?.close());

async function open(address: string) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const errors = [];
  page.setDefaultTimeout(0);
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(address);
  return { page, errors };
}

function waitForText(page: Page, selector: string, text: string) {
  return page.waitForFunction((at, part) => document.querySelector(at).textContent.includes(part), {}, selector, text);
}

test("the playground draws both scenes, and answers keys, clicks and knobs", async () => {
  const site = await servePlayground();
  onTestFinished(site.close);
  const { page, errors } = await open(site.address);
  const countColors = () =>
    page.$eval("#canvas", (canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });

  await waitForText(page, "#hint", "pebble");
  await page.keyboard.press("f");
  await waitForText(page, "#log", "The goblin lights its torch.");
  expect(await countColors()).toBeGreaterThan(1000);

  await page.click("#scenes button:nth-child(2)");
  await waitForText(page, "#slots", "3 of 3");
  await page.click("#sliders input");
  await waitForText(page, "#log", "protection.crucifix.radiusMeters is set to");
  await page.click("#enter");
  await page.keyboard.press("1");
  await waitForText(page, "#log", "You set down a crucifix.");
  expect(await countColors()).toBeGreaterThan(1000);
  expect(errors).toEqual([]);
});

test("a report draws its charts, and holds the figures that the command printed", async () => {
  const report = join(folderWith(), "report.html");
  const { code, stdout } = await wardlight(["simulate", HAUNTING, "--runs", "20", "--report", report]);
  expect(code).toBe(0);
  const { page, errors } = await open(pathToFileURL(report).href);

  const widths = await page.$$eval("[data-chart]", (charts) =>
    charts.map((chart) => chart.querySelector("svg, canvas")?.getBoundingClientRect().width ?? 0),
  );
  expect(widths.length).toBeGreaterThan(0);
  expect(widths).not.toContain(0);
  const survived = /survived.*?([\d.]+%)/.exec(stdout)[1];
  expect(await page.$(`::-p-text("${survived}")`)).not.toBeNull();
  expect(errors).toEqual([]);
});
