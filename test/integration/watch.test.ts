import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { loadScenario } from "../../src/sim/index.js";
import { preparedOf } from "../../src/sim/loading/parse.js";
import { renderDocument } from "../../src/sim/pages/document.js";
import { html } from "../../src/sim/pages/html.js";
import { WATCH_STYLE } from "../../src/sim/watch/style.js";
import { embedded, recordingOfRun, WATCH_SCRIPT } from "../../src/sim/watch/watch.js";
import { wardlight } from "../cli/command.js";
import { folderWith } from "../sim/lab.js";
import { findChromium } from "./playground-page.js";
import { printed } from "./report-page.js";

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

/** Two players stand at the ends of a hall that is too long for a screen, and their torches burn out together. */
const HALL = JSON.stringify({
  map: [`..@${".".repeat(194)}@..`, ...Array(29).fill(".".repeat(200))],
  players: Array(2).fill({ bot: "camper", inventory: [{ type: "torch", lit: true, fuel: 1 }] }),
  end: { afterMs: 2000 },
});
/** Four players stand on one tile. */
const HUDDLE = JSON.stringify({
  map: ["...........", ".....@.....", "..........."],
  players: Array(4).fill({ bot: "camper" }),
  end: { afterMs: 1000 },
});
const VIGIL = resolve("examples/scenarios/vigil.yaml");

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium() });
});
afterAll(() => browser?.close());

/** Runs the commands, and opens the page that the last one writes. It may neither complain nor use the network. */
async function watch(commands, viewport = { width: 1280, height: 800 }) {
  const cwd = folderWith({ "cellar.json": CELLAR, "hall.json": HALL, "huddle.json": HUDDLE });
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
  page.locator("canvas.floor").evaluate(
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
  const { page } = await watch([`run ${VIGIL}`], { width: 340, height: 700 });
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
  const picture = () => page.locator("canvas.floor").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const first = await picture();
  await page
    .locator(".log button", { hasText: /floor at depth/ })
    .first()
    .click();
  expect(await picture()).not.toBe(first);
  expect(await page.innerText(".player > .key")).toMatch(/guard.*lurker.*key.*stairs/s);
  expect(await page.innerText(".facts")).toMatch(/floor 2/);
  await page.getByLabel("Seen by").selectOption({ index: 1 });
  await page.getByRole("slider").press("End");
  expect(await page.innerText("output")).toMatch(/^(\S+) \/ \1$/);
});

/** The middle of the pixels that have exactly this colour, as shares of the floor's width and height, or else null. */
const placeOf = (page, color: number[], selector = "canvas.floor") =>
  page.locator(selector).evaluate((canvas: HTMLCanvasElement, color) => {
    const { width, height } = canvas;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, width, height);
    const found = [...Array(width * height).keys()].filter((at) =>
      color.every((value, channel) => data[4 * at + channel] === value),
    );
    const mean = (of) => found.reduce((sum, at) => sum + of(at), 0) / found.length;
    return found.length === 0 ? null : { x: mean((at) => at % width) / width, y: mean((at) => at / width) / height };
  }, color);
const RING = [255, 93, 240];
const OVERVIEW_FRAME = [255, 180, 84];

it("a click marks that very event and its place, however far off on a large map", async () => {
  const { page } = await watch(["run hall.json"]);
  expect(await placeOf(page, RING)).toBeNull();
  for (const [id, isRight] of [
    ["player-2", true],
    ["player-1", false],
  ] as const) {
    await page.locator(".log button", { hasText: `the torch of ${id}` }).click();
    expect(await page.innerText(".log [aria-current]")).toContain(`the torch of ${id}`);
    expect((await placeOf(page, RING)).x > 0.5).toBe(isRight);
  }
});

