import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { copierOf, editedText } from "../../src/cli/scenario-copy.js";
import { changeScenario, loadScenario } from "../../src/sim/index.js";
import { folderWith } from "../sim/lab.js";

it.each([
  [
    "a value, and not the comment beside it",
    "a:   1 # one\nb: [ 2,3 ]\n",
    { a: 5, b: [2, 4] },
    "a:   5 # one\nb: [ 2,4 ]\n",
  ],
  [
    "a new group, under the last entry",
    "a:\n    b: 1 # one\n\n# two\nc: 2",
    { a: { b: 1, d: { e: 3 }, f: 4 }, c: 2 },
    "a:\n    b: 1 # one\n    d:\n      e: 3\n    f: 4\n\n# two\nc: 2",
  ],
  [
    "a new key of an entry, and one after the list",
    "a:\n  - b: 1\n",
    { a: [{ b: 1, c: 2 }], d: 3 },
    "a:\n  - b: 1\n    c: 2\nd: 3\n",
  ],
  ["a new key after a drawing", "map: |\n  #@#\n  ###\n", { map: "#@#\n###\n", a: 1 }, "map: |\n  #@#\n  ###\na: 1\n"],
  [
    "a new key in braces",
    "a: { b: 1, }\nc: {}\n",
    { a: { b: 1, d: 2 }, c: { e: 3 } },
    "a: { b: 1, d: 2, }\nc: {e: 3}\n",
  ],
  [
    "a key whose entries are commented out",
    "a:\n  # b: 1\nc: # none\n",
    { a: { b: 2 }, c: 3 },
    "a: {b: 2}\n  # b: 1\nc: 3 # none\n",
  ],
  ["a list of another length", "a:\n- 1\n- 2\nb: no\n", { a: [3], b: false }, "a:\n  [3]\nb: no\n"],
  [
    "an alias, and not its anchor",
    "a: &x { b: 1 }\nc: *x\n",
    { a: { b: 1 }, c: { b: 2 } },
    "a: &x { b: 1 }\nc: {b: 2}\n",
  ],
  ["an anchor, and not its alias", "a: &x 1\nc: *x\n", { a: 2, c: 1 }, "a: &x 2\nc: 1\n"],
  ["an anchor with its alias", "a: &x 1\nc: *x\n", { a: 2, c: 2 }, "a: &x 2\nc: 2\n"],
  [
    "an anchor, and not what merges it",
    "a: &x { b: 1 }\nc:\n  <<: *x\n",
    { a: { b: 2 }, c: { b: 1 } },
    "a: &x { b: 2 }\nc:\n  <<: *x\n  b: 1\n",
  ],
  ["JSON, as JSON", '{\n\t"a": 1\n}\n', { a: 2, b: { c: "d" } }, '{\n\t"a": 2,\n\t"b": {"c":"d"}\n}\n'],
])("an edit changes %s", (_, text, wanted, edited) => {
  expect(editedText(text, wanted)).toBe(edited);
});

describe("the copy of a scenario", () => {
  const HALL = "# A hall.\nname: hall\nmap: |\n  #@.>#\nplayers:\n  - &one { bot: warden }\n  - *one\n";

  /** It must load as the changed scenario. */
  async function copied(files, from, to, changes) {
    const folder = folderWith({ ...files, "out/.keep": "" });
    const [file, destination] = [join(folder, from), join(folder, to)];
    const changed = changeScenario(await loadScenario(file), changes);
    writeFileSync(destination, (await copierOf(file, destination))(changed));
    const { mapChoices, ...expected } = changed;
    expect({ ...(await loadScenario(destination)), mapChoices: undefined }).toEqual(expected);
    return readFileSync(destination, "utf8");
  }

  it.each([
    { "players.0.hp": 3 },
    { "players.*.bot.options.flee": "hide", "end.afterMs": 9000 },
    { "players.1.bot": "sneaker", "pace.walkMetersPerSecond": 3, "hunt.durationMs.min": 1 },
    { "lighting.playerTorch.color.0": 9, data: { "a, b": "yes" } },
  ])("has the changes %j and its comment, and no default", async (changes) => {
    const copy = await copied({ "a.yaml": HALL }, "a.yaml", "b.yaml", changes);
    expect(copy).toMatch(/^# A hall.\nname: hall\nmap: \|\n {2}#@.>#\n/);
    expect(copy).not.toMatch(/depth|thinkMs|onFirstDeath/);
  });

  it("keeps Windows' line ends and mark", async () => {
    const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    expect(await copied({ "a.yaml": windows(HALL) }, "a.yaml", "b.yaml", { depth: 2 })).toBe(
      windows(`${HALL}depth: 2\n`),
    );
  });

  it("is JSON for a name in .json", async () => {
    expect(JSON.parse(await copied({ "a.yaml": HALL }, "a.yaml", "b.json", { depth: 2 }))).toMatchObject({ depth: 2 });
  });

  it("is JSON if an anchor that is still needed would be lost", async () => {
    const shared = `${HALL.replace("- *one", "- { bot: warden }")}data: { a: [&x 1, 2], b: *x }\n`;
    expect(JSON.parse(await copied({ "a.yaml": shared }, "a.yaml", "b.yaml", { "data.a": [] })).data).toEqual({
      a: [],
      b: 1,
    });
  });

  it("finds its module, its maps and its schema from another folder", async () => {
    const textWith = (folder) =>
      `# yaml-language-server: $schema=${folder}schema.json\nname: hall\nmodule: ${folder}lab.mjs\nplayers: [{ bot: sneaker }]\n` +
      `map: { oneOf: [${folder}one.txt, { file: ${folder}maps/two.txt }] }\n`;
    const files = {
      "in/a.yaml": textWith(""),
      "in/lab.mjs": "export const metrics = {};",
      "in/one.txt": "#@>#",
      "in/maps/two.txt": "#@.>#",
    };
    expect(await copied(files, "in/a.yaml", "out/b.yaml", {})).toBe(textWith("../in/"));
  });
});
