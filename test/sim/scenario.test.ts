import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { parseConfig, parseMap } from "../../src/index.js";
import { changeScenario, loadScenario, parseScenario, runScenario } from "../../src/sim/index.js";
import { scenarioJsonSchema } from "../../src/sim/scenario/schema.js";
import { errorOf, folderWith, HAUNTING } from "./lab.js";

const CLEAN = `name: cellar
map: |
  ######
  #@..>#
  #....#
  ######
players:
  - bot: sneaker
monsters:
  - kind: goblin
    position: { x: 3, y: 2 }
    alerted: true
`;
const BASE = { map: "#@....>#", players: [{ bot: "sneaker" }] };

const load = (content, others = {}) => loadScenario(join(folderWith({ "s.yaml": content, ...others }), "s.yaml"));

describe("a scenario file", () => {
  it.each([
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["a BOM", `\ufeff${CLEAN}`],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["yes for true", CLEAN.replace("true", "yes")],
    ["On for true", CLEAN.replace("true", "On")],
    ["trailing spaces", CLEAN.replaceAll("\n", "  \n")],
    ["a section with nothing in it", `${CLEAN}entities:\n#  - kind: demon\nconfig:\n`],
    ["its version", `formatVersion: 1\n${CLEAN}`],
    [
      "JSON's syntax and tabs",
      JSON.stringify(
        {
          name: "cellar",
          map: ["######", "#@..>#", "#....#", "######"],
          players: [{ bot: "sneaker" }],
          monsters: [{ kind: "goblin", position: { x: 3, y: 2 }, alerted: true }],
        },
        null,
        "\t",
      ),
    ],
  ])("reads the same with %s", async (_, content) => {
    expect(await load(content)).toEqual(await load(CLEAN));
  });

  it.each([
    ["an alias", "*goblin"],
    ["a merge", "{ <<: *goblin, alerted: yes }"],
  ])("reads 120 uses of one anchor by %s", async (_, use) => {
    const uses = `  - ${use}\n`.repeat(120);
    const text = `map: "@${".".repeat(130)}"\nplayers: [{ bot: sneaker }]\nmonsters:\n  - &goblin { kind: goblin }\n${uses}`;
    expect((await load(text)).monsters.map(({ kind }) => kind)).toEqual(new Array(121).fill("goblin"));
  });

  it.each([
    ["empty lists", "[]", (aliases) => `[${aliases}]`],
    ["texts", "x".repeat(100_000), (aliases) => `[${aliases}]`],
    ["merges", "{}", (aliases) => `{ <<: [${aliases}] }`],
  ])("refuses twelve levels of nine aliases to %s, and names the line", async (_, leaf, holding) => {
    const level = (_each, index) => `a${index + 1}: &a${index + 1} ${holding(new Array(9).fill(`*a${index}`))}`;
    const error = await errorOf(() => load([`a0: &a0 ${leaf}`, ...Array.from({ length: 12 }, level)].join("\n")));
    expect(error.code).toBe("limitExceeded");
    expect(error.message).toMatch(/s\.yaml:[4-6]: with \*a\d, aliases copy more than the limit of 1,000,000 values/);
  });

  it("reads the accents of a file in Windows-1252", async () => {
    expect((await load(Buffer.from(CLEAN.replace("cellar", "Caf\xe9 \x80"), "latin1"))).name).toBe("Café €");
  });

  it("reads no as false", async () => {
    expect((await load(CLEAN.replace("true", "no"))).monsters[0].alerted).toBe(false);
  });

  it.each([
    ["alerted", "alertd", /s\.yaml:12: monsters\[0\]\.alertd: unknown key.*Did you mean "alerted"/],
    ["goblin", "gobiln", /s\.yaml:10: monsters\[0\]\.kind: got "gobiln".*Did you mean "goblin"/],
    ["sneaker", "sneeker", /s\.yaml:8: players\[0\]\.bot: .*Did you mean "sneaker"/],
    ["x: 3", "x: 0", /s\.yaml:11: monsters\[0\]\.position: .*wall/],
    ["position: { x: 3, y: 2 }", "count: 9", /s\.yaml:10: monsters\[0\]: there are too few free tiles for 9/],
    ["position: { x: 3, y: 2 }", "marker: exti", /s\.yaml:11: .*Did you mean "exit"/],
    ["alerted: true", "room: hall", /s\.yaml:12: .*position already says where/],
    ["#....#", "#..?.#", /line 5, column 6: unknown character "\?"/],
    ["map: |", "map:", /s\.yaml:2: map: got nothing.*"map: \|"/],
    [
      "name: cellar",
      "config:\n  hunt:\n    warningMs: -1",
      /s\.yaml:3: config\.hunt\.warningMs: got -1\. Use at least 0/,
    ],
    ["name: cellar", "formatVersion: 2\nweather: rain", /^[^\n]*s\.yaml:1: formatVersion: got 2.*update wardlight\.$/],
    ["map: |", "map: >", /s\.yaml:2: YAML would join these rows/],
    ["name: cellar", "name:\u00a0cellar", /s\.yaml:1: .*no-break space/],
    ["name: cellar", "```yaml", /s\.yaml:1: .*Markdown fence/],
    ["name: cellar", 'formatVersion: "1"', /s\.yaml:1: .*without quotes/],
    ["name: cellar", "module: none.js", /s\.yaml:1: module: .*none\.js: there is no such file/],
    ["name: cellar", "name: a\nname: b", /s\.yaml:2: .*Remove one of the two/],
    ["    alerted", "\talerted", /s\.yaml:12: .*Indent with spaces/],
    ["name: cellar", "config: *nowhere", /nowhere.*Check the anchors/],
    ["name: cellar", "config: &loop { <<: *loop }", /s\.yaml:1: \*loop is inside its own anchor/],
    ["name: cellar", "config: &loop { hunt: *loop }", /nesting is past the limit/],
    ["name: cellar", `config: ${"[".repeat(50_000)}`, /s\.yaml:1: /],
    ["name: cellar", "data: { loot: !include loot.yaml }", /s\.yaml:1: .*!include.*includes no files/],
    ["name: cellar", "description: !important notes", /s\.yaml:1: .*quote a text that begins with !/],
    ["name: cellar", "%STRICT on\n---", /s\.yaml:1: Unknown directive.*Remove that line/],
    [CLEAN, "", /s\.yaml:1: got nothing.*wardlight init/],
  ])("gives the line and the fix for fault %#", async (from, to, message) => {
    const error = await errorOf(() => load(CLEAN.replace(from, to)));
    expect(error.name).toBe("WardlightError");
    expect(error.message).toMatch(message);
  });

  it("lists all its faults at once, in the order of their lines", async () => {
    const { message, faults } = await errorOf(() => load(`${CLEAN.replace("true", "3")}depth: deep\n`));
    expect(message.match(/yaml:\d+/g)).toEqual(["yaml:12", "yaml:13"]);
    expect(faults).toHaveLength(2);
  });

  it("is named after its file, and finds its map beside it", async () => {
    const scenario = await load("map: maps\\a.txt\nplayers: [{ bot: sneaker }]", { "maps/a.txt": "#@.>#" });
    expect(scenario.name).toBe("s");
    expect(scenario.map).toEqual(parseMap("#@.>#"));
  });

  it("takes a Tiled map with external files, and an LDtk level", () => {
    const vault = parseScenario({ ...BASE, map: "test/maps/fixtures/vault/vault.tmx" });
    expect(vault.map.rows.join()).toContain("#");
    const manor = { file: resolve("examples/maps/manor.ldtk"), level: 0 };
    expect(parseScenario({ ...BASE, map: manor }).map.width).toBeGreaterThan(5);
    expect(() => parseScenario({ ...BASE, map: { ...manor, level: "attic?" } })).toThrow(/manor\.ldtk.*attic\?/);
  });

  it("of version 1, with every field, opens and means what it meant", async () => {
    const scenario = await loadScenario("test/sim/fixtures/version-1.yaml");
    const { events, players, state } = runScenario(scenario);
    expect(players.map(({ id, bot }) => [id, bot])).toEqual([
      ["ada", "investigator"],
      ["bo", "still"],
    ]);
    expect(
      events
        .filter(({ type }) => type.endsWith("Spawned"))
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(["brute", "demon", "goblin", "goblin", "wolf"]);
    expect([state.depth, state.timeMs, state.config.monsters.brute.hp]).toEqual([6, 750, 30]);
  });
});

describe("parseScenario", () => {
  it("takes its own result, as it is or through JSON", async () => {
    const scenario = await loadScenario(HAUNTING);
    expect(parseScenario(scenario)).toBe(scenario);
    expect(parseScenario(JSON.parse(JSON.stringify(scenario)))).toEqual(scenario);
  });

  it("neither freezes nor keeps its input", () => {
    const input = { ...structuredClone(BASE), config: { hunt: { warningMs: 5 } } };
    const scenario = parseScenario(input);
    input.config.hunt.warningMs = 6;
    input.players[0].bot = "fighter";
    expect([scenario.config.hunt.warningMs, scenario.players[0].bot]).toEqual([5, "sneaker"]);
  });

  it.each([["a.yaml"], [Promise.resolve()], [undefined]])("points from %s to loadScenario", (input) => {
    expect(() => parseScenario(input)).toThrow(/await loadScenario/);
  });

  it.each(["constructor", "__proto__"])("knows no bot or kind called %s", (name) => {
    expect(() => parseScenario({ ...BASE, players: [{ bot: name }] })).toThrow(/not a bot/);
    expect(() => parseScenario({ ...BASE, monsters: [{ kind: name }] })).toThrow(/not a kind/);
  });

  it.each([
    [{}, /neither "bots" nor "metrics"/],
    [{ bots: { mine: 3 } }, /module\.bots\.mine: got 3\. Use a function/],
    [{ metrics: { survived: () => 1 } }, /a built-in metric has this name/],
    [{ metrics: { timedOut: () => 1 } }, /module\.metrics\.timedOut: a built-in metric has this name/],
  ])("refuses the module %j", (module, message) => {
    expect(() => parseScenario({ ...BASE, module })).toThrow(message);
  });
});

describe("scattering", () => {
  const map = {
    text: "#@.......gg#...#",
    legend: { g: { marker: "den" } },
    rooms: [{ id: "nook", x: 3, y: 0, width: 2, height: 1 }],
  };
  const placesOf = (monsters, seed = 1) =>
    runScenario(parseScenario({ ...BASE, map, monsters, end: { afterMs: 1 } }), { seed })
      .events.filter(({ type }) => type === "monsterSpawned")
      .map(({ position }) => position.x);

  it("uses every tile that can be reached and is far enough, and no other", () => {
    const seen = new Set(
      Array.from({ length: 60 }, (_, seed) => placesOf([{ kind: "goblin", minDistanceTiles: 6 }], seed)[0]),
    );
    expect(seen).toEqual(new Set([7, 8, 9, 10]));
  });

  it("fills markers and rooms before it scatters", () => {
    const places = placesOf([
      { kind: "wolf", count: 5 },
      { kind: "orc", room: "nook", count: 2 },
      { kind: "goblin", marker: "den" },
    ]);
    expect([places.slice(0, 2).sort(), places.slice(2, 4).sort(), places.slice(4).sort()]).toEqual([
      [10, 9],
      [3, 4],
      [2, 5, 6, 7, 8],
    ]);
  });

  it("leaves the first monsters where they were when there are more", () => {
    expect(placesOf([{ kind: "goblin", count: 5 }]).slice(0, 3)).toEqual(placesOf([{ kind: "goblin", count: 3 }]));
  });
});

describe("changeScenario", () => {
  const scenario = parseScenario({
    ...BASE,
    config: { monsters: { imp: { extends: "goblin" } } },
    monsters: [{ kind: "imp" }],
  });

  it.each([
    [{ "protection.crucifix.charges": 3 }],
    [{ "config.protection.crucifix.charges": 3 }],
    [{ protection: { crucifix: { charges: 3 } } }],
    [{ config: { "protection.crucifix": { charges: 3 } } }],
  ])("sets a knob from %j", (changes) => {
    expect(changeScenario(scenario, changes).config).toEqual({
      ...scenario.config,
      protection: { crucifix: { charges: 3 } },
    });
  });

  it("tells the scenario's lists from the config's kinds, and reaches the kinds that extend one", () => {
    const changed = changeScenario(scenario, {
      "monsters[0].count": 2,
      "monsters.goblin.hp": 9,
      "end.afterMs": 5,
      "lighting.playerTorch.color.1": 0,
    });
    const config = parseConfig(changed.config);
    expect([changed.monsters[0].count, config.monsters.imp.hp, changed.end.afterMs]).toEqual([2, 9, 5]);
    expect(config.lighting.playerTorch.color).toEqual([255, 0, 168]);
  });

  it.each([
    [{ "protection.crucifix.chargs": 3 }, /with protection\.crucifix\.chargs=3: .*Did you mean "charges"/],
    [{ "monsters.4.count": 3 }, /monsters has 1 entries/],
    [{ map: "#@#" }, /cannot be changed/],
    [{ "__proto__.polluted": 1 }, /unknown key/],
    [{ "constructor.prototype.polluted": 1 }, /unknown key/],
  ])("refuses %j", (changes, message) => {
    expect(() => changeScenario(scenario, changes)).toThrow(message);
    expect({}.polluted).toBeUndefined();
  });
});

it("the published JSON Schema is the one that the code makes (if not: npm run docs:generate)", () => {
  expect(JSON.parse(readFileSync("schema/scenario.schema.json", "utf8"))).toEqual(JSON.parse(scenarioJsonSchema()));
  const { properties, required } = JSON.parse(scenarioJsonSchema());
  expect(required).toEqual(["map", "players"]);
  expect(properties.config.properties.protection.properties.crucifix.properties.charges.default).toBe(2);
});

describe("a scenario with 300,000 wrong members in a list", () => {
  const wrong = new Array(300_000).fill(true);

  it.each([
    ["monsters[0]", { monsters: wrong }],
    ["entities[0]", { entities: wrong }],
    ["players[0].inventory[0]", { players: [{ bot: "sneaker", inventory: wrong }] }],
    ["players[0].loadout[0]", { players: [{ bot: "sneaker", loadout: wrong }] }],
    ["map.rooms[0]", { map: { text: "@", rooms: wrong } }],
    ["map.tileLegend[0]", { map: { text: "@", tileLegend: wrong } }],
  ])("is refused with its first faults, from %s", (place, fields) => {
    const refuse = () => parseScenario({ ...BASE, ...fields });
    expect(refuse).toThrow(expect.objectContaining({ code: "invalidScenario" }));
    expect(refuse).toThrow(`${place}: got true`);
  });
});
