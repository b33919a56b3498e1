import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "node:tls";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { start, wardlight } from "../cli/command.js";
import { copyOfGhost, DARK_FLOOR, folderWith } from "../sim/lab.js";
import { installCopy } from "./install-copy.js";
import { clientOf, freePort, leftIn, PATIENTLY, startRedis, startWorker } from "./redis-server.js";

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

  it("two workers stop at the same target error as threads do, and leave nothing behind", async () => {
    const { url } = await startRedis();
    await Promise.all([startWorker(`--redis ${url}`), startWorker(`--redis ${url}`)]);
    const question = `simulate ${DARK_FLOOR} --target-error 0.08 --json`;
    const queued = await wardlight(`${question} --redis ${url}`);
    const client = clientOf(url);
    expect(await client.llen("bull:wardlight:wait")).toBe(0);
    await vi.waitFor(async () => expect(await leftIn(client)).toEqual([]), PATIENTLY);
    expect([queued.code, queued.stdout]).toEqual([0, (await wardlight(question)).stdout]);
  });

  it.each(["rank --knob hunt", "search", "audit"])("%s gives the same bytes and rows as threads do", async (words) => {
    const { url } = await startRedis();
    await startWorker(`--redis ${url}`);
    const place = { cwd: folderWith({ "s.yaml": readFileSync("examples/scenarios/flaws/safe-spot.yaml") }) };
    const ask = async (more) => {
      const { code, stdout } = await wardlight(`${words} s.yaml --runs 20 --json --rows rows.csv ${more}`, place);
      return [code, stdout, readFileSync(join(place.cwd, "rows.csv"), "utf8")];
    };
    expect(await ask(`--redis ${url}`)).toEqual([0, ...(await ask("--workers 2")).slice(1)]);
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
    expect(Object.keys(JSON.parse(data))).toEqual(["version", "question", "map", "fields", "moduleHash", "batch"]);
    const parts = await client.hvals(`wardlight:question:${JSON.parse(data).question}`);
    expect(parts).toHaveLength(2);
    expect(data + parts.join()).not.toMatch(/own\.mjs|Atomics/);

    await startWorker(`--redis ${url} --module own.mjs`, {
      cwd: folderWith({ "own.mjs": `${TRAPPED["own.mjs"]} // edited` }),
    });
    expect(await asked.ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/lacks this scenario's module.*--module/),
    });
  });

  describe("with a ruleset in TypeScript", () => {
    const QUESTION = "sweep ghost.yaml --knob custom.haste=1,3 --runs 20 --set end.afterMs=20000 --json";
    const makeLazy = ({ cwd }) =>
      writeFileSync(join(cwd, "speed.ts"), readFileSync(join(cwd, "speed.ts"), "utf8").replace("> 0", "> 1"));

    it("a worker in another folder gives the same bytes as this thread", async () => {
      const { url } = await startRedis();
      await startWorker(`--redis ${url} --module lab.ts`, { cwd: copyOfGhost() });
      const asker = { cwd: copyOfGhost() };
      const queued = await wardlight(`${QUESTION} --redis ${url}`, asker);
      expect([queued.code, queued.stdout]).toEqual([0, (await wardlight(`${QUESTION} --workers 0`, asker)).stdout]);
    });

    it.each([
      ["before", /lacks this scenario's module: .* a file or a package that they import/],
      ["after", /files of the module have changed .* Restart it/],
    ])("a worker on which an imported file was edited %s it started plays nothing", async (when, message) => {
      const { url } = await startRedis();
      const machine = { cwd: copyOfGhost() };
      if (when === "before") makeLazy(machine);
      await startWorker(`--redis ${url} --module lab.ts`, machine);
      if (when === "after") makeLazy(machine);
      expect(await wardlight(`${QUESTION} --redis ${url}`, { cwd: copyOfGhost() })).toEqual({
        code: 1,
        stdout: "",
        stderr: expect.stringMatching(message),
      });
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
      stderr: expect.stringContaining("npm install bullmq@6 ioredis@6"),
    });
  });
});

