import { describe, expect, it } from "vitest";
import { audit, changeScenario, parseScenario, runScenario } from "../../src/sim/index.js";
import { doing, kitGame, kitOf } from "./kit-game.js";
import { ruledBy } from "./lab.js";

const HERE = { workers: 0, runs: 200, timeoutMs: 60_000 };
const namesOf = (checks) => checks.map(({ kind, subject }) => `${kind} ${subject}`);
const worthOf = ({ worth }, subject) => worth.find((row) => row.subject === subject).effect;
const reasonOf = ({ skipped }, name) => skipped[namesOf(skipped).indexOf(name)]?.reason;
const audited = (chanceOf, parts, options) => audit(kitGame(chanceOf, parts), {}, { ...HERE, ...options });

describe("a list of up to two", () => {
  const KIT = kitOf(2, ["rope", "lamp", "chalk"]);

  it("has a value that gains nothing named, with a run of the very pick that the sentence names", async () => {
    const result = await audited((has) => 0.2 + 0.25 * (has("rope") + has("lamp")), KIT);
    expect(namesOf(result.findings)).toEqual(["uselessItem chalk"]);
    const [{ message, changes }] = result.findings;
    expect(message).toContain(`with ${changes["data.kit"].join(" + ")} in place of`);
    expect(worthOf(result, "rope").low).toBeLessThan(0.25);
    expect(worthOf(result, "rope").high).toBeGreaterThan(0.25);
    expect(worthOf(result, "chalk").mean).toBe(0);
  });

  it.each([
    ["only beside another", (has) => 0.2 + 0.2 * (has("rope") + has("lamp")) + 0.3 * has("chalk") * has("rope")],
    ["only where no other does its work", (has) => 0.2 + 0.4 * Math.min(1, has("rope") + has("lamp") + has("chalk"))],
  ])("has no useless value where one gains %s", async (_, chanceOf) => {
    expect(namesOf((await audited(chanceOf, KIT)).findings).filter((name) => name.startsWith("useless"))).toEqual([]);
  });

  it("has a value that is worth twice any other named as dominant", async () => {
    const { findings } = await audited((has) => 0.05 + 0.55 * has("rope") + 0.15 * (has("lamp") + has("chalk")), KIT);
    expect(namesOf(findings)).toEqual(["dominantItem rope"]);
  });

  it("has no dominant value where two are worth much", async () => {
    const result = await audited((has) => 0.05 + 0.4 * (has("rope") + has("lamp")), KIT);
    expect(namesOf(result.cleared)).toEqual(expect.arrayContaining(["dominantItem rope", "dominantItem lamp"]));
  });

  it("is still weighed where the best kit makes the game too easy", async () => {
    const { findings } = await audited((has) => 0.2 + 0.8 * has("rope") + 0.2 * has("lamp"), { ...KIT, hurts: false });
    expect(namesOf(findings)).toEqual(["tooEasy won", "dominantItem rope", "uselessItem chalk"]);
  });

  it("is best played with a slot empty where the other values are burdens", async () => {
    const { bestPlay } = await audited((has) => 0.5 + 0.3 * (has("rope") - has("lamp") - has("chalk")), KIT);
    expect(bestPlay.changes).toEqual({ "data.kit": ["rope"] });
  });
});

it("a pick of exactly one has a value that is far behind named, and none that is a little behind", async () => {
  const chanceOf = (_, { role }) => ({ scout: 0.7, brute: 0.66, cook: 0.3 })[role];
  const { findings } = await audited(chanceOf, { picks: { "data.role": { of: ["scout", "brute", "cook"] } } });
  expect(namesOf(findings)).toEqual(["uselessItem cook"]);
});

it("a kit of 3 from 12 is searched without playing most kits", async () => {
  const things = [..."abcdefghijkl"];
  const kits = new Set();
  const onRun = ({ changes }) => changes["data.kit"]?.length === 3 && kits.add(changes["data.kit"].join());
  const chanceOf = (has) => 0.1 + 0.25 * (has("c") + has("g") + has("k"));
  const { bestPlay } = await audited(chanceOf, kitOf(3, things), { runs: 40, onRun });
  expect(bestPlay.changes["data.kit"]).toEqual(["c", "g", "k"]);
  expect(kits.size).toBeLessThan(220 * 0.6);
});

it("an action is useless if the best play uses it and loses nothing without it", async () => {
  const scenario = kitGame((has) => 0.3 + 0.4 * has("did rope"), { does: ["shout", "rope"], data: { kit: ["rope"] } });
  const result = await audit(scenario, {}, HERE);
  expect(namesOf(result.findings)).toEqual(["uselessAction game/shout"]);
  expect(namesOf(result.cleared)).toContain("uselessAction game/rope");
  expect(worthOf(result, "game/rope").mean).toBeCloseTo(0.4, 0.7);
  const [{ changes, seed }] = result.findings;
  expect(runScenario(changeScenario(scenario, changes), { seed }).actions["game/shout"].accepted).toBe(1);
});

it("a bot that another bot of the module beats by far plays badly", async () => {
  const { findings } = await audited((_, { bot }) => (bot === "better" ? 0.78 : 0.05), { bots: { better: doing([]) } });
  expect(findings).toMatchObject([{ kind: "skillGap", subject: "mine", message: expect.stringContaining("better") }]);
});

