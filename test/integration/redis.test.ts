import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { Redis } from "ioredis";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { start, wardlight } from "../cli/command.js";
import { DARK_FLOOR, folderWith } from "../sim/lab.js";

const PATIENTLY = { timeout: 120_000 };

/** A Redis server of this test's own, on a free loopback port. */
async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""], {
    cwd: folderWith(),
  });
  onTestFinished(() => server.kill("SIGKILL"));
  await new Promise((ready, fail) => {
    server.on("error", fail).on("exit", fail);
    server.stdout.on("data", (text) => String(text).includes("Ready to accept") && ready());
  });
  return { server, url: `redis://127.0.0.1:${port}` };
}

function clientOf(url) {
  const client = new Redis(url);
  onTestFinished(() => client.disconnect());
  return client;
}

async function startWorker(words, options) {
  const worker = start(`worker --workers 1 ${words}`, options);
  await vi.waitFor(() => expect(worker.output.stderr).toContain("Worker ready"), PATIENTLY);
  return worker;
}

/** The built package in a folder of its own, with its dependencies and these peers. */
function installCopy({ version, peers }) {
  const folder = folderWith();
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version: version ?? manifest.version }));
  cpSync("dist", join(folder, "dist"), { recursive: true });
  for (const name of [...Object.keys(manifest.dependencies), ...peers]) {
    mkdirSync(join(folder, "node_modules", name, ".."), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
  }
  return { cli: join(folder, "dist/cli.js") };
}

/** In a folder that has the file `trap`, the run with seed 1:25 says that it has begun and then never ends. */
const TRAPPED = {
  "s.yaml": `${readFileSync(DARK_FLOOR, "utf8")}module: own.mjs\n`,
  "own.mjs": `import { existsSync, writeFileSync } from "node:fs";
    export const metrics = {
      turns({ seed, state }) {
        if (seed === "1:25" && existsSync("trap")) {
          writeFileSync("caught", "");
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        }
        return state.turn;
      },
    };`,
};

describe("through Redis", () => {
  it("a worker that is killed in mid-batch changes nothing in the result", async () => {
    const { url } = await startRedis();
    const [asker, doomed, healthy] = [{}, { trap: "" }, {}].map((more) => ({
      cwd: folderWith({ ...TRAPPED, ...more }),
    }));
    const question = "compare s.yaml --variant depth=6 --runs 60 --timeout-ms 600000 --json";
    const first = await startWorker(`--redis ${url} --module own.mjs`, doomed);
    const asked = start(`${question} --redis ${url}`, asker);
    await vi.waitUntil(() => existsSync(join(doomed.cwd, "caught")), PATIENTLY);
    first.child.kill("SIGKILL");
    const second = await startWorker(`--redis ${url} --module own.mjs`, healthy);

    const [queued, local] = [await asked.ended, await wardlight(`${question} --workers 2`, asker)];
    expect([queued.code, JSON.parse(queued.stdout).runs]).toEqual([0, 60]);
    expect(queued.stdout).toBe(local.stdout);
    second.child.kill("SIGTERM");
    expect((await second.ended).code).toBe(0);
  });

  it("two workers stop at the same target error as threads do, and leave no job waiting", async () => {
    const { url } = await startRedis();
    await Promise.all([startWorker(`--redis ${url}`), startWorker(`--redis ${url}`)]);
    const question = `simulate ${DARK_FLOOR} --target-error 0.08 --json`;
    const queued = await wardlight(`${question} --redis ${url}`);
    expect(await clientOf(url).llen("bull:wardlight:wait")).toBe(0);
    expect([queued.code, queued.stdout]).toEqual([0, (await wardlight(question)).stdout]);
  });

  it("a worker of another version is refused", async () => {
    const { url } = await startRedis();
    await startWorker(`--redis ${url}`, installCopy({ version: "99.0.0", peers: ["bullmq", "ioredis"] }));
    const { code, stdout, stderr } = await wardlight(`simulate ${DARK_FLOOR} --runs 20 --redis ${url}`);
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/is refused: it runs wardlight 99\.0\.0.*Install one version/);
  });

  it("no code travels, nor its path, and a worker with another module says so", async () => {
    const { url } = await startRedis();
    const client = clientOf(url);
    const asked = start(`simulate s.yaml --runs 10 --redis ${url}`, { cwd: folderWith(TRAPPED) });
    const jobId = await vi.waitUntil(() => client.lindex("bull:wardlight:wait", 0), PATIENTLY);
    const data = await client.hget(`bull:wardlight:${jobId}`, "data");
    expect(Object.keys(JSON.parse(data))).toEqual(["version", "scenario", "moduleHash", "batch"]);
    expect(data).not.toMatch(/own\.mjs|Atomics/);

    await startWorker(`--redis ${url} --module own.mjs`, {
      cwd: folderWith({ "own.mjs": `${TRAPPED["own.mjs"]} // edited` }),
    });
    expect(await asked.ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/lacks this scenario's module.*--module/),
    });
  });

  it("a server that goes away, or is not there, ends the question with a message and no password", async () => {
    const { url, server } = await startRedis();
    const asked = start(`simulate ${DARK_FLOOR} --runs 10 --redis ${url}`);
    await vi.waitFor(() => expect(asked.output.stderr).toContain("Waiting for workers"), PATIENTLY);
    server.kill("SIGKILL");
    expect(await asked.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/went away/) });

    const { code, stderr } = await wardlight(`simulate ${DARK_FLOOR} --redis ${url.replace("//", "//:swordfish@")}`);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^wardlight: Redis at 127\.0\.0\.1:\d+ cannot be used.*\n$/),
    ]);
    expect(stderr).not.toContain("swordfish");
  });

  it("without the peers threads work, and --redis says what to install", async () => {
    const { url } = await startRedis();
    const bare = installCopy({ peers: [] });
    expect((await wardlight(`simulate ${DARK_FLOOR} --runs 10`, bare)).code).toBe(0);
    expect(await wardlight(`worker --redis ${url}`, bare)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("npm install bullmq ioredis"),
    });
  });
});
