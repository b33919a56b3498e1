import { describe, expect, it } from "vitest";
import * as z from "zod";
import { computeLightMap, createGame, defineRuleset, parseMap, run, step, viewFor } from "../../src/index.js";
import { applyChange } from "../../src/kernel/json-diff.js";
import { changeScenario, describeEvent, loadScenario, parseScenario, runScenario } from "../../src/sim/index.js";
import { preparedOf } from "../../src/sim/loading/parse.js";
import { narrateScenario } from "../../src/sim/questions/run.js";
import { rulesOf } from "../../src/sim/scenario/rules.js";
import { drawableState } from "../../src/sim/watch/frame.js";
import { recordingOfReplay, recordingOfRun } from "../../src/sim/watch/watch.js";
import { describeAction, describeEventIn } from "../../src/sim/words/describe.js";
import { ruledBy, steeredBy } from "./lab.js";

const record = (scenario, spotlight?) => recordingOfRun(preparedOf(scenario), 1, 5000, "A run", spotlight);
const textsOf = ({ logs }, side = 0) => logs[side].lines.map(({ text }) => text);
function framesOf({ first, changes }) {
  const frames = [first];
  for (const change of changes) frames.push(applyChange(frames.at(-1), change, () => expect.unreachable()));
  return frames;
}

const idle = () => [];
const east = () => [{ type: "walkPlayer", by: { x: 1, y: 0 } }];
const HALL = { text: "@....>", rooms: [{ id: "hall", x: 0, y: 0, width: 5, height: 1 }] };
const stay = (forMs) => ({ map: HALL, objective: { room: "hall", forMs }, end: { afterMs: 9000 } });

/** Digging gives gold, and the third time the miner finds a relic. */
const MINE = {
  data: z.object({ gold: z.int().default(0) }),
  actions: {
    digDeep: {
      byPlayers: true,
      apply: ({ data }, { playerId }) => [
        { type: "setData", data: { gold: data.gold + 1 } },
        data.gold === 2 && { type: "addItem", item: { type: "other", name: "relic" }, to: { playerId } },
      ],
    },
  },
  view: ({ data }) => ({ goldFound: data.gold }),
};
const dig = () => [{ type: "game/digDeep" }];

describe("a recording's ending", () => {
  const won = (value) => ({ metrics: { won: () => value }, map: "@.>", act: east });
  const orc = { map: "@.#>", monsters: [{ kind: "orc", position: { x: 1, y: 0 } }], end: { afterMs: 60_000 } };
  const bell = { onTurn: () => [{ type: "announce", name: "bell" }] };
  it.each([
    ["Won", "success", /^player-1 leaves at \([^)]*\)\.$/, () => steeredBy(east, stay(1000))],
    ["Lost", "harm", /without winning\. Not done: spend 0:08 in the room "hall"\.$/, () => steeredBy(east, stay(8000))],
    ["Lost", "harm", /^Time runs out\.$/, () => steeredBy(idle, stay(1000))],
    ["Lost", "harm", /^player-1 dies at \(0, 0\), killed by orc 1\.$/, () => steeredBy(idle, orc)],
    ["Survived", "success", /^Time runs out\.$/, () => steeredBy(idle)],
    ["Won", "success", /leaves at \([^)]*\)\.$/, () => ruledBy({}, won(true))],
    ["Lost", "harm", /without winning\.$/, () => ruledBy({}, won(false))],
    ["Partly won", "hunt", /leaves at \([^)]*\)\.$/, () => ruledBy({}, won(0.5))],
    [
      "Ended",
      undefined,
      /^The run ends since "bell" is announced\.$/,
      () => ruledBy(bell, { end: { onEvent: "bell" } }),
    ],
  ])("is %s, in the tone %s, because of %s", (verdict, tone, reasons, scenario) => {
    const { ending, logs } = record(scenario());
    expect([ending.verdict, ending.tone]).toEqual([verdict, tone]);
    expect(ending.reasons).toMatch(reasons);
    expect(logs[0].lines.at(-1).text).toBe(`${verdict}. ${ending.reasons}`);
  });

  it("paints a player's leaving as a success only if it was one", () => {
    const toneOf = (forMs) => record(steeredBy(east, stay(forMs))).logs[1].lines.at(-1).tone;
    expect([toneOf(1000), toneOf(8000)]).toEqual(["success", "harm"]);
  });

  it("says that the first escape stopped a team's run", () => {
    const players = [{ bot: "thief" }, { bot: "mine" }];
    const { ending } = record(steeredBy(idle, { map: "@.>", players, end: { onFirstEscape: true } }));
    expect(ending).toMatchObject({ verdict: "Partly won", reasons: expect.stringContaining("at the first escape") });
  });
});

