import { execFileSync } from "node:child_process";
import {
  closeSync,
  constants,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { writeFile } from "../../src/cli/output.js";
import { openScenario } from "../../src/cli/scenario.js";
import { errorOf, folderWith } from "../sim/lab.js";

const FILES = {
  "s.yaml": "map: maps/crypt.tmx\nmodule: bots.cjs\nplayers: [{ bot: sneaker, position: { x: 0, y: 0 } }]",
  "maps/crypt.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="tiles.xml"/>
    <layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`,
  "maps/tiles.xml": '<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>',
  "bots.cjs": 'require("./habits.cjs"); require("./odds.json"); exports.metrics = { one: () => 1 };',
  "habits.cjs": `const { readFileSync } = require("node:fs");
    exports.prices = () => readFileSync("prices.csv");
    exports.loot = () => readFileSync(require("node:path").join(__dirname, "tables", 'loot.json'));
    exports.names = (folder) => readFileSync(\`\${folder}/names.txt\`);
    exports.page = () => readFileSync("gold.html");`,
  "prices.csv": "",
  "tables/loot.json": "{}",
  "tables/names.txt": "",
  "odds.json": "{}",
  "old.html": "old",
};

const open = (folder, output) => openScenario(join(folder, "s.yaml"), { seed: "1", timeoutMs: 1 }, [output]);

describe("an output file", () => {
  it.each([
    ["s.yaml", /the scenario itself/],
    ["maps/../s.yaml", /the scenario itself/],
    ["maps/crypt.tmx", /a file that the scenario reads/],
    ["maps/tiles.xml", /a file that the scenario reads/],
    ["bots.cjs", /a file that the scenario reads/],
    ["odds.json", /a file that the scenario reads/],
    ["prices.csv", /a file that .*habits\.cjs names/],
    ["tables/loot.json", /a file that .*habits\.cjs names/],
    ["tables/names.txt", /a file that .*habits\.cjs names/],
    ["habits.cjs", /Choose another name/],
    ["hard.html", /a file that the scenario reads/],
    ["maps", /it is a folder/],
    ["new/", /folder/],
    ["none/out.html", /no such file or folder/],
    ["old.html/out.html", /not a folder|no such file/],
    ["x".repeat(300), /too long|no such file/],
  ])("cannot be %s", async (name, message) => {
    const folder = folderWith(FILES);
    linkSync(join(folder, "maps/crypt.tmx"), join(folder, "hard.html"));
    const error = await errorOf(() => open(folder, `${folder}/${name}`));
    expect(error).toMatchObject({ code: "invalidInput", message: expect.stringMatching(message) });
  });

  it("cannot have an empty path", async () => {
    await expect(open(folderWith(FILES), "")).rejects.toThrow(/is empty/);
  });

  it("may be new or an earlier output, and the check touches neither", async () => {
    const folder = folderWith(FILES);
    const before = readdirSync(folder);
    for (const name of ["new.html", "old.html"]) await open(folder, join(folder, name));
    expect([readdirSync(folder), readFileSync(join(folder, "old.html"), "utf8")]).toEqual([before, "old"]);
  });

  it.skipIf(process.platform === "win32")("is written through a link, and keeps who may read it", async () => {
    const folder = folderWith(FILES);
    const at = (name) => join(folder, name);
    mkdirSync(at("site"));
    symlinkSync(at("s.yaml"), at("trap.html"));
    symlinkSync(at("site/index.html"), at("link.html"));
    writeFileSync(at("secret.html"), "", { mode: 0o600 });
    await expect(open(folder, at("trap.html"))).rejects.toThrow(/the scenario itself/);
    for (const name of ["link.html", "secret.html"]) {
      await open(folder, at(name));
      writeFile(at(name), "new");
    }
    expect(readFileSync(at("site/index.html"), "utf8")).toBe("new");
    expect([readFileSync(at("secret.html"), "utf8"), statSync(at("secret.html")).mode & 0o777]).toEqual(["new", 0o600]);
    writeFile(at("link.html"), "newer");
    expect([lstatSync(at("link.html")).isSymbolicLink(), readFileSync(at("site/index.html"), "utf8")]).toEqual([
      true,
      "newer",
    ]);
  });

  it.skipIf(process.platform === "win32")("may be a pipe, which stays one", () => {
    const pipe = join(folderWith({}), "pipe");
    execFileSync("mkfifo", [pipe]);
    const reader = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
    onTestFinished(() => closeSync(reader));
    writeFile(pipe, "new");
    expect([readFileSync(reader, "utf8"), statSync(pipe).isFIFO()]).toEqual(["new", true]);
  });
});
