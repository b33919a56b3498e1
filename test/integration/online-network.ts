import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import { parseMap } from "wardlight";
import { abbey } from "../../examples/online/server/rules.js";
import { serve } from "../../examples/online/server/serve.js";

/** Each way. */
export const DELAY_MS = 100;

export const SEED = "only the server knows";

/** The timeout only catches a hang. */
export const until = <Found>(find: () => Found | Promise<Found>) =>
  vi.waitUntil(find, { timeout: 120_000, interval: 20 });

/** A game by the example's rules on a drawn map, with no monster but those of `actions`. */
export function arena(drawing: string, actions = [], config = {}) {
  const empty = abbey.createGame({
    seed: SEED,
    map: parseMap(drawing),
    players: [],
    config,
    data: { relics: ["bell"] },
  });
  const { state, refusal } = abbey.run(empty, actions);
  if (refusal) throw new Error(refusal.message);
  return state;
}

/** Passes each connection on to `url`, late. */
async function startProxy(url: string) {
  const sockets = new Set<Socket>();
  const forward = (from: Socket, to: Socket) => {
    sockets.add(from.setNoDelay());
    from.on("data", (chunk) => setTimeout(() => to.write(chunk), DELAY_MS));
    from.on("error", () => from.destroy());
    from.on("close", () => {
      sockets.delete(from);
      setTimeout(() => to.end(), DELAY_MS);
    });
  };
  const server = createServer((near) => {
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    forward(near, far);
    forward(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    close: () => server.close() && cut(),
  };
}

/** Runs the example's server for a file's tests. Each test sets the `game` that its room starts with. */
export function abbeyOnLoopback(makePage = async () => (_request, response) => response.writeHead(404).end()) {
  const site = { game: undefined, url: "", slowUrl: "", cutSlowConnections: () => {} };
  let server: Awaited<ReturnType<typeof serve>>;
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  beforeAll(async () => {
    server = await serve({ port: 0, page: await makePage(), newGame: () => site.game });
    proxy = await startProxy(server.url);
    Object.assign(site, { url: server.url, slowUrl: proxy.url, cutSlowConnections: proxy.cut });
  });
  afterEach(() => Promise.all(matchMaker.disconnectAll()));
  afterAll(async () => {
    proxy?.close();
    await server?.close();
  });
  return site;
}

/** Walks as the page does, a frame's worth at a time, and waits for the server's last answer. */
export async function walk({ replica }, heading: { x: number; y: number }, tiles: number, tilesPerSecond: number) {
  for (let left = tiles, lastMs = performance.now(); left > 0; ) {
    await pause(16);
    const frameMs = Math.min(performance.now() - lastMs, 250);
    lastMs = performance.now();
    const length = Math.min(left, (tilesPerSecond * frameMs) / 1000);
    replica.act({ type: "walkPlayer", by: { x: heading.x * length, y: heading.y * length } });
    left -= length;
  }
  await until(() => replica.unanswered === 0);
}