it("ticks off each part of the goal when it is met", () => {
  const frames = framesOf(record(steeredBy(east, stay(1000))));
  expect(frames[0].goal.map(({ text }) => text)).toEqual([
    'Spend 0:01 in the room "hall"',
    "Then leave alive before 0:09",
  ]);
  expect(frames.find(({ goal }) => goal[0].isDone).timeMs).toBe(1000);
  expect(frames.filter(({ goal }) => goal[1].isDone)).toEqual([frames.at(-1)]);
});

describe("a recording of a ruleset's game", () => {
  it("tells its actions and items by name, and shows its view as it changes", () => {
    const recording = record(ruledBy(MINE, { act: dig }));
    expect(textsOf(recording, 1).slice(2, 4)).toEqual(["player-1: dig deep", "player-1 gets the relic"]);
    const facts = framesOf(recording).map(({ views }) => views[0].facts);
    expect(facts.slice(0, 2)).toEqual([[["gold found", "0"]], [["gold found", "1"]]]);
  });

  it("holds no data, knob or part of a view that it does not show", () => {
    const data = { note: "SECRET" };
    const thing = { type: "other", name: "relic", data };
    const position = { x: 3, y: 0 };
    const onFloor = () => [
      { type: "setLight", id: "lamp", position, radius: 2, intensity: 99, data },
      { type: "addItem", item: thing, to: { position } },
      { type: "addItem", item: { type: "torch", data }, to: { playerId: "player-1" } },
      { type: "spawnMonster", kind: "shopkeeper", position, data, pocketConsumable: { ...thing, name: "SECRET" } },
      { type: "spawnEntity", kind: "spirit", position, data },
    ];
    const view = () => ({ plan: [...Array(200).keys(), "SECRET"] });
    const knobs = z.object({ word: z.string().default("SECRET") });
    const players = [{ bot: "mine", data, loadout: ["salt"] }];
    const act = () => [{ type: "applyProtection", itemType: "salt" }];
    const recording = record(ruledBy({ onFloor, view, knobs }, { players, data, act }));
    const { placedItems, groundItems, views } = framesOf(recording).at(-1);
    expect([placedItems.length, groundItems.length, views[0].facts]).toEqual([1, 1, [["plan", "a list of 201"]]]);
    expect(JSON.stringify(recording)).not.toContain("SECRET");
  });

  it("shows what led to another floor on the one that was left", () => {
    const map = parseMap("@.\n..");
    const stairs = [
      { type: "announce", name: "down" },
      { type: "enterFloor", map },
    ];
    const onTurn = ({ state }) => state.map.height === 1 && stairs;
    const recording = record(ruledBy({ onTurn }));
    const frames = framesOf(recording);
    expect(recording.logs[0].lines.slice(0, 2).map(({ frame }) => frames[frame].map.height)).toEqual([1, 2]);
  });
});

it("a drawable state gives the same light and sight as the whole one", async () => {
  for (const name of ["vigil", "dark-floor"]) {
    const scenario = changeScenario(await loadScenario(`examples/scenarios/${name}.yaml`), { "end.afterMs": 20_000 });
    const { setup, steps } = runScenario(scenario).replay;
    const { state } = run(
      createGame(setup),
      steps.slice(0, 80).map(({ action }) => action),
    );
    const seenIn = (shown) => {
      const { tiles, monsters, entities, footprints } = viewFor(shown);
      return [computeLightMap(shown).rgba, tiles, monsters.map(({ id }) => id), entities, footprints.length];
    };
    expect(seenIn(JSON.parse(JSON.stringify(drawableState(state))))).toEqual(seenIn(state));
  }
});

