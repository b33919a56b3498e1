import { accessSync, constants } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import type { Page } from "playwright-core";
import { type GameState, loadGame, type Position } from "../../src/index.js";

export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  for (const path of folders.flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])) {
    try {
      accessSync(path, constants.X_OK);
      return path;
    } catch {}
  }
  throw new Error("No chromium on PATH. Install it, for example with: apt-get install chromium");
}

/**
 * The playground as a visitor uses it. The page's clock moves only in `wait`, so a slow machine plays the same game,
 * and the test learns the state as a visitor could: from the Save button.
 */
export function visitor(page: Page) {
  const wait = (ms: number) => page.clock.runFor(ms);
  const frames = () => wait(48);

  async function press(key: string) {
    await page.keyboard.press(key);
    await frames();
  }

  async function click(name: string | RegExp) {
    await page.getByRole("button", { name, exact: true }).click();
    await frames();
  }

  async function save(): Promise<string> {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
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

  /** Where a tile is on the canvas, in a window that fits the whole map. */
  async function pointOf({ map }: GameState, { x, y }: Position) {
    const box = await page.locator("#canvas").boundingBox();
    if (!box || !map) throw new Error("There is no map on the page.");
    const size = Math.min(box.width / map.width, box.height / map.height);
    return {
      x: box.width / 2 + (x + 0.5 - map.width / 2) * size,
      y: box.height / 2 + (y + 0.5 - map.height / 2) * size,
    };
  }

  async function clickTile(game: GameState, tile: Position) {
    await page.click("#canvas", { position: await pointOf(game, tile) });
    await frames();
  }

  async function colorAt(game: GameState, tile: Position) {
    const [red, green, blue] = await page
      .locator("#canvas")
      .evaluate(
        (canvas: HTMLCanvasElement, { x, y }) => [...(canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])],
        await pointOf(game, tile),
      );
    return { red, green, blue };
  }

  async function waitForLog(text: RegExp) {
    for (let seconds = 0; seconds < 60; seconds++) {
      if (text.test(await page.innerText("#log"))) return;
      await wait(1000);
    }
    throw new Error(`The log never said ${text}. It says:\n${await page.innerText("#log")}`);
  }

  return { page, wait, frames, press, click, save, state, load, clickTile, colorAt, waitForLog };
}
