import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createMap, findPath, viewFor } from "../../src/index.js";
import {
  camper,
  changeScenario,
  compare,
  loadScenario,
  parseScenario,
  runScenario,
  simulate,
  thief,
  warden,
} from "../../src/sim/index.js";
import { LazyView } from "../../src/sim/play/view.js";
import { DARK_FLOOR, flawed, HAUNTING } from "./lab.js";
import { times } from "./samples.js";

const TORCH = [{ type: "torch" }];
const HERE = { workers: 0, timeoutMs: 60_000 };
const ofType = ({ events }, wanted) => events.filter(({ type }) => type === wanted);

const vigil = async (changes = {}) =>
  changeScenario(await loadScenario(HAUNTING), {
    "players.0.bot": "warden",
    "players.0.leaveAtMs": 0,
    "players.0.sanity": 0,
    objective: { nearEntityMs: 60_000 },
    ...changes,
  });

it.each([
  ["thief", {}],
  [{ name: "thief", options: { explore: "nearest", gait: "sneak", avoidLight: false } }, { inventory: TORCH }],
  ["warden", {}],
  ["camper", { leaveAtMs: 0 }],
])("%j finds the exit of any dark map that has a way to it", (bot, player) => {
  const terrain = fc.constantFrom(...times(5, () => "floor"), "wall", "window", "closedDoor", "hidingSpot");
  const start = { x: 0, y: 0 };
  const exits = fc.record({ x: fc.integer({ min: 1, max: 9 }), y: fc.nat(6) });
  const property = fc.property(fc.array(terrain, { minLength: 70, maxLength: 70 }), exits, (tiles, exit) => {
    const markers = [
      { name: "player", position: start },
      { name: "exit", position: { ...exit } },
    ];
    const isMarked = (x, y) => markers.some(({ position }) => position.x === x && position.y === y);
    const map = createMap(10, 7, (x, y) => (isMarked(x, y) ? "floor" : tiles[y * 10 + x]), { markers });
    fc.pre(findPath(map, start, exit) !== null);
    expect(runScenario(parseScenario({ map, players: [{ bot, ...player }] })).metrics.escaped).toBe(1);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

describe("the warden", () => {
  it("watches a hunting demon for a minute and gets out, where a camper at its side does not", async () => {
    const wonBy = async (bot) =>
      (await simulate(await vigil({ "players.0.bot": bot }), { ...HERE, runs: 30 })).metrics.won.mean;
    expect(await wonBy("warden")).toBeGreaterThan(0.9);
    expect(await wonBy({ name: "camper", options: { at: [18, 3] } })).toBeLessThan(0.1);
  });

  describe("with a crucifix", () => {
    /** The spirit roams the whole hall, whose middle is (9, 4). It never hunts, since sanity is full. */
    const hall = (changes = {}) =>
      changeScenario(
        parseScenario({
          map: times(9, (y) => (y === 4 ? `>@${",".repeat(13)}` : `##${",".repeat(13)}`)),
          config: { entities: { spirit: { roamMeters: 4 } } },
          players: [{ bot: "warden", loadout: ["crucifix"] }],
          entities: [{ kind: "spirit", position: { x: 9, y: 4 } }],
          objective: { nearEntityMs: 90_000 },
        }),
        changes,
      );
    const offCentre = ({ state }) =>
      Math.hypot(state.placedItems[0].position.x - 9, state.placedItems[0].position.y - 4);

    it.each([{ "protection.crucifix.reachMeters": 1 }, { "world.metersPerTile": 2 }])(
      "does not try to reach further than it can with %j",
      (changes) => {
        const runs = times(4, (seed) => runScenario(hall(changes), { seed }));
        expect(runs.map(({ state }) => state.placedItems.length)).toEqual([1, 1, 1, 1]);
        expect(runs.flatMap(({ refusals }) => refusals.filter(({ code }) => code === "outOfReach"))).toEqual([]);
      },
    );

    it("puts it down on finding the entity, and moves it to the middle of the haunt", () => {
      for (const run of times(8, (seed) => runScenario(hall(), { seed }))) {
        expect(ofType(run, "protectionItemPlaced")[0].atMs).toBeLessThan(8000);
        expect(offCentre(run)).toBeLessThan(1.5);
      }
    });

    it("with crucifixAt once leaves it where it first put it", () => {
      const runs = times(8, (seed) => runScenario(hall({ "players.0.bot.options.crucifixAt": "once" }), { seed }));
      expect(runs.map((run) => ofType(run, "protectionItemPlaced").length)).toEqual(times(8, () => 1));
      expect(Math.max(...runs.map(offCentre))).toBeGreaterThan(1.5);
    });

    it("plays a stored crucifixAt warning as haunt", () => {
      const stored = hall({ "players.0.bot.options.crucifixAt": "warning" });
      expect(runScenario(stored).events).toEqual(runScenario(hall()).events);
    });

    it("meets the objective even where it can neither reach far nor take it back", () => {
      for (const run of times(4, (seed) => runScenario(hall({ "protection.crucifix.reachMeters": 0 }), { seed })))
        expect([run.metrics.won, run.state.placedItems.length]).toEqual([1, 1]);
    });

    it("stops more than one hunt in a night of vigil.yaml, and wins most nights", async () => {
      const scenario = await loadScenario("examples/scenarios/vigil.yaml");
      const runs = times(60, (seed) => runScenario(scenario, { seed, timeoutMs: 60_000 }));
      const stopped = runs.flatMap((run) => ofType(run, "huntPrevented")).filter(({ by }) => by === "crucifix");
      expect(stopped.length / runs.length).toBeGreaterThan(1.3);
      expect(runs.filter(({ metrics }) => metrics.won === 1).length / runs.length).toBeGreaterThan(0.55);
    });
  });

  it("waits for leaveAtMs", async () => {
    const { players } = runScenario(await vigil({ "players.0.leaveAtMs": 150_000, "players.0.sanity": 100 }));
    expect(players[0]).toMatchObject({
      won: true,
      timeAliveMs: expect.toSatisfy((ms) => ms >= 150_000 && ms < 152_000),
    });
  });

  it("finds a room that it is told of, in the dark", async () => {
    const scenario = await vigil({
      entities: [],
      objective: { room: "parlour", forMs: 5000 },
      "players.0.inventory": [],
    });
    expect(runScenario(scenario).metrics.won).toBe(1);
  });

  it.each([
    ["warning", "huntPrevented", "entityBlinded"],
    ["chase", "entityBlinded", "huntPrevented"],
  ])("with sageAt %s burns for %s", async (sageAt, wanted, unwanted) => {
    const scenario = changeScenario(await flawed("dominant-item"), {
      "players.0.bot.options.sageAt": sageAt,
      "players.0.loadout": ["sage"],
      "hunt.graceMs": 0,
    });
    const runs = times(20, (seed) => runScenario(scenario, { seed }));
    expect(runs.flatMap((run) => ofType(run, wanted)).length).toBeGreaterThan(2);
    expect(runs.flatMap((run) => ofType(run, unwanted))).toEqual([]);
  });

  it.each(["warning", "chase"])("never burns two bundles for one in a team of four, with sageAt %s", async (sageAt) => {
    const player = { bot: { name: "warden", options: { sageAt } }, loadout: ["sage", "sage"], sanity: 0 };
    const scenario = changeScenario(await flawed("dominant-item"), {
      players: times(4, () => player),
      "protection.sage.preventionMs": 6000,
      "hunt.graceMs": 0,
    });
    const burnings = times(12, (seed) =>
      ofType(runScenario(scenario, { seed }), "smokeReleased").map(({ atMs }) => atMs),
    );
    expect(burnings.flat().length).toBeGreaterThan(6);
    for (const times of burnings) expect(times.filter((atMs, index) => atMs - times[index - 1] < 5000)).toEqual([]);
  });
});

describe("the thief", () => {
  it("escapes the dark floor far more often than a novice", async () => {
    const scenario = await loadScenario(DARK_FLOOR);
    const { variants } = await compare(scenario, [{ "players.0.bot": "thief" }], { ...HERE, runs: 60 });
    expect(variants[0].metrics.escaped.mean).toBeGreaterThan(0.9);
    expect(variants[0].differences.escaped.mean).toBeGreaterThan(0.25);
  });

  it("goes round light only if it avoids it", () => {
    const map = ["@...,,,,...>", "....,,,,....", "............"];
    const shareWith = (avoidLight) =>
      runScenario(parseScenario({ map, players: [{ bot: { name: "thief", options: { avoidLight } } }] })).metrics
        .shareInLight;
    expect([shareWith(true), shareWith(false) > 0]).toEqual([0, true]);
  });

  it("strikes what bars its only way, even if it does not fight", () => {
    const players = [{ bot: { name: "thief", options: { fight: false } }, hp: 99 }];
    const run = runScenario(parseScenario({ map: "@......>", players, monsters: [{ kind: "goblin" }] }));
    expect([run.metrics.escaped, ofType(run, "monsterDied").length]).toEqual([1, 1]);
  });
});

describe.each([
  ["warden", vigil],
  ["thief", async () => changeScenario(await loadScenario(DARK_FLOOR), { "players.0.bot": "thief" })],
  ["camper", () => vigil({ "players.0.bot": { name: "camper", options: { at: [9, 5] } } })],
])("the %s", (name, load) => {
  const bot = { warden, thief, camper }[name];

  it("is pure, and plays the same when a user's bot calls it with a whole, frozen view", async () => {
    const scenario = await load();
    const textOf = (value) => JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? part.join("") : part));
    const twice = (view, memory, random, context) => {
      const before = textOf(memory);
      const again = () => textOf(bot(view, memory, () => 0.3, context).actions);
      expect(again()).toBe(again());
      expect(textOf(memory)).toBe(before);
      return bot(view, memory, random, context);
    };
    const shortly = changeScenario(scenario, { "end.afterMs": 40_000 });
    const wrapped = runScenario({ ...shortly, module: { bots: { [name]: twice } } }, { timeoutMs: 60_000 });
    expect(wrapped.events.length).toBeGreaterThan(10);
    expect(wrapped.events).toEqual(runScenario(shortly).events);
  });

  it("gets a lazy view that equals viewFor in every field", async () => {
    const scenario = await load();
    for (const afterMs of [1, 4000, 9000, 16_000, 25_000]) {
      const { state } = runScenario(changeScenario(scenario, { "end.afterMs": afterMs }));
      for (const player of state.players) {
        for (const [key, value] of Object.entries(viewFor(state, player.id)))
          expect(new LazyView(state, player)[key], key).toEqual(value);
      }
    }
  });
});