describe("the moment of a recording", () => {
  it.each([
    ["game/digDeep", "player-1: dig deep", 0],
    ["relic", "player-1 gets the relic", 1000],
    ["rope", "Lost. Time runs out.", 3000],
    [undefined, "Lost. Time runs out.", 3000],
  ])("with the subject %s is when %s", (subject, text, atMs) => {
    expect(record(ruledBy(MINE, { act: dig }), { caption: "Look.", subject })).toMatchObject({
      caption: "Look.",
      moment: { text, atMs },
    });
  });

  it("is when an entity meets the salt, and not when it is poured", async () => {
    const vigil = changeScenario(await loadScenario("examples/scenarios/vigil.yaml"), { "end.afterMs": 30_000 });
    const { moment } = record(vigil, { subject: "salt" });
    expect(moment.text).toMatch(/^\w+ 1 (leaves a footprint in|crosses) the salt/);
  });
});

it("each round of an exploit has a frame, though it takes no time", () => {
  const ruleset = defineRuleset({ name: "game", ...MINE });
  const wait = { type: "advance", ms: 1000 };
  const replay = ruleset.recordReplay({ map: parseMap("@"), seed: 1 }, [wait, ...dig(), ...dig(), ...dig()]);
  const frames = framesOf(recordingOfReplay(rulesOf(ruleset), replay, "A gain"));
  expect(frames.map(({ timeMs }) => timeMs)).toEqual([0, 250, 500, 750, 1000, 1000, 1000, 1000]);
  expect(frames.slice(-3).map(({ views }) => views[0].facts)).toEqual(["1", "2", "3"].map((n) => [["gold found", n]]));
});

it("names an entity's kind in the whole story, and not in a player's", () => {
  const entities = [{ kind: "demon", position: { x: 2, y: 0 } }];
  const recording = record(
    parseScenario({ map: "@..", players: [{ bot: "camper", sanity: 0 }], entities, end: { afterMs: 60_000 } }),
  );
  expect([textsOf(recording).includes("demon 1 hunts"), textsOf(recording, 1).includes("entity-1 hunts")]).toEqual([
    true,
    true,
  ]);
  expect(textsOf(recording, 1).join()).not.toContain("demon");
});

describe("the words of an event", () => {
  const position = { x: 0, y: 0 };
  const lamp = { type: "setLight", id: "lamp", position, radius: 2, intensity: 99 };
  const relic = (to) => ({ type: "addItem", item: { type: "other", name: "relic" }, to });
  const hurt = (amount) => ({ type: "damagePlayer", amount });
  it.each([
    ['the light "lamp" shines at (0, 0)', [lamp]],
    ['the light "lamp" is off at (0, 0)', [{ ...lamp, on: false }]],
    ["the relic appears at (0, 0)", [relic({ position })]],
    ["player-1 picks up the relic", [relic({ position }), { type: "pickUpItem", itemId: "item-1" }]],
    ["player-1 drops the relic at (0, 0)", [relic({ playerId: "player-1" }), { type: "dropItem", itemId: "item-1" }]],
    ["player-1 no longer has the relic", [relic({ playerId: "player-1" }), { type: "removeItem", itemId: "item-1" }]],
    [
      "the tile at (1, 0) becomes a locked door",
      [{ type: "setTile", position: { x: 1, y: 0 }, terrain: "lockedDoor" }],
    ],
    ["player-1 loses 19.99 hp and has 0.01 left", [hurt(19.99)]],
    ["the body of player-1 is removed", [hurt(20), { type: "removePlayer" }]],
  ])("are true: %s", (words, actions) => {
    const { state } = run(createGame({ map: parseMap("@."), seed: 1 }), actions.slice(0, -1));
    const after = step(state, actions.at(-1));
    expect(describeEventIn([state, after.state], after.events[0])).toBe(words);
  });

  it("are given for each event of a run, in order", () => {
    const { run, words } = narrateScenario(
      ruledBy(MINE, { act: dig, lights: [{ position, radius: 2, intensity: 99 }] }),
      {},
    );
    expect(run.events.map(({ type }) => type)).toEqual(["lightSet", "itemAdded"]);
    expect(words()).toEqual([expect.stringContaining("shines"), "player-1 gets the relic"]);
  });

  it("do not guess whether a light is on", () => {
    expect(describeEvent({ type: "lightSet", atMs: 0, lightId: "lamp", position })).toBe(
      'the light "lamp" is set at (0, 0)',
    );
  });
});

it("a ruleset's action is told with its input", () => {
  const action = {
    type: "game/setTrap",
    playerId: "Ada",
    paced: true,
    position: { x: 1, y: 2 },
    isArmed: true,
    bait: ["\n"],
  };
  expect(describeAction(action)).toBe("Ada: set trap at (1, 2) (is armed: yes, bait: \\u000a)");
});
