import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createGame, defineRuleset, recordReplay, saveReplay } from "../../src/index.js";
import { folderWith } from "../sim/lab.js";
import { wardlight } from "./command.js";

const rules = (name, gold) => `import { defineRuleset } from "wardlight";
  import * as z from "zod";
  export const ruleset = defineRuleset({
    name: "${name}",
    knobs: z.object({ goal: z.int().max(9).default(2) }),
    onTurn: ({ state, knobs }) => [
      { type: "setData", data: { gold: ${gold} } },
      state.turn === knobs.goal && { type: "announce", name: "won" },
    ],
  });`;
const FILES = {
  "s.yaml": "map: '@.'\nmodule: lab.ts\nplayers: [{ bot: sneaker }]\nend: { afterMs: 9000, onEvent: won }",
  "lab.ts": rules("race", 1),
};

it("run takes a ruleset's knob, tells what ended it, and records a replay that only those rules verify", async () => {
  const place = { cwd: folderWith({ ...FILES, "richer.ts": rules("race", 2) }) };
  expect(await wardlight("run s.yaml --set custom.goal=3 --replay r.json", place)).toEqual({
    code: 0,
    stdout: expect.stringContaining('The run ended at 0:04.0, since "won" is announced.'),
    stderr: "Wrote r.json\n",
  });
  const [same, changed, none] = await Promise.all(
    [" --module lab.ts", " --module richer.ts", ""].map((option) => wardlight(`replay r.json${option}`, place)),
  );
  expect(same).toMatchObject({ code: 0, stdout: expect.stringMatching(/verified.* up to 0:04\.0/) });
  expect(changed).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/differs at action \d+ \(advance, at 1000 ms/),
  });
  expect(none).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/under the ruleset "race"\. Give --module FILE/),
  });
});

it("replay verifies one that starts from a state, and refuses another game's rules", async () => {
  const place = {
    cwd: folderWith({
      "lab.ts": 'import { defineRuleset } from "wardlight"; export const ruleset = defineRuleset({ name: "race" });',
    }),
  };
  const race = defineRuleset({ name: "race" });
  const wait = [{ type: "advance", ms: 1500 }];
  writeFileSync(join(place.cwd, "plain.json"), saveReplay(recordReplay(createGame({ seed: 1 }), wait)));
  const midway = race.run(race.createGame({ seed: 1 }), wait).state;
  writeFileSync(join(place.cwd, "race.json"), saveReplay(race.recordReplay(midway, wait)));
  expect((await wardlight("replay plain.json", place)).stdout).toContain("up to 0:01.5");
  expect((await wardlight("replay race.json --module lab.ts", place)).stdout).toContain("up to 0:03.0");
  expect((await wardlight("replay plain.json --module lab.ts", place)).stderr).toMatch(
    /no ruleset.*Leave out --module/,
  );
});

it("run warns of an ending that never came", async () => {
  expect(await wardlight("run s.yaml --set end.onEvent=wno", { cwd: folderWith(FILES) })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^Warning: end\.onEvent: "wno" never came.* Did you mean "won"\?\n$/),
  });
});

it.each(["imported.json", "read.json"])("the module's %s is not overwritten", async (name) => {
  const lab = `${FILES["lab.ts"]} import "./imported.json"; export const table = new URL("read.json", import.meta.url);`;
  const cwd = folderWith({ ...FILES, "lab.ts": lab, "imported.json": "[]", "read.json": "[]" });
  expect(await wardlight(`run s.yaml --replay ${name}`, { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("a file that the scenario reads"),
  });
});
