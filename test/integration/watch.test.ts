import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { wardlight } from "../cli/command.js";
import { folderWith } from "../sim/lab.js";
import { findChromium } from "./playground-page.js";

const NAME = '</script><img src=x onerror="alert(1)">';
/** A thief walks out of the dark, past a lamp. Behind the wall, where they never look, an orc stands in another light. */
const CELLAR = JSON.stringify({
  name: NAME,
  map: ["@.........>", "###########", "..........."],
  players: [{ id: NAME, bot: "thief" }],
  monsters: [{ kind: "orc", position: { x: 1, y: 2 }, patrol: [{ x: 1, y: 2 }], pocketConsumable: null }],
  lights: [
    { position: { x: 7, y: 0 }, radius: 2, intensity: 255 },
    { position: { x: 3, y: 2 }, radius: 3, intensity: 255 },
  ],
});

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium() });
});
afterAll(() => browser?.close());

/** Runs the commands, and opens the page that the last one writes. It may neither complain nor use the network. */
async function watch(commands, viewport = { width: 1280, height: 800 }) {
  const cwd = folderWith({ "cellar.json": CELLAR });
  for (const [index, words] of commands.entries()) {
    const { code, stderr } = await wardlight(index === commands.length - 1 ? `${words} --watch out.html` : words, {
      cwd,
    });
    expect(code, stderr).toBe(0);
  }
  const page = await browser.newPage({ viewport });
  const [complaints, requests] = [[], []];
  onTestFinished(async () => {
    expect([complaints, requests]).toEqual([[], [page.url()]]);
    await page.close();
  });
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, "out.html")).href);
  return { page, markup: readFileSync(join(cwd, "out.html"), "utf8") };
}

/** The red of the middle of a tile of the cellar, whose map is centred and has tiles of 44 pixels. */
const redAt = (page, x, y) =>
  page.locator(".screen > canvas").evaluate(
    (canvas: HTMLCanvasElement, [x, y]) => {
      // From a copy, since the browser complains of a canvas that is read often.
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(
        canvas,
        -Math.round(canvas.width / 2 + (x - 5) * 44),
        -Math.round(canvas.height / 2 + (y - 1) * 44),
      );
      return pen.getImageData(0, 0, 1, 1).data[0];
    },
    [x, y],
  );

it("shows the light, and from a player's side only what they saw", async () => {
  const { page } = await watch(["run cellar.json"]);
  const reds = async () => [await redAt(page, 3, 0), await redAt(page, 7, 0), await redAt(page, 3, 2)];
  const [dark, lamp, behind] = await reds();
  expect([dark < 80, lamp > 180, behind > 180]).toEqual([true, true, true]);
  await page.getByLabel("Seen by").selectOption({ index: 1 });
  expect(await reds()).toEqual([0, expect.toSatisfy((red) => red > 180), 0]);
});

it("plays to the end, goes to an event, and keeps names as text", async () => {
  const { page } = await watch(["run cellar.json"]);
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByText("Nobody is on the floor.").waitFor();
  expect(await page.innerText("output")).toMatch(/^(0:0\d\.\d) \/ \1$/);
  await page.locator(".log button").first().click();
  expect(await page.innerText("output")).toMatch(/^0:00\.0/);
  expect([await page.innerText("h1"), await page.innerText(".status .name")]).toEqual([NAME, NAME]);
  expect(await page.locator("img").count()).toBe(0);
});

it("fits a phone", async () => {
  const { page } = await watch([`run ${resolve("examples/scenarios/vigil.yaml")}`], { width: 340, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  expect(await page.locator(".timeline .track i").count()).toBeGreaterThan(1);
});

it("plays a ruleset's replay over its floors, with none of its code", async () => {
  const heist = resolve("examples/stealth");
  const { page, markup } = await watch([
    `run ${heist}/scenario.yaml --replay game.json`,
    `replay game.json --module ${heist}/lab.ts`,
  ]);
  expect(markup).not.toMatch(/sconce|lurker/);
  const picture = () => page.locator(".screen > canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const first = await picture();
  await page
    .locator(".log button", { hasText: /floor|depth/ })
    .first()
    .click();
  expect(await picture()).not.toBe(first);
  await page.getByLabel("Seen by").selectOption({ index: 1 });
  await page.getByRole("slider").press("End");
  expect(await page.innerText("output")).toMatch(/^(\S+) \/ \1$/);
});
