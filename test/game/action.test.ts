import { describe, expect, it } from "vitest";
import { parseAction, parsePlayerAction } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { at, errorOf } from "../support/scene.js";

describe("parseAction", () => {
  it("returns a clean copy", () => {
    const action = { type: "movePlayer", to: { x: -0, y: 2, length: 2 } };
    expect(parseAction(action)).toStrictEqual({ type: "movePlayer", to: at(0, 2) });
  });

  it("copies a change of config, and checks all of it that needs no game", () => {
    const config = { hunt: { durationMs: { min: 90_000 } }, monsters: { imp: { hp: 2 } } };
    const parsed = parseAction({ type: "setConfig", config });
    expect(parsed.config).toEqual(config);
    expect(parsed.config.hunt).not.toBe(config.hunt);
    expect(errorOf(() => parseAction({ type: "setConfig", config: { hunt: { warning: 1 } } })).message).toMatch(
      /"warningMs"/,
    );
    expect(errorOf(() => parseAction({ type: "setConfig", config: { players: { hp: Infinity } } })).message).toMatch(
      /Infinity/,
    );
  });

  it("lists every fault", () => {
    const { faults } = errorOf(() =>
      parseAction({ type: "setLight", id: "", position: at(0, 0), radius: 1.5, hue: 1 }),
    );
    expect(faults.map(({ path }) => path.join()).sort()).toEqual(["hue", "id", "intensity", "radius"]);
  });
});

describe("parsePlayerAction", () => {
  it.each([
    { type: "movePlayer", to: at(1, 2) },
    { type: "attackMonster", monsterId: "m" },
    { type: "applyProtection", itemType: "salt", position: at(1, 1), lineEnd: at(2, 1) },
    { type: "lightTorch" },
    { type: "douseTorch", playerId: "ada" },
    { type: "dropItem", itemId: "i" },
    { type: "pickUpItem" },
    { type: "selectLoadout", loadout: ["sage"] },
    { type: "updatePlayer", sneaking: true, uvLight: true, electronics: false, speaking: true },
  ])("makes $type the sender's own", (action) => {
    expect(parsePlayerAction(action, "ada")).toStrictEqual({ ...action, playerId: "ada", paced: true });
  });

  it.each([
    [{ type: "advance", ms: 1 }, /type: got "advance"/],
    [{ type: "damagePlayer", playerId: "ada", amount: 1 }, /type: got "damagePlayer"/],
    [{ type: "addItem", item: { type: "torch" }, to: {} }, /type: got "addItem"/],
    [{ type: "lightTorch", playerId: "bob" }, /playerId: got "bob", but the sender is "ada"/],
    [{ type: "lightTorch", playerId: null }, /playerId: got null/],
    [{ type: "movePlayer", to: at(1, 1), teleport: true }, /teleport: .*only the host/],
    [{ type: "updatePlayer", hp: 99 }, /hp: .*only the host/],
    [{ type: "updatePlayer", sanity: 0 }, /sanity: .*only the host/],
    [{ type: "updatePlayer", brightness: null }, /brightness: .*only the host/],
    [{ type: "selectLoadout", loadout: [{ id: "x", type: "sage", charges: 99 }] }, /loadout\[0\]/],
    [{ type: "movePlayer", to: at(1e300, 0) }, /to\.x/],
    ['{"type":"lightTorch"}', /Use an object/],
    [[], /a list of 0/],
  ])("throws for %j", (action, message) => {
    expectError(() => parsePlayerAction(action, "ada"), "invalidInput", message);
  });

  it("offers a client only the keys that it may send", () => {
    const messageFor = (action) => errorOf(() => parsePlayerAction(action, "ada")).message;
    expect(messageFor({ type: "movePlayer", to: at(1, 1), teleprt: true })).toMatch(/Use one of "playerId", "to"\.$/);
    expect(messageFor({ type: "updatePlayer", xp: 1 })).not.toMatch(/hp|sanity|brightness/);
    expect(messageFor({ type: "updatePlayer", sneking: true })).toMatch(/Did you mean "sneaking"/);
  });

  it("takes a key of the host's that is undefined as left out", () => {
    const action = { type: "movePlayer", to: at(1, 1), teleport: undefined };
    expect(parsePlayerAction(action, "ada")).toEqual({
      type: "movePlayer",
      to: at(1, 1),
      playerId: "ada",
      paced: true,
    });
  });

  it("needs the sender's id", () => {
    expect(errorOf(() => parsePlayerAction({ type: "lightTorch" })).message).toMatch(/playerId: got nothing/);
  });
});
