import { describe, expect, it } from "vitest";
import {
  createGame,
  hashState,
  loadReplay,
  parseMap,
  recordReplay,
  saveGame,
  saveReplay,
  verifyReplay,
} from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { after, at } from "../support/scene.js";
import { actions, busyGame, edited, setup } from "./busy-game.js";

const replay = recordReplay(setup, actions);
const text = saveReplay(replay);

describe("a replay", () => {
  it("holds the hash of the state after each action", () => {
    expect(replay.startHash).toBe(hashState(createGame(setup)));
    expect(replay.steps).toEqual(
      actions.map((action, index) => ({
        action,
        hash: hashState(after(createGame(setup), ...actions.slice(0, index + 1))),
      })),
    );
  });

  it.each([
    ["an object", replay],
    ["its own text", text],
    ["plain JSON", JSON.stringify(replay)],
    ["text with a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("verifies as %s, and gives the last state", (_, stored) => {
    expect(verifyReplay(stored)).toEqual({ ok: true, state: busyGame });
    expect(loadReplay(stored)).toStrictEqual(replay);
  });

  it("is saved with one action a line, and saves again to the same text", () => {
    expect(text.split("\n").filter((line) => line.includes('"action"'))).toHaveLength(actions.length);
    expect(saveReplay(loadReplay(text))).toBe(text);
  });

  it("may have no map and no actions", () => {
    expect(verifyReplay(saveReplay(recordReplay({ seed: 1, map: null }, []))).state).toEqual(createGame({ seed: 1 }));
  });

  it("keeps a refused action, and goes on after it", () => {
    const { startHash, steps } = recordReplay(setup, [{ type: "lightTorch", playerId: "ada" }, { type: "endTurn" }]);
    expect(steps.map(({ hash }) => hash === startHash)).toEqual([true, false]);
  });

  it("keeps nothing of the objects that it was recorded from", () => {
    const given = structuredClone({
      setup,
      actions: [actions[0], { type: "setConfig", config: { players: { hp: 2 } } }],
    });
    const recorded = recordReplay(given.setup, given.actions);
    given.setup.config.monsters.imp.hp = 5;
    given.setup.players.pop();
    given.actions[0].position.x = 7;
    given.actions[1].config.players.hp = 3;
    expect(verifyReplay(recorded).ok).toBe(true);
  });

  it("names the action that cannot be recorded", () => {
    const unknown = { type: "spawnEntity", kind: "elf", position: at(1, 1) };
    expectError(() => recordReplay(setup, [actions[0], unknown]), "unknownKind", /actions\[1\]: .*"elf"/);
  });
});

describe("verifyReplay", () => {
  it("names the first action that differs, and gives the state that it led to", () => {
    const verdict = verifyReplay(edited(replay, "steps.10.action.ms", 3300));
    expect(verdict).toMatchObject({
      ok: false,
      index: 10,
      action: { type: "advance", ms: 3300 },
      expectedHash: replay.steps[10].hash,
    });
    expect(verdict.state.timeMs).toBe(3300);
    expect(verdict.message).toMatch(/at action 10 \(advance, at 3300 ms\)/);
  });

  it("blames the setup when the game differs from the start", () => {
    expect(verifyReplay(edited(replay, "setup.seed", "other"))).toMatchObject({ ok: false, index: -1, action: null });
  });

  it.each([
    [text.slice(0, -40), /truncated/],
    [saveGame(busyGame), /save.*loadGame/],
    [edited(replay, "formatVersion", 2), /newer.*Update/],
    [edited(replay, "setup", undefined), /setup: got nothing/],
    [edited(replay, "setup.seed", null), /setup\.seed: got null/],
    [edited(replay, "setup.config.monsters.imp.hp", 0), /setup\.config\.monsters\.imp\.hp: got 0/],
    [edited(replay, "setup.map.width", 3), /setup\.map\.rows\[0\]/],
    [edited(replay, "steps.3.hash", "xyz"), /steps\[3\]\.hash/],
    [edited(replay, "steps.3.action.radius", 99), /steps\[3\]\.action\.radius: got 99/],
    [edited(replay, "steps.1.action.kind", "elf"), /steps\[1\]\.action\.kind: got "elf"/],
    [edited(replay, "steps.6.action.playerId", undefined), /steps\[6\]\.action\.playerId/],
  ])("throws for the damaged file %#, and names the place", (stored, message) => {
    expectError(() => verifyReplay(stored), "invalidReplay", message);
  });
});

describe("a replay with a hash every so many actions", () => {
  const start = { seed: 3, map: parseMap("@.........") };
  const turns = [
    { type: "spawnMonster", kind: "orc", position: { x: 9, y: 0 } },
    { type: "dropItem" },
    ...new Array(8).fill({ type: "advance", ms: 1000 }),
  ];
  const text = saveReplay(recordReplay(start, turns, { hashEvery: 4 }));

  it("has the hashes of a full one at those actions and the last, and no others", () => {
    const full = recordReplay(start, turns);
    const { steps, hashEvery } = loadReplay(text);
    expect(steps).toEqual(full.steps.map((step, index) => ([3, 7, 9].includes(index) ? step : { ...step, hash: "" })));
    expect([hashEvery, text.match(/"hash"/g).length, "hashEvery" in full]).toEqual([4, 3, false]);
    expect(verifyReplay(text)).toEqual(verifyReplay(full));
  });

  it("names the stretch in which it differs", () => {
    const edited = JSON.parse(text);
    edited.steps[5].action.ms = 1;
    expect(verifyReplay(edited)).toMatchObject({
      ok: false,
      index: 7,
      message: expect.stringContaining("within actions 4 to 7"),
    });
  });

  it.each([3, 9])("does not open without the hash of step %i", (index) => {
    const edited = JSON.parse(text);
    delete edited.steps[index].hash;
    expectError(() => loadReplay(edited), "invalidReplay", `steps[${index}].hash: is not a state's hash`);
  });

  it("blames an error on the action itself", () => {
    const wrong = turns.with(6, { type: "spawnMonster", kind: "ork", position: { x: 1, y: 0 } });
    expectError(() => recordReplay(start, wrong, { hashEvery: 4 }), "unknownKind", "actions[6]");
    expectError(() => recordReplay(start, turns, { hashEvery: 0 }), "invalidInput", "hashEvery: got 0");
  });
});