it.each([
  ["ioredis", "4.28.5", "bullmq", "5.4.1"],
  ["ioredis", "5.4.0", "bullmq", "5.4.1"],
  ["bullmq", "4.18.3", "ioredis", "5.0"],
])("%s %s is refused with the versions that work", async (name, version, other, oldest) => {
  const { url } = await startRedis();
  const folder = folderWith({ [`node_modules/${name}/package.json`]: JSON.stringify({ version }) });
  const install = installCopy({ folder, peers: [other] });
  for (const words of ["worker", `simulate ${DARK_FLOOR}`]) {
    expect(await wardlight(`${words} --redis ${url}`, install)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${name}, ${oldest} or later, and ${version} is installed`),
    });
  }
});

it("a large map is stored once for all jobs and variants, and SIGTERM leaves nothing", async () => {
  const { url } = await startRedis();
  const client = clientOf(url);
  const rows = Array.from({ length: 768 }, (_, y) => (y === 0 ? "@" : ".").padEnd(768, "."));
  const cwd = folderWith({ "big.txt": rows.join("\n"), "s.yaml": "map: big.txt\nplayers: [{ bot: sneaker }]" });
  const asked = start(`sweep s.yaml --knob depth=1..30 --redis ${url}`, { cwd });
  await vi.waitUntil(async () => (await client.llen("bull:wardlight:wait")) === 256, PATIENTLY);
  const sizes = await Promise.all((await client.keys("*")).map((key) => client.memory("USAGE", key, "SAMPLES", 0)));
  expect(sizes.reduce((sum, bytes) => sum + bytes)).toBeLessThan(2 * 768 * 768);
  asked.child.kill("SIGTERM");
  expect([(await asked.ended).code, await leftIn(client)]).toEqual([143, []]);
});

describe("a Redis address", () => {
  const ask = (url, options) => wardlight(`simulate ${DARK_FLOOR} --runs 10 --redis ${url}`, options);

  it.each([
    ["redis://:swordfish@HOST/16", /cannot be used \(ERR DB index is out of range\)/],
    ["redis://:swordfish@HOST?db=16", /cannot be used \(ERR DB index is out of range\)/],
    ["redis://:swordfish@HOST/team-b", /the database after the host is not a number/],
    ["redis://:swordfish@HOST/2b", /the database after the host is not a number/],
    ["redis://:swordfish%@HOST", /write % as %25/],
    ["redis://:swordfish/1@HOST", /write % as %25, \/ as %2F/],
    ["redis://127.0.0.1:PORT#swordfish@HOST", /# as %23/],
    ["redis://:swordfishes@HOST", /cannot be used \(WRONGPASS/],
    ["HOST", /not a Redis URL/],
  ])("%s is refused in one line without the password", async (form, message) => {
    const { port } = await startRedis({ settings: ["--requirepass", "swordfish"] });
    const url = form.replace("HOST", "127.0.0.1:PORT").replaceAll("PORT", port);
    for (const { code, stdout, stderr } of [await ask(url), await wardlight(`worker --redis ${url}`)]) {
      expect([code, stdout, stderr]).toEqual([1, "", expect.stringMatching(/^wardlight: .*\n$/)]);
      expect(stderr).toMatch(message);
      expect(stderr).not.toContain("swordfish");
    }
  });

  it("with an encoded password and a database uses that database alone", async () => {
    const { port } = await startRedis({ settings: ["--requirepass", "50%/#"] });
    const url = `redis://:50%25%2F%23@127.0.0.1:${port}`;
    await startWorker(`--redis ${url}/3`);
    expect((await ask(`${url}/3`)).code).toBe(0);
    expect((await clientOf(url).info("keyspace")).match(/^db\d+/gm)).toEqual(["db3"]);
  });

  function certificateForLocalhost() {
    const folder = folderWith();
    const words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
    execFileSync("openssl", words.split(" "), { cwd: folder, stdio: "ignore" });
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
    return { key, cert, trusting: { env: { NODE_EXTRA_CA_CERTS: cert } } };
  }

  it("with rediss:// sends the server's name", async () => {
    const { key, cert, trusting } = certificateForLocalhost();
    const names = [];
    const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) => {
      names.push(socket.servername);
      socket.destroy();
    });
    onTestFinished(() => server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    await ask(`rediss://localhost:${server.address().port}`, trusting);
    expect(names).toEqual(["localhost"]);
  });

  it("with rediss:// plays through a server that it trusts, and through no other", async () => {
    const { key, cert, trusting } = certificateForLocalhost();
    const port = String(await freePort());
    await startRedis({
      settings: ["--tls-port", port, "--tls-key-file", key, "--tls-cert-file", cert, "--tls-auth-clients", "no"],
    });
    const url = `rediss://localhost:${port}`;
    await startWorker(`--redis ${url}`, trusting);
    expect((await ask(url, trusting)).code).toBe(0);
    expect((await ask(url)).stderr).toMatch(/cannot be used \(self-signed certificate/);
  });
});
