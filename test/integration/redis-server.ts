import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { expect, onTestFinished, vi } from "vitest";
import { start } from "../cli/command.js";
import { folderWith } from "../sim/lab.js";

export const PATIENTLY = { timeout: 120_000 };

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** A Redis server of this test's own, on a loopback port. It saves nothing unless it is told to. */
export async function startRedis({ port = 0, cwd = folderWith(), settings = [] } = {}) {
  port ||= await freePort();
  const words = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...settings];
  const server = spawn("redis-server", words, { cwd });
  onTestFinished(() => server.kill("SIGKILL"));
  await new Promise((ready, fail) => {
    server.on("error", fail).on("exit", fail);
    server.stdout.on("data", (text) => String(text).includes("Ready to accept") && ready());
  });
  async function restart() {
    server.kill("SIGKILL");
    await once(server, "exit");
    await startRedis({ port, cwd, settings });
  }
  return { server, port, url: `redis://127.0.0.1:${port}`, restart };
}

export function clientOf(url) {
  const client = new Redis(url).on("error", () => undefined);
  onTestFinished(() => client.disconnect());
  return client;
}

export async function startWorker(words, options) {
  const worker = start(`worker --workers 1 ${words}`, options);
  await vi.waitFor(() => expect(worker.output.stderr).toContain("Worker ready"), PATIENTLY);
  return worker;
}

/** All in the database but BullMQ's counter, settings and timers, which are few and small. */
export async function leftIn(client) {
  const keys = await client.keys("*");
  const events = await client.xrange("bull:wardlight:events", "-", "+");
  return [
    ...keys.filter((key) => !/^bull:wardlight:(id|meta|marker|events|stalled|stalled-check)$/.test(key)),
    ...events,
  ];
}
