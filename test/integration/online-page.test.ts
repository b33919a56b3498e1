import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { terrainAt } from "wardlight";
import { Connection } from "../../examples/online/client/connection.js";
import { buildPage } from "../../examples/online/server/page.js";
import { abbeyOnLoopback, arena, until } from "./online-network.js";
import { findChromium, findProgram } from "./playground-page.js";

const site = abbeyOnLoopback(buildPage);
let browser: Browser;
const complaints: string[] = [];

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--use-angle=swiftshader"] });
});
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  expect(complaints.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

/** The window is small, since every pixel is drawn in software. */
async function open(url: string) {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  await page.goto(url);
  await page.waitForSelector("body[aria-busy=false]", { state: "attached" });
  return page;
}

/** A second player, whose view tells the test what the server holds. */
async function witness(url: string) {
  const connection = await Connection.open(url);
  onTestFinished(() => connection.leave());
  return connection;
}

test("with 100 ms of delay, salt stays where it was poured and a walk of 12 tiles has no correction", async () => {
  site.game = arena(`@${".".repeat(12)}#`);
  const page = await open(site.slowUrl);
  const { replica } = await witness(site.url);
  await page.keyboard.press("3");
  await page.keyboard.down("d");
  await until(() => replica.view.players[0].position.x >= 12);
  await page.keyboard.up("d");
  await page.getByRole("button", { name: "Crucifix" }).click();
  await page.waitForSelector("#crucifix.spent");
  await until(() => replica.view.placedItems.length === 2);
  expect(replica.view.placedItems).toMatchObject([
    { type: "salt", position: { x: 0, y: 0 } },
    { type: "crucifix", position: { x: expect.closeTo(12.2, 0) } },
  ]);
  expect(await page.textContent("#link")).toBe("online · corrections: 0");
});

test("a reload keeps the player and their map, and the last relic ends the game", async () => {
  const bell = { type: "addItem", item: { type: "other", id: "bell", name: "bell" }, to: { position: { x: 9, y: 0 } } };
  site.game = arena(`@${".".repeat(9)}`, [bell]);
  const page = await open(site.url);
  const { replica } = await witness(site.url);
  replica.act({ type: "douseTorch" });
  await page.keyboard.down("ArrowRight");
  await until(() => replica.view.players[0].position.x >= 9);
  await page.keyboard.up("ArrowRight");

  // The first reload has to keep the map for the second to store it.
  for (let count = 0; count < 2; count++) {
    await page.reload();
    await page.waitForSelector("body[aria-busy=false]", { state: "attached" });
  }
  const { memory } = JSON.parse(await page.evaluate(() => sessionStorage.getItem("ticket")));
  expect(terrainAt(memory, { x: 0, y: 0 })).toBe("floor");
  expect(replica.view.players.map(({ id }) => id)).toEqual(["Ada"]);

  await page.keyboard.press("e");
  await page.getByText("The abbey is at peace").waitFor();
});

test("npm run online serves the abbey, lit by a torch, and keeps its map and source to itself", async () => {
  const env = { ...process.env, PORT: "0" };
  const npm = spawn("npm", ["run", "--silent", "online"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void process.kill(-npm.pid));
  const [url] = String(await once(npm.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+/);

  const page = await open(url);
  await page.getByText("0 of 3 relics").waitFor();
  /** Of the floor beside the player. */
  const redness = async () => {
    const png = await page.screenshot({ clip: { x: 255, y: 160, width: 8, height: 8 } });
    return page.evaluate(async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0, 1, 1);
      return context.getImageData(0, 0, 1, 1).data[0];
    }, Array.from(png));
  };
  await until(async () => (await redness()) > 130);
  await page.keyboard.press("t");
  await until(async () => (await redness()) < 80);

  for (const path of ["map/abbey.tmx", "abbey.tmx", "server/rules.ts", "main.ts"]) {
    expect((await fetch(`${url}/${path}`)).status).toBe(404);
  }
  await page.close();
});

test("Tiled opens the map", () => {
  const folder = mkdtempSync(join(tmpdir(), "wardlight-abbey-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const picture = join(folder, "abbey.png");
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
  const { status } = spawnSync(findProgram("tmxrasterizer"), ["examples/online/map/abbey.tmx", picture], { env });
  expect(status).toBe(0);
  const png = readFileSync(picture);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([39 * 32, 30 * 32]);
});
