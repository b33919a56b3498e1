import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findChromium } from "./playground-page.js";
import { FILES, MARKUP, QUESTIONS } from "./report-cases.js";
import { flawsOf, legendColors, printed, tileColors } from "./report-page.js";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 340, height: 700 };

const project = mkdtempSync(join(tmpdir(), "wardlight-report-"));
// npm puts this repository's own programs on the PATH of its scripts, where a user's shell has none.
const PATH = process.env.PATH.split(":")
  .filter((folder) => !folder.includes("node_modules"))
  .join(":");
const exec = (program, words, options = {}) =>
  execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: "pipe", ...options });
const wardlight = (words) => spawnSync("node_modules/.bin/wardlight", words, { cwd: project, encoding: "utf8" });
const paste = (line) => exec("sh", ["-c", line], { env: { PATH, HOME: process.env.HOME, npm_config_yes: "false" } });

let browser: Browser;
beforeAll(async () => {
  const pack = ["pack", "--json", "--ignore-scripts", "--pack-destination", project];
  const [{ filename }] = JSON.parse(exec("npm", pack, { cwd: process.cwd() }));
  for (const [name, content] of Object.entries({ ...FILES, "package.json": '{ "private": true }' }))
    writeFileSync(join(project, name), content);
  exec("npm", ["install", "--prefer-offline", `./${filename}`]);
  browser = await chromium.launch({ executablePath: findChromium() });
});
afterAll(async () => {
  await browser?.close();
  rmSync(project, { recursive: true, force: true });
});

const answers = new Map();

/** Opens the report of a question, which is asked only once. The page may neither complain nor use the network. */
async function open([command, ...words], exitCode = 0) {
  const key = JSON.stringify([command, words]);
  if (!answers.has(key)) {
    const file = join(project, `${answers.size}.html`);
    answers.set(key, { file, ...wardlight([command, "--workers", "0", "--report", file, ...words]) });
  }
  const { file, status, stdout: output, stderr } = answers.get(key);
  expect(status, stderr).toBe(exitCode);
  const page = await browser.newPage({ viewport: DESKTOP });
  onTestFinished(() => page.close());
  const [complaints, requests] = [[], []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  expect([complaints, requests]).toEqual([[], [page.url()]]);
  return { page, output };
}

const pageOf = async (name) => (await open(QUESTIONS[name])).page;
const figure = (page, caption) => page.locator("figure", { has: page.getByText(caption, { exact: true }) }).first();
const ticksOf = (chart, axis) => chart.locator(`[aria-label="${axis}-axis tick label"] text`).allTextContents();
const distance = (a, b) => Math.hypot(...a.map((channel, index) => channel - b[index]));

it.each(Object.keys(QUESTIONS))("with %s, no label overlaps or is cut on a desktop, a phone or A4", async (name) => {
  const page = await pageOf(name);
  expect(await flawsOf(page)).toEqual([]);
  await page.setViewportSize(PHONE);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  expect(await flawsOf(page)).toEqual([]);

  const { text } = await printed(page);
  const figures = await page.locator("td:not(.long)").allTextContents();
  expect(figures.filter((cell) => !text.replace(/\s/g, "").includes(cell.replace(/\s/g, "")))).toEqual([]);
  await page.setViewportSize(DESKTOP);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await flawsOf(page)).toEqual([]);
});

