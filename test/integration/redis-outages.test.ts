import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { PATIENCE_MS } from "../../src/sim/batches/redis.js";
import { start, wardlight } from "../cli/command.js";
import { folderWith } from "../sim/lab.js";
import { clientOf, leftIn, PATIENTLY, startRedis, startWorker } from "./redis-server.js";

const QUESTION = "compare s.yaml --variant depth=6 --timeout-ms 600000 --json";

/** The run with the seed 1:25 says that it has begun, and then waits for as long as the file `gate` is there. */
const FILES = {
  gate: "",
  "s.yaml": "map: '#@....>#'\nplayers: [{ bot: fighter, hp: 3 }]\nmonsters: [{ kind: goblin }]\nmodule: own.mjs",
  "own.mjs": `import { existsSync, writeFileSync } from "node:fs";
    export const metrics = {
      turns({ seed, state }) {
        if (seed === "1:25") writeFileSync("held", "");
        while (seed === "1:25" && existsSync("gate")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
        return state.turn;
      },
    };`,
};

/** A question of 60 runs whose asker has read the first 20, and whose one worker is held in the next batch. */
async function inMidQuestion() {
  const redis = await startRedis();
  const client = clientOf(redis.url);
  const cwd = folderWith(FILES);
  const worker = await startWorker(`--redis ${redis.url} --module own.mjs`, { cwd });
  const asker = start(`${QUESTION} --runs 60 --redis ${redis.url}`, { cwd });
  await vi.waitUntil(() => existsSync(join(cwd, "held")), PATIENTLY);
  await vi.waitUntil(async () => (await client.zcard("bull:wardlight:completed")) === 0, PATIENTLY);
  // The asker's removal of a job is answered before anything that is sent after this.
  await client.ping();
  const release = () => rmSync(join(cwd, "gate"), { force: true });
  async function onThreads(runs) {
    release();
    return (await wardlight(`${QUESTION} --runs ${runs} --workers 1`, { cwd })).stdout;
  }
  return { ...redis, cwd, client, worker, asker, release, onThreads };
}

describe("a question gives the same bytes, and leaves nothing behind, when in mid-question", () => {
  it.each([
    ["Redis restarts empty", ({ restart }) => restart()],
    ["Redis restarts from a snapshot", ({ client, restart }) => client.save().then(restart)],
    ["Redis is flushed", ({ client }) => client.flushall()],
    ["the scenario alone is evicted", async ({ client }) => client.del(await client.keys("wardlight:question:*"))],
    ["all connections are cut", ({ client }) => client.client("KILL", "TYPE", "normal")],
    [
      "Redis pauses for two seconds",
      async ({ server, release }) => {
        server.kill("SIGSTOP");
        release();
        await sleep(2000);
        server.kill("SIGCONT");
      },
    ],
    [
      "the asker sleeps past its patience, and the events are trimmed",
      async ({ asker, client, release }) => {
        asker.child.kill("SIGSTOP");
        release();
        await sleep(PATIENCE_MS + 1000);
        await client.xtrim("bull:wardlight:events", "MAXLEN", 0);
        asker.child.kill("SIGCONT");
      },
    ],
  ])("%s", async (_, mishap) => {
    const scene = await inMidQuestion();
    await mishap(scene);
    scene.release();
    expect(await scene.asker.ended).toMatchObject({ code: 0, stdout: await scene.onThreads(60) });
    await vi.waitFor(async () => expect(await leftIn(scene.client)).toEqual([]), PATIENTLY);
  });
});

describe("a question reports the runs that finished when Redis", () => {
  it.each([
    ["dies", ({ server }) => server.kill("SIGKILL"), /went away, or has not answered for 10 seconds/],
    ["falls silent", ({ server }) => server.kill("SIGSTOP"), /went away, or has not answered for 10 seconds/],
    [
      "has no room for what it lost",
      ({ client }) => client.multi().flushall().config("SET", "maxmemory", "1").exec(),
      /has refused the question for 10 seconds \(OOM/,
    ],
  ])("%s", async (_, mishap, message) => {
    const scene = await inMidQuestion();
    await mishap(scene);
    const { code, stdout, stderr } = await scene.asker.ended;
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(JSON.parse(stdout)).toEqual({ ...JSON.parse(await scene.onThreads(20)), interrupted: true });
  });
});

describe("with a silent Redis", () => {
  it("one signal ends a question, and one ends a worker in mid-batch", async () => {
    const { server, asker, worker } = await inMidQuestion();
    server.kill("SIGSTOP");
    asker.child.kill("SIGINT");
    worker.child.kill("SIGTERM");
    const { code, stdout } = await asker.ended;
    expect([code, JSON.parse(stdout).runs, (await worker.ended).code]).toEqual([130, 20, 0]);
  });

  it("a worker outlasts the question that gave up, and serves the next", async () => {
    const { server, url, asker, cwd, onThreads } = await inMidQuestion();
    server.kill("SIGSTOP");
    expect((await asker.ended).code).toBe(1);
    const expected = await onThreads(40);
    await sleep(PATIENCE_MS);
    server.kill("SIGCONT");
    expect(await wardlight(`${QUESTION} --runs 40 --redis ${url}`, { cwd })).toMatchObject({
      code: 0,
      stdout: expected,
    });
  });

  it("neither a question nor a worker waits for ever to connect", async () => {
    const { server, url } = await startRedis();
    server.kill("SIGSTOP");
    const place = { cwd: folderWith(FILES) };
    const ended = await Promise.all([QUESTION, "worker"].map((words) => wardlight(`${words} --redis ${url}`, place)));
    const failure = { code: 1, stdout: "", stderr: expect.stringMatching(/wardlight: Redis at .*\n$/) };
    expect(ended).toEqual([failure, failure]);
  });
});

describe("a worker removes the jobs of a question", () => {
  it("that was stopped while it played one", async () => {
    const { asker, client, release } = await inMidQuestion();
    asker.child.kill("SIGTERM");
    expect((await asker.ended).code).toBe(143);
    release();
    await vi.waitFor(async () => expect(await leftIn(client)).toEqual([]), PATIENTLY);
  });

  it("that was killed, once its scenario has expired", async () => {
    const { asker, client, release } = await inMidQuestion();
    asker.child.kill("SIGKILL");
    await asker.ended;
    const [key] = await client.keys("wardlight:question:*");
    expect(await client.ttl(key)).toBeGreaterThan(0);
    await client.expire(key, 0);
    release();
    await vi.waitFor(async () => expect(await leftIn(client)).toEqual([]), PATIENTLY);
  });
});
