import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { findChromium, visitor } from "./playground-page.js";

export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
export const PHONE_SIDEWAYS = { ...PHONE, viewport: { width: 720, height: 360 } };

/** Builds the playground, and serves it from a folder of a site on this machine. */
export async function servePlayground() {
  const site = await mkdtemp(join(tmpdir(), "wardlight-playground-"));
  await build({ root: "examples/playground", logLevel: "error", build: { outDir: join(site, "any/folder") } });
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: site },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return {
    address: `${server.resolvedUrls?.local[0]}any/folder/`,
    async close() {
      await server.close();
      await rm(site, { recursive: true, force: true });
    },
  };
}

/** Returns the way for a file's tests to open the playground in Chromium. A page's error or fetch fails its test. */
export function playgroundInChromium() {
  let site: Awaited<ReturnType<typeof servePlayground>>;
  let browser: Browser;
  const complaints: string[] = [];

  beforeAll(async () => {
    site = await servePlayground();
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  return async function open(query: Record<string, string> = {}, options: BrowserContextOptions = {}) {
    const page = await (await browser.newContext({ viewport: { width: 1200, height: 780 }, ...options })).newPage();
    // It only catches a hang: no test judges speed.
    page.setDefaultTimeout(120_000);
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site.address) && !url.startsWith("blob:")) complaints.push(`fetched ${url}`);
    });
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.goto(`${site.address}?${new URLSearchParams(query)}`);
    const you = visitor(page);
    await you.frames();
    return you;
  };
}
