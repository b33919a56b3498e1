import { describe, expect, it } from "vitest";
import { defineRuleset, parsePlayerAction, step } from "../../src/index.js";
import { dungeon, spawn } from "../support/dungeon.js";
import { after, at } from "../support/scene.js";

const sent = (action) => parsePlayerAction(action, "player-1");
const answerTo = (state, action) => step(state, sent(action)).refusal;
const relicAt = (x) => ({
  type: "addItem",
  item: { id: "relic", type: "other", name: "relic" },
  to: { position: at(x, 0) },
});

describe.each([true, false])("with pace.enabled %s, a client's refusal", (enabled) => {
  const floor = (drawing, setup) => dungeon(drawing, { config: { pace: { enabled } }, ...setup });

  it("is the same for a monster in the dark as for none", () => {
    const blow = { type: "attackMonster", monsterId: "a" };
    expect(answerTo(floor("@..a"), blow)).toEqual({ ...answerTo(floor("@..."), blow), code: "noSuchMonster" });
    expect(answerTo(floor("@..a", { depth: 1 }), blow).code).toBe("outOfReach");
  });

  it.each([{ itemId: "relic" }, {}])("is the same for an item in the dark as for none: %j", (choice) => {
    const take = { type: "pickUpItem", ...choice };
    expect(answerTo(after(floor("@..."), relicAt(3)), take)).toEqual({
      ...answerTo(floor("@..."), take),
      code: "noSuchItem",
    });
    expect(answerTo(after(floor("@...", { depth: 1 }), relicAt(3)), take).code).toBe("outOfReach");
  });

  it.each([
    [{ position: at(2, 0) }, "blocked"],
    [{ position: at(3, 0) }, "outOfReach"],
    [{ lineEnd: at(2, 0) }, "blocked"],
  ])("does not name the terrain behind a wall, nor the map's edge: %j", (place, code) => {
    const pour = { type: "applyProtection", itemType: "salt", ...place };
    const answers = ["@#..", "@###", "@#++", "@#"].map((drawing) =>
      answerTo(floor(drawing, { players: [{ loadout: ["salt"] }] }), pour),
    );
    expect(answers).toEqual(Array(4).fill({ ...answers[0], code }));
  });
});

it("an id that the player does not see never reaches a ruleset's instead", () => {
  const rules = defineRuleset({
    name: "archery",
    instead: { attackMonster: (_, { monsterId }) => [{ type: "damageMonster", monsterId, amount: 1 }] },
  });
  const { map } = dungeon("@....");
  const shotAt = (depth) =>
    rules.run(rules.createGame({ seed: 1, map, depth }), [
      spawn(at(4, 0), { id: "a" }),
      sent({ type: "attackMonster", monsterId: "a" }),
    ]);
  expect(shotAt(1)).not.toHaveProperty("refusal");
  expect([shotAt(1).refusals, shotAt(4).refusals[0].code]).toEqual([undefined, "noSuchMonster"]);
});

describe("under a ruleset", () => {
  const wound = { type: "damageMonster", monsterId: "traitor", amount: 1 };
  const rules = defineRuleset({
    name: "test",
    actions: {
      curse: { byPlayers: true, apply: () => [wound] },
      chant: { byPlayers: true, apply: (_, { playerId }) => [{ type: "test/curse", playerId }] },
      beg: { byPlayers: true, apply: () => ({ code: "tooPoor", message: "Not yet." }) },
      pray: { byPlayers: true, apply: (_, { playerId }) => [{ type: "test/beg", playerId }] },
    },
    instead: { lightTorch: () => [wound] },
    on: { playerMoved: () => [wound] },
  });
  const state = rules.createGame({ seed: 1, map: dungeon("@....").map });
  const own = (action) => rules.parsePlayerAction(action, "player-1");

  it.each(["test/curse", "test/chant", "lightTorch"])("a client's %s does not quote an inner refusal", (type) => {
    expect(rules.step(state, { type }).refusal.message).toContain("traitor");
    const { code, message } = rules.step(state, own({ type })).refusal;
    expect([code, message.includes("traitor")]).toEqual(["noSuchMonster", false]);
    expect(message).toMatch(/^(actions\.curse\.apply|instead\.lightTorch) returned damageMonster/);
  });

  it.each(["test/beg", "test/pray"])("a client's %s gets the ruleset's own refusal as written", (type) => {
    expect(rules.step(state, own({ type })).refusal).toEqual({ code: "tooPoor", message: "Not yet." });
  });

  it("only the refusals of a client's own actions have a playerId", () => {
    const actions = [own({ type: "movePlayer", to: at(0.25, 0) }), own({ type: "test/beg" }), wound];
    const { refusals } = rules.run(state, actions, { onRefusal: "skip" });
    expect(refusals.map(({ playerId }) => playerId)).toEqual([undefined, "player-1", undefined]);
  });
});