it("a large map can be dragged, zoomed, and crossed by its overview", async () => {
  const { page } = await watch(["run hall.json"]);
  const middle = async () => (await placeOf(page, OVERVIEW_FRAME, ".overview")).x;
  await page.locator(".overview").click();
  expect(await middle()).toBeCloseTo(0.5, 1);
  const drag = { sourcePosition: { x: 600, y: 50 }, targetPosition: { x: 160, y: 50 } };
  await page.dragAndDrop("canvas.floor", "canvas.floor", drag);
  expect(await middle()).toBeCloseTo(0.6, 1);
  expect(await placeOf(page, [255, 255, 255])).toBeNull();
  await page.getByLabel("Follow").selectOption("Follow player-1");
  const near = await middle();
  expect([near < 0.2, await placeOf(page, [255, 255, 255])]).toEqual([true, expect.anything()]);
  await page.getByLabel("Zoom out").click();
  expect(await middle()).toBeGreaterThan(near);
});

it("players on one tile do not hide each other", async () => {
  const { page } = await watch(["run huddle.json"]);
  for (const color of [
    [255, 255, 255],
    [143, 211, 255],
    [245, 184, 221],
    [240, 233, 138],
  ])
    expect(await placeOf(page, color)).not.toBeNull();
});

it("says how the run ends and how far the goal has come, and explains the timeline's colours", async () => {
  const { page } = await watch([`run ${VIGIL} --set end.afterMs=30000`]);
  expect(await page.innerText(".ending")).toMatch(/^Lost at 0:\d\d\.\d .*Not done: observe an entity/);
  await page.getByRole("slider").press("End");
  expect(await page.innerText(".goal")).toMatch(/for 2:00 \(0:[12]\d\.\d so far\)/);
  const sorts = (selector) =>
    page.locator(selector).evaluateAll((marks) => [...new Set(marks.map((mark) => mark.className))]);
  expect(await sorts(".screen .key i")).toEqual(await sorts(".track i"));
  expect(await sorts(".track i")).toContain("harm");
});

/** The least contrast of any event's text with the panel, as WCAG defines it. */
const leastContrast = (page) =>
  page.locator(".log").evaluate((log: HTMLElement) => {
    const luminance = (color) => {
      const [red, green, blue] = color.match(/[\d.]+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const ground = luminance(getComputedStyle(log).backgroundColor);
    const contrasts = [...log.querySelectorAll("span")].map((text) => {
      const ratio = luminance(getComputedStyle(text).color) / ground;
      return Math.max(ratio, 1 / ratio) * Number(getComputedStyle(text.closest("li")).opacity);
    });
    return Math.min(...contrasts);
  });

it("every event can be read, on the screen and on paper", async () => {
  const { page } = await watch([`run ${VIGIL}`]);
  expect(await leastContrast(page)).toBeGreaterThan(4.5);
  const events = await page.locator(".log li").count();
  const { text } = await printed(page);
  expect(text.match(/^\f?\d:\d\d\.\d (?!\/|so far)/gm)).toHaveLength(events);
  await page.emulateMedia({ media: "print" });
  expect(await leastContrast(page)).toBeGreaterThan(4.5);
});

it("a finding's run opens under its sentence, paused just before its moment", async () => {
  const recording = recordingOfRun(preparedOf(await loadScenario(VIGIL)), 1, 5000, "Salt", {
    caption: NAME,
    subject: "salt",
  });
  const main = html`<button data-watch="run">Watch</button>`;
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.setContent(
    renderDocument({
      title: "Report",
      styles: [WATCH_STYLE],
      main,
      data: [embedded("run", recording)],
      scripts: [WATCH_SCRIPT],
    }),
  );
  await page.getByRole("button", { name: "Watch" }).click();
  expect([await page.innerText("dialog .caption"), await page.innerText(".play")]).toEqual([NAME, "Play"]);
  const framesToGo = recording.moment.frame - Number(await page.getByRole("slider").inputValue());
  expect([framesToGo > 0, framesToGo <= 10, await page.locator(".track .moment").count()]).toEqual([true, true, 1]);
  await page.getByRole("button", { name: /^The moment/ }).click();
  expect(await page.innerText(".log [aria-current]")).toContain("the salt at");
  expect(await placeOf(page, RING)).not.toBeNull();
  expect((await printed(page)).text).toMatch(/^Salt\n.*The moment at.*0:00\.0.*Won\. Ada leaves/s);
});
