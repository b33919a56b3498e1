import { describe, expect, it } from "vitest";
import { tellStory } from "../../scripts/golden/story.js";
import {
  advance,
  createGame,
  hashState,
  loadGame,
  loadReplay,
  parseMap,
  remember,
  run,
  saveReplay,
  step,
  terrainAt,
  verifyReplay,
  viewFor,
} from "../../src/index.js";
import { checkInvariants } from "../../src/testing/index.js";
import { goldenFiles, readGolden } from "./files.js";
import { nightWatch } from "./night-watch.js";
import { tollRoad } from "./toll-road.js";

describe.each(goldenFiles(/^replays\/.*\.json$/))("%s", (path) => {
  it("tells the same story", () => {
    const { setup, steps } = loadReplay(readGolden(path));
    let state = createGame(setup);
    const game = steps.map(({ action }) => {
      const result = step(state, action);
      state = result.state;
      return { action, result };
    });
    expect(tellStory(game)).toBe(readGolden(path.replace(/json$/, "txt")));
  });

  it("gives the same hashes", () => {
    expect(verifyReplay(readGolden(path)).message).toBeUndefined();
  });
});

describe("the files of every format version so far", () => {
  it("include the current version's", () => {
    const { formatVersion } = createGame({ seed: 1 });
    expect(goldenFiles(new RegExp(`^version-${formatVersion}/.*\\.save\\.json$`)).length).toBeGreaterThanOrEqual(3);
  });

  it.each(goldenFiles(/^version-\d+\/.*\.save\.json$/))("%s opens with all that it holds, and plays on", (path) => {
    const { checksum: _checksum, formatVersion: _formatVersion, ...held } = JSON.parse(readGolden(path));
    const state = loadGame(readGolden(path));
    expect(state).toMatchObject(held);
    checkInvariants(state, advance(state, { ms: 130_000 }));
  });

  it.each(goldenFiles(/^version-\d+\/.*\.replay\.json$/))("%s verifies", (path) => {
    expect(verifyReplay(readGolden(path)).message).toBeUndefined();
  });
});

describe("the stored files of a ruleset", () => {
  it("open with all that they hold", () => {
    const text = readGolden("rulesets/toll-road.save.json");
    const { checksum, formatVersion: _formatVersion, ...held } = JSON.parse(text);
    expect(tollRoad.loadGame(text)).toMatchObject(held);
    expect(hashState(tollRoad.loadGame(text))).toBe(checksum);
  });

  it.each(["setup", "state"])("verify from a %s", (start) => {
    expect(tollRoad.verifyReplay(readGolden(`rulesets/from-${start}.replay.json`)).message).toBeUndefined();
  });
});

describe("the files of 0.2.0", () => {
  const rulesOf = (path) =>
    path.includes("night-watch") ? nightWatch : { createGame, loadGame, loadReplay, verifyReplay };

  it.each(goldenFiles(/^0\.2\.0\/.*\.save\.json$/))("%s opens with all that it holds", (path) => {
    const { checksum, ...held } = JSON.parse(readGolden(path));
    const state = rulesOf(path).loadGame(readGolden(path));
    expect(state).toMatchObject(held);
    expect(hashState(state)).toBe(checksum);
  });

  /** The games that met a rule which was wrong, and the action at which they did. */
  const CORRECTED = {
    "0.2.0/seam.from-setup.replay.json": "at action 1 (endTurn",
    "0.2.0/seam.from-state.replay.json": "at action 0 (endTurn",
    "0.2.0/slammed-door.from-setup.replay.json": "at action 3 (closeDoor",
    "0.2.0/slammed-door.from-state.replay.json": "at action 2 (closeDoor",
  };
  const sound = goldenFiles(/^0\.2\.0\/.*\.replay\.json$/).filter((path) => !(path in CORRECTED));

  it.each(sound)("%s verifies, and again once it is saved anew", (path) => {
    const rules = rulesOf(path);
    expect(rules.verifyReplay(readGolden(path)).message).toBeUndefined();
    expect(rules.verifyReplay(saveReplay(loadReplay(readGolden(path)))).message).toBeUndefined();
    expect(rules.verifyReplay(saveReplay(rules.loadReplay(readGolden(path)))).message).toBeUndefined();
  });

  it.each(Object.entries(CORRECTED))("%s says where it met a corrected rule", (path, where) => {
    expect(verifyReplay(readGolden(path)).message).toContain(where);
  });

  it.each(sound.filter((path) => path.includes("from-setup")))("%s has a setup that starts the same game", (path) => {
    const { setup, startHash } = rulesOf(path).loadReplay(readGolden(path));
    expect(hashState(rulesOf(path).createGame(setup))).toBe(startHash);
  });
});

describe("the files of 0.3.0", () => {
  it.each([1, 2, 3, 4])("generated-%i opens with all that it holds, and is where its replay ends", (number) => {
    const text = readGolden(`0.3.0/generated-${number}.save.json`);
    const { checksum, ...held } = JSON.parse(text);
    const state = loadGame(text);
    expect(state).toMatchObject(held);
    expect(hashState(state)).toBe(checksum);
    const verdict = verifyReplay(readGolden(`0.3.0/generated-${number}.replay.json`));
    expect([verdict.message, verdict.state]).toEqual([undefined, state]);
  });

  it("a memory of a floor opens with all that it holds, and takes another view", () => {
    const stored = JSON.parse(readGolden("0.3.0/cellar.memory.json"));
    const beyondTheDoor = createGame({ seed: 1, depth: 1, map: parseMap("#######\n#####@#\n####+.#\n#######") });
    const memory = remember(stored, viewFor(beyondTheDoor));
    const row = [0, 1, 2, 3, 4, 5].map((x) => terrainAt(memory, { x, y: 1 }));
    expect(row).toEqual(["wall", "floor", "floor", "hidingSpot", "wall", "floor"]);
    expect(memory.markers).toEqual(expect.arrayContaining(stored.markers));
    expect(memory.groundItems).toEqual(stored.groundItems);
  });
});

it("a beam that follows its holder's walk changes no hash, so that older replays of a flashlight hold", () => {
  const beam = {
    type: "setLight",
    id: "beam",
    holder: { playerId: "player-1" },
    radius: 5,
    intensity: 99,
    coneDegrees: 60,
  };
  const walked = run(createGame({ seed: 1, players: [{}] }), [beam, { type: "movePlayer", to: { x: -1, y: 0 } }]).state;
  const [{ heading, ...asStored }] = walked.lights;
  expect([heading, hashState(walked)]).toEqual([{ x: -1, y: 0 }, hashState({ ...walked, lights: [asStored] })]);
});
