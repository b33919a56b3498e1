import { accessSync, constants } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "playwright-core";
import { aimCamera, arrowTo, pointOf } from "../../examples/playground/draw/camera.js";
import { type GameState, loadGame, type Position } from "../../src/index.js";
import { FRAME_MS } from "../playground/newcomer.js";

/** Chromium silently drops a page's eleventh download in one second. */
const MS_BETWEEN_SAVES = 125;

export function findChromium(): string {
  return findProgram("chromium", "chromium-browser");
}

/** The first of these programs that is on the PATH. The first name is that of Debian's package. */
export function findProgram(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  for (const path of folders.flatMap((folder) => names.map((name) => join(folder, name)))) {
    try {
      accessSync(path, constants.X_OK);
      return path;
    } catch {}
  }
  throw new Error(`No ${names[0]} on PATH. Install it, for example with: apt-get install ${names[0]}`);
}

/**
 * The playground as a visitor uses it. The page's clock moves only when told, so a slow machine plays the same game,
 * and the test learns the state as a visitor could: from the Save button.
 */
export function visitor(page: Page) {
  const wait = (ms: number) => page.clock.runFor(ms);
  const frames = () => wait(48);

  /** As `wait`, in fewer frames. */
  async function skip(ms: number) {
    for (let spentMs = 0; spentMs < ms; spentMs += FRAME_MS) await page.clock.fastForward(FRAME_MS);
  }

  async function press(key: string) {
    await page.keyboard.press(key);
    await frames();
  }

  async function click(name: string | RegExp) {
    await page.getByRole("button", { name, exact: true }).click();
    await frames();
  }

  async function save(): Promise<string> {
    await pause(MS_BETWEEN_SAVES);
    // A real click would take the focus, and scroll a phone's page.
    const [download] = await Promise.all([page.waitForEvent("download"), page.dispatchEvent("#save", "click")]);
    return readFile(await download.path(), "utf8");
  }

  async function state(): Promise<GameState> {
    return loadGame(JSON.parse(await save()).game);
  }

  /** Returns the message that the page shows for the file. */
  async function load(name: string, text: string): Promise<string> {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#load")]);
    await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
    await page.locator("#notice", { hasText: name }).waitFor();
    await frames();
    return page.innerText("#notice");
  }

  /** Where tiles are on the canvas. For one that is off it, that is where its arrow would be. */
  async function pointsOf({ map, players }: GameState, tiles: readonly Position[]) {
    const [width, height] = await page
      .locator("#canvas")
      .evaluate((canvas) => [canvas.clientWidth, canvas.clientHeight]);
    const camera = aimCamera(map, width, height, players[0].position);
    return tiles.map((tile) => arrowTo(camera, width, height, tile) ?? pointOf(camera, tile));
  }

  async function clickTile(game: GameState, tile: Position) {
    await page.click("#canvas", { position: (await pointsOf(game, [tile]))[0] });
    await frames();
  }

  async function colorAt(game: GameState, tile: Position) {
    const [red, green, blue] = await page
      .locator("#canvas")
      .evaluate(
        (canvas: HTMLCanvasElement, { x, y }) => [...(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])],
        (await pointsOf(game, [tile]))[0],
      );
    return { red, green, blue };
  }

  async function waitForLog(text: RegExp) {
    for (let seconds = 0; seconds < 60; seconds++) {
      if (text.test(await page.innerText("#log"))) return;
      await skip(1000);
    }
    throw new Error(`The log never said ${text}. It says:\n${await page.innerText("#log")}`);
  }

  function isOnScreen(selector: string) {
    return page.locator(selector).evaluate((element) => {
      const { top, bottom, height } = element.getBoundingClientRect();
      return height > 0 && top >= 0 && bottom <= innerHeight;
    });
  }

  const query = () => new URL(page.url()).search;

  return {
    page,
    wait,
    skip,
    frames,
    press,
    click,
    save,
    state,
    load,
    pointsOf,
    clickTile,
    colorAt,
    waitForLog,
    isOnScreen,
    query,
  };
}
