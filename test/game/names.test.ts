import { afterEach, describe, expect, it } from "vitest";
import {
  createGame,
  entityStatus,
  eventsFor,
  loadGame,
  parseAction,
  parseConfig,
  parseMap,
  parsePlayerAction,
  possibleKinds,
  recordReplay,
  saveGame,
  saveReplay,
  step,
  verifyReplay,
  viewFor,
} from "../../src/index.js";
import { checkInvariants } from "../../src/testing/index.js";
import { at, errorOf, expectRefusal, gameOn, play } from "../support/scene.js";

const PROTOTYPE_KEYS = Object.getOwnPropertyNames(Object.prototype);
const plain = gameOn("@....");

afterEach(() => expect(Object.getOwnPropertyNames(Object.prototype)).toEqual(PROTOTYPE_KEYS));

// A computed key is an own property, as it is after JSON.parse, even when it is "__proto__".
describe.each(["__proto__", "constructor", "toString", "hasOwnProperty"])("the name %s", (name) => {
  it("is an id like any other, through saves, replays and views", () => {
    const setup = {
      seed: name,
      map: parseMap("@....", { rooms: [{ id: name, kind: name, x: 0, y: 0, width: 5, height: 1 }] }),
      players: [{ id: name, inventory: [{ type: "torch", id: name }] }],
    };
    const actions = [
      { type: "spawnMonster", id: name, kind: "orc", position: at(1, 0) },
      { type: "spawnEntity", id: name, kind: "spirit", position: at(3, 0) },
      { type: "setLight", id: name, position: at(2, 0), radius: 4, intensity: 255 },
      { type: "setRoomLight", roomId: name, on: false },
      { type: "lightTorch", playerId: name, itemId: name },
      { type: "attackMonster", playerId: name, monsterId: name },
      { type: "attemptHunt", entityId: name },
      { type: "advance", ms: 3000 },
    ];
    const game = createGame(setup);
    const result = play(game, ...actions);
    checkInvariants(game, result);
    expect(entityStatus(result.state, name).huntPhase).toBe("hunting");
    expect(viewFor(result.state, name)).toMatchObject({ monsters: [{ id: name, hp: 6 }], entities: [{ id: name }] });
    expect(possibleKinds(game.config, eventsFor(game, result, name), name)).toHaveLength(6);
    expect(loadGame(saveGame(result.state))).toEqual(result.state);
    expect(verifyReplay(saveReplay(recordReplay(setup, actions))).state).toEqual(result.state);
  });

  it("finds nothing that was not given it", () => {
    expectRefusal(plain, { type: "lightTorch", playerId: name }, "noSuchPlayer");
    expectRefusal(plain, { type: "removeMonster", monsterId: name }, "noSuchMonster");
    expectRefusal(plain, { type: "removeEntity", entityId: name }, "noSuchEntity");
    expectRefusal(plain, { type: "removeItem", itemId: name }, "noSuchItem");
    expect(errorOf(() => viewFor(plain, name)).code).toBe("unknownId");
  });

  it("is no kind, action, item type or terrain", () => {
    for (const action of [
      { type: name },
      { type: "spawnMonster", kind: name, position: at(1, 0) },
      { type: "spawnEntity", kind: name, position: at(1, 0) },
      { type: "applyProtection", itemType: name },
      { type: "addItem", item: { type: name }, to: {} },
      { type: "setTile", position: at(1, 0), terrain: name },
      { type: "setConfig", config: { monsters: { imp: { extends: name } } } },
    ]) {
      expect(errorOf(() => step(plain, action)).message).toContain(`"${name}"`);
    }
  });

  it.each([
    ["a setup", (extra) => createGame({ seed: 1, ...extra })],
    ["an action", (extra) => step(plain, { type: "endTurn", ...extra })],
    ["a client's action", (extra) => parsePlayerAction({ type: "updatePlayer", ...extra }, "ada")],
    ["a config", (extra) => parseConfig(extra)],
    ["a group of knobs", (extra) => parseConfig({ hunt: extra })],
    ["the kinds", (extra) => parseConfig({ monsters: extra })],
    ["a stored change of config", (extra) => parseAction({ type: "setConfig", config: extra })],
    ["a save", (extra) => loadGame(JSON.stringify({ ...plain, ...extra }))],
    [
      "a replay's setup",
      (extra) => verifyReplay(JSON.stringify({ ...recordReplay({ seed: 1 }, []), setup: { seed: 1, ...extra } })),
    ],
  ])("is reported as an unknown key of %s", (_, open) => {
    expect(errorOf(() => open({ [name]: { hp: 1 } })).message).toContain(name);
  });
});

it("takes constructor as the name of a new kind", () => {
  const state = gameOn("@.", { config: { monsters: { constructor: { extends: "orc", hp: 3 } } } });
  const { monsters } = loadGame(
    saveGame(play(state, { type: "spawnMonster", kind: "constructor", position: at(1, 0) }).state),
  );
  expect(monsters).toMatchObject([{ kind: "constructor", hp: 3 }]);
});