describe("on a screen", () => {
  it("users' names are text, whole, and in their order", async () => {
    const changed = await pageOf("a changed scenario");
    expect(await changed.textContent("h1")).toBe(MARKUP);
    const page = await pageOf("awkward names");
    const names = await figure(page, "survived").locator(".names > div").allInnerTexts();
    expect(names).toEqual([
      "10",
      "2",
      "5",
      "baseline (variant)",
      expect.stringMatching(/^one a variant .* twin$/),
      expect.stringMatching(/^two a variant .* twin$/),
      "<img>\\u202e",
    ]);
    expect((await page.locator("img").count()) + (await changed.locator("img").count())).toBe(0);
  });

  it("a ranking has a bar for each knob that acts, the greatest first", async () => {
    const page = await pageOf("a ranking");
    const names = await page.locator(".names > div").allInnerTexts();
    const widths = await page
      .locator('[aria-description="bars"] line')
      .evaluateAll((bars) => bars.map((bar) => bar.getBBox().width));
    expect([names.length > 3, widths.length, widths[0] > 20]).toEqual([true, names.length, true]);
    expect(widths).toEqual(widths.toSorted((a, b) => b - a));
    expect(await page.textContent("details")).toMatch(/changed no event.*hunt\.speakingMeters/);
  });

  it("a leaderboard has the best first, and its values as text", async () => {
    const page = await pageOf("a leaderboard");
    expect(await page.locator(".podium li").first().innerText()).toMatch(/flee=hide[\s\S]*%/);
    expect(await page.innerText(".podium")).toContain("<img/src=x>");
    expect(await page.locator("img").count()).toBe(0);
  });

  it("a finding opens its run, and Escape closes it", async () => {
    const page = await pageOf("an audit");
    await page.locator(".finding.found").getByRole("button", { name: "Watch the run" }).click();
    expect(await page.innerText("dialog h2")).toMatch(/^Is there a safe spot\? \(seed 1:fresh:\d+\)$/);
    await page.getByRole("slider").press("End");
    expect(await page.innerText("dialog [aria-current]")).toContain("leaves");
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  });

  it("Back closes an open run and keeps the report, and a run that was closed leaves no step behind", async () => {
    const page = await pageOf("an audit");
    const watch = () => page.getByRole("button", { name: "Watch the run" }).first().click();
    const closed = () => page.waitForFunction(() => !document.querySelector("dialog") && history.state === null);
    await watch();
    await page.goBack();
    await closed();
    expect(await page.locator(".verdict").count()).toBeGreaterThan(0);
    await watch();
    await page.keyboard.press("Escape");
    await closed();
    await page.goBack();
    expect(page.url()).toBe("about:blank");
  });

  it("the changes stand above the description", async () => {
    const header = await (await pageOf("a changed scenario")).innerText("header");
    expect(header).toMatch(/Changed: entities\.0\.kind=mare\s+Without the changes: An investigator/);
  });

  it("every text value and every uneven number has its label", async () => {
    const kinds = (await pageOf("six text values")).locator(".names").first().locator("> div");
    expect(await kinds.allInnerTexts()).toEqual(["demon", "spirit", "wraith", "mare", "shade", "revenant"]);
    const dust = figure(await pageOf("uneven numbers"), "dust");
    expect(await ticksOf(dust, "x")).toEqual(["0", "1,000", "2,000", "60,000"]);
    expect(await ticksOf(dust, "y")).toContain("1e-6");
  });

  it("each interval of two text knobs has a line of its own", async () => {
    const bars = (await pageOf("two text knobs")).locator(".intervals").first().locator('[stroke-width="3"] line');
    expect(new Set(await bars.evaluateAll((lines) => lines.map((line) => line.getAttribute("y1")))).size).toBe(6);
  });

  it.each(["one run of each variant", "one run at each point"])("%s looks uncertain", async (name) => {
    const page = await pageOf(name);
    const chart = figure(page, "chargesSpent");
    const fills = await chart
      .locator('[aria-label="dot"] path')
      .evaluateAll((marks) => marks.map((mark) => getComputedStyle(mark).fill));
    const panel = await page.evaluate(() => getComputedStyle(document.querySelector("section")).backgroundColor);
    expect(new Set(fills)).toEqual(new Set([panel]));
    expect(await chart.locator("[stroke-dasharray] line").count()).toBe(fills.length);
    expect(await page.textContent("main")).toContain("A hollow mark");
  });

  it("the map marks where players start, and shows a hiding spot under its deaths", async () => {
    const page = await pageOf("several players");
    const tiles = await tileColors(page, 9, 5);
    const where = (isIt) => tiles.flatMap((row, y) => row.flatMap((colors, x) => (colors.some(isIt) ? [[x, y]] : [])));
    expect(where((color) => color === "255,255,255")).toEqual([
      [5, 1],
      [3, 2],
      [2, 3],
    ]);
    expect(where((color) => color === "79,209,165")).toEqual([[5, 1]]);
    const [red, green] = tiles[1][5][tiles[1][5].length >> 1].split(",");
    expect(red / green).toBeGreaterThan(2);
    expect(await page.locator("figure:has(.plan) .entry").allInnerTexts()).toEqual(
      expect.arrayContaining(["window", "closed door", "locked door", "hiding spot", "deaths", "start", "exit"]),
    );
  });

  it("a wide maze has every wall and corridor", async () => {
    const tiles = await tileColors(await pageOf("a wide maze"), 301, 41);
    const drawn = tiles.map((row) => row.map((colors) => (colors[colors.length >> 1] === "10,9,14" ? "#" : ".")));
    // The ends have the marks of the start and the exit.
    const middle = (row) => [...row].slice(10, -10).join("");
    expect(drawn.map(middle)).toEqual(JSON.parse(FILES["maze.json"]).map.map(middle));
  });
});

