import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createGame, createMap, findPath } from "../../src/index.js";
import { changeScenario, compare, loadScenario, parseScenario, runScenario } from "../../src/sim/index.js";
import { BUILT_IN_BOTS } from "../../src/sim/stock/bots/built-in.js";
import { DARK_FLOOR, HAUNTING } from "./lab.js";

const TORCH = [{ type: "torch" }];
const typesIn = ({ events }) => new Set(events.map(({ type }) => type));

describe("built-in bots", () => {
  it.each([
    ["sneaker", {}],
    ["fighter", { inventory: TORCH }],
    ["investigator", { leaveAtMs: 0 }],
  ])("%s finds the exit of any dark map that has a way to it", (bot, player) => {
    const terrain = fc.constantFrom(
      "floor",
      "floor",
      "floor",
      "floor",
      "floor",
      "wall",
      "window",
      "closedDoor",
      "hidingSpot",
    );
    const [start, exit] = [
      { x: 0, y: 0 },
      { x: 9, y: 6 },
    ];
    const markers = [
      { name: "player", position: start },
      { name: "exit", position: exit },
    ];
    const property = fc.property(fc.array(terrain, { minLength: 68, maxLength: 68 }), fc.nat(), (tiles, seed) => {
      const map = createMap(10, 7, (x, y) => tiles[y * 10 + x - 1] ?? "floor", { markers });
      fc.pre(findPath(createGame({ seed, map }), start, exit) !== null);
      expect(runScenario(parseScenario({ map, players: [{ bot, ...player }] }), { seed }).metrics.escaped).toBe(1);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("the sneaker douses its torch and makes no noise", () => {
    const run = runScenario(
      parseScenario({ map: "#@..+..>#", players: [{ bot: "sneaker", inventory: [{ type: "torch", lit: true }] }] }),
    );
    expect(run.metrics).toMatchObject({ escaped: 1, shareInLight: 0 });
    expect(typesIn(run)).not.toContain("noiseEmitted");
  });

  it("the fighter lights its torch, kills what bars the way, and takes the torch that it drops", () => {
    const monsters = [{ kind: "koboldSlinger", position: { x: 7, y: 0 }, pocketConsumable: TORCH[0] }];
    const run = runScenario(
      parseScenario({ map: "#@........>#", players: [{ bot: "fighter", inventory: TORCH }], monsters }),
    );
    expect(run.metrics).toMatchObject({ escaped: 1, shareInLight: 1 });
    expect([...typesIn(run)]).toEqual(expect.arrayContaining(["monsterDied", "itemPickedUp"]));
  });

  it("the investigator uses all three items, and the unprotected bot none", async () => {
    const scenario = await loadScenario(HAUNTING);
    const spentBy = (bot) => {
      const changed = changeScenario(scenario, { "players.0.bot": bot });
      const events = [1, 2, 3, 4, 5].flatMap((seed) => runScenario(changed, { seed }).events);
      return new Set(events.flatMap(({ itemType }) => itemType ?? []));
    };
    expect(spentBy("investigator")).toEqual(new Set(["crucifix", "sage", "salt"]));
    expect(spentBy("unprotected")).toEqual(new Set());
  });

  it.each([
    ["sneaker", DARK_FLOOR],
    ["fighter", DARK_FLOOR],
    ["investigator", HAUNTING],
  ])("%s is pure: it never writes its memory, and answers the same twice", async (name, file) => {
    const scenario = await loadScenario(file);
    const bot = BUILT_IN_BOTS[name];
    let calls = 0;
    const twice = (view, memory, _, context) => {
      const before = JSON.stringify(memory);
      const decision = bot(view, memory, () => 0.3, context);
      expect(JSON.stringify([memory, bot(view, memory, () => 0.3, context)])).toBe(
        `[${before ?? null},${JSON.stringify(decision)}]`,
      );
      calls++;
      return decision;
    };
    runScenario(
      { ...scenario, module: { bots: { twice } }, players: [{ ...scenario.players[0], bot: "twice" }] },
      { timeoutMs: 60_000 },
    );
    expect(calls).toBeGreaterThan(10);
  });
});

describe("the example scenarios are in doubt, and their knobs matter", () => {
  const forAll = (torch) => ({ monsters: { goblin: { torch }, orc: { torch }, koboldSlinger: { torch } } });

  it.each([
    [HAUNTING, 120, [{ "protection.crucifix.charges": 4 }], [{ "players.0.bot": "unprotected" }]],
    [DARK_FLOOR, 240, [forAll({ spawnChance: 0 }), forAll({ lightChance: 0 })], [forAll({ spawnChance: 1 })]],
  ])("%s", async (file, runs, easier, harder) => {
    const { baseline, variants } = await compare(await loadScenario(file), [...easier, ...harder], {
      runs,
      workers: 0,
      timeoutMs: 60_000,
    });
    expect(baseline.metrics.survived.low).toBeGreaterThan(0.25);
    expect(baseline.metrics.survived.high).toBeLessThan(0.75);
    for (const [index, { differences }] of variants.entries()) {
      expect(index < easier.length ? differences.survived.low : -differences.survived.high).toBeGreaterThan(0);
    }
  });
});