describe("a check that could not have failed is skipped, and not cleared", () => {
  const KIT = kitOf(1, ["rope", "whistle"]);
  const chanceOf = (has) => 0.3 + 0.3 * has("rope");

  it("for an item and an action that no bot used", async () => {
    const result = await audited(chanceOf, { ...KIT, actions: ["whistle"] });
    expect(reasonOf(result, "uselessItem whistle")).toMatch(/^No bot used it.*game\/whistle/);
    expect(reasonOf(result, "dominantItem whistle")).toMatch(/^No bot used it/);
    expect(reasonOf(result, "uselessAction game/whistle")).toBe("No bot used it.");
    expect(namesOf([...result.findings, ...result.cleared]).join()).not.toContain("whistle");
  });

  it.each([
    ["the bot uses it", { does: ["whistle"] }],
    ["only another bot uses it", { actions: ["whistle"], bots: { other: doing(["whistle"]) } }],
    ["the unused action needs no item", { actions: ["shout"] }],
  ])("but an item is useless where %s", async (_, parts) => {
    expect(namesOf((await audited(chanceOf, { ...KIT, ...parts })).findings)).toContain("uselessItem whistle");
  });

  it("for a camper who cannot meet the goal, and a bot with no rival", async () => {
    const result = await audited(() => 0.5, { map: "@.." });
    expect(namesOf(result.skipped)).toEqual(["safeSpot camping", "skillGap mine"]);
    expect(namesOf(result.cleared)).toEqual(["tooEasy won", "tooHard won"]);
  });

  it.each([
    ["easy", 1, "tooEasy won"],
    ["hard", 0, "tooHard won"],
  ])("for every item of a game that is too %s", async (word, chance, finding) => {
    const result = await audited(() => chance, KIT);
    expect([namesOf(result.findings), result.cleared]).toEqual([[finding], []]);
    expect(reasonOf(result, "uselessItem rope")).toContain(`too ${word}`);
  });

  it("wherever the audit is interrupted, and no check goes missing", async () => {
    const parts = { ...KIT, does: ["shout"], bots: { better: doing([]) } };
    const gap = (has, { bot }) => (bot === "better" ? 0.8 : 0.05 + 0.1 * has("rope"));
    const whole = await audited(gap, parts, { runs: 40 });
    const all = ({ findings, unclear, cleared, skipped }) =>
      namesOf([...findings, ...unclear, ...cleared, ...skipped]).sort();
    for (let stop = 5; stop < whole.runsPlayed; stop += 45) {
      const abort = new AbortController();
      const onProgress = ({ runs }) => runs >= stop && abort.abort();
      const result = await audited(gap, parts, { runs: 40, signal: abort.signal, onProgress });
      expect(all(result)).toEqual(all(whole));
      expect(result.unclear.map(({ message }) => message).join()).not.toContain("∞");
      expect(namesOf(whole.cleared)).toEqual(expect.arrayContaining(namesOf(result.cleared)));
    }
  });
});

describe("the goal", () => {
  const shut = { instead: { removePlayer: () => ({ code: "noRelics", message: "It is shut." }) } };

  it("of a ruleset is to escape, and a built-in bot that cannot is not put in", async () => {
    const result = await audit(ruledBy(shut, { map: "@.>" }), {}, { ...HERE, runs: 120 });
    expect([result.metric, namesOf(result.findings), result.bestPlay.description]).toEqual([
      "escaped",
      ["tooHard escaped"],
      "mine",
    ]);
  });

  it("is not guessed where an event ends the run", async () => {
    const scenario = ruledBy({}, { end: { onEvent: "over", afterMs: 500 } });
    await expect(audit(scenario, {}, HERE)).rejects.toThrow(/end\.onEvent.*metric "won"/);
    expect((await audit(scenario, { metric: "survived" }, { ...HERE, runs: 2 })).metric).toBe("survived");
  });

  it("is met by a built-in bot where the scenario has none, and otherwise a bot is asked for", async () => {
    const open = parseScenario({ map: "@.>", players: [{}] });
    expect((await audit(open, {}, { ...HERE, runs: 2 })).bestPlay.description).toBe("thief");
    const { ruleset } = ruledBy(shut).module;
    const closed = parseScenario({ ...open, end: { afterMs: 2000 }, module: { ruleset } });
    await expect(audit(closed, {}, HERE)).rejects.toThrow(/players\[0\]\.bot: there is none/);
  });
});

it("monsters are weighed by kind, and their torches too", async () => {
  const walledIn = (kind, x) => ({ kind, position: { x, y: 0 } });
  const won = ({ state: { monsters }, seed }) =>
    monsters.some(({ pocketConsumable }) => pocketConsumable) &&
    (/[02468]$/.test(seed) || monsters.every(({ kind }) => kind !== "wolf"));
  const scenario = parseScenario({
    map: "@#.#.",
    config: { monsters: { goblin: { torch: { spawnChance: 1 } } } },
    players: [{ bot: "sneaker" }],
    monsters: [walledIn("goblin", 2), walledIn("wolf", 4)],
    end: { afterMs: 1 },
    module: { metrics: { won } },
  });
  const { worth } = await audit(scenario, {}, { ...HERE, runs: 20 });
  expect(worth.map(({ kind, subject, effect }) => [kind, subject, effect.mean])).toEqual([
    ["monsters", "goblin", 0.5],
    ["monsters", "wolf", -0.5],
    ["torches", "torches", 0.5],
  ]);
});