describe("on paper", () => {
  it("the legend of ten series keeps its ten colours", async () => {
    const page = await pageOf("ten series");
    const onScreen = await legendColors(page);
    const { words, colorAt } = await printed(page);
    const [title, chartTop] = ["players.0.hp", "100%"].map(
      (wanted) => words.find(({ text }) => text === wanted).middle,
    );
    const entries = words.filter(({ text, middle }) => /^\d+$/.test(text) && middle > title - 8 && middle < chartTop);
    expect(entries.map(({ text }) => Number(text)).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    const onPaper = entries.map(({ left, middle }) => colorAt(left - 39, middle));
    for (const [colors, ground] of [
      [onScreen, [27, 26, 36]],
      [onPaper, [255, 255, 255]],
    ]) {
      const gaps = colors.flatMap((color, index) => [ground, ...colors.slice(0, index)].map((b) => distance(color, b)));
      expect(gaps).toHaveLength(55);
      expect(Math.min(...gaps)).toBeGreaterThan(40);
    }
  });

  it("a chart of many rows comes in blocks that fit a sheet, so that names stay beside their bars", async () => {
    const page = await pageOf("forty variants");
    const heights = await page.locator(".intervals").evaluateAll((blocks) => blocks.map((block) => block.offsetHeight));
    expect(Math.max(...heights)).toBeLessThan(500);
    expect(await page.locator("figure:has(.names)").first().locator(".names > div").count()).toBe(40);
  });

  it("a ranking's folded list is printed, and stays folded on the screen", async () => {
    const page = await pageOf("a ranking");
    expect((await printed(page)).text).toContain("hunt.speakingMeters");
    expect(await page.locator("details[open]").count()).toBe(0);
  });

  it("the target's line is dark", async () => {
    const { words, colorAt } = await printed(await pageOf("a search"));
    const { right, middle } = words.find(({ text }) => text === "60%");
    const isInked = (x) => [-3, -2, -1, 0, 1, 2, 3].some((dy) => Math.max(...colorAt(x, middle + dy)) < 100);
    expect(Array.from({ length: 1000 }, (_, x) => right + 20 + x).filter(isInked).length).toBeGreaterThan(400);
  });
});

describe("pasted into a plain shell", () => {
  /** What a click on the command selects. */
  async function copied(page) {
    await page.click("pre");
    return page.evaluate(() => getSelection().toString());
  }

  it.each([
    ...["a changed scenario", "awkward names", "uneven numbers", "a search", "a ranking", "an audit"].map((name) => [
      name,
      QUESTIONS[name],
    ]),
    ["a target error", ["simulate", "scales.json", "--target-error", "50%"]],
    ["an awkward seed", ["simulate", "haunting.yaml", "--runs", "5", "--seed", 'it\'s\t"$HOME"\u00a0\n']],
    ["a file after --", ["simulate", "--runs", "5", "--", "-my duel.json"]],
  ])("the command of a report with %s gives the same figures, and writes no report", async (_, words) => {
    writeFileSync(join(project, "-my duel.json"), FILES["scales.json"]);
    const { page, output } = await open(words);
    const command = await copied(page);
    expect(command).not.toContain("--report");
    expect(paste(command)).toBe(output);
  });

  it("the command of a report that an error cut short gives the runs that finished", async () => {
    const { page, output } = await open(["simulate", "faulty.json", "--runs", "40"], 1);
    expect(await page.innerText(".verdict")).toMatch(/^An error ended the question\..*seed 1:23.*NaN/s);
    expect(await flawsOf(page)).toEqual([]);
    expect(output).toContain("23 runs");
    expect(paste(await copied(page))).toBe(output.replace(" (interrupted)", ""));
  });

  it("init's hint writes a report", () => {
    const [, hint] = /^Next: (.*)$/m.exec(wardlight(["init", "--", "-Ada's crypt.yaml"]).stdout);
    expect(paste(hint)).toContain("My first scenario: 500 runs");
    expect(readFileSync(join(project, "report.html"), "utf8")).toContain("<h1>My first scenario</h1>");
  });
});
