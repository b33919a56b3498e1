import { describe, expect, test } from "vitest";
import { suspectsLeft } from "../../examples/playground/game/moment.js";
import { Session } from "../../examples/playground/game/session.js";
import { darkFloor } from "../../examples/playground/scenes/dark-floor.js";
import { haunting } from "../../examples/playground/scenes/haunting.js";
import { followHints } from "./newcomer.js";
import { logOf, pageless } from "./pageless.js";

const KEY_WORDS = /\b(press|click|keys?|WASD|arrows|Esc)\b/i;

const paces = (["keyboard", "touch"] as const).flatMap((device) =>
  [
    [0, 300],
    [5000, 2000],
    [13_000, 1000],
  ].map(([idleMs, readingMs]) => ({ device, idleMs, readingMs })),
);

describe.each(paces)("by $device, $idleMs ms late and $readingMs ms a hint", ({ device, idleMs, readingMs }) => {
  async function play(scene) {
    const you = pageless(Session.begin(scene, "1"), device);
    you.wait(idleMs);
    const hints = await followHints(you, readingMs);
    expect(KEY_WORDS.test(hints.join(" "))).toBe(device === "keyboard");
    expect([you.session.outcome.won, you.notices]).toEqual([true, []]);
    return logOf(you.session);
  }

  test("the dark floor's hints lead to a pebble that makes a goblin light up, and on to the stairs", async () => {
    expect((await play(darkFloor)).slice(0, 2)).toEqual(["You throw a pebble.", "The goblin lights its torch."]);
  });

  test("the haunting's hints lead to a crucifix that stops a hunt, and on to the right name", async () => {
    expect(await play(haunting)).toEqual(
      expect.arrayContaining(["The salt slows it.", "The crucifix stops a hunt: 1 left."]),
    );
  });
});

describe("the dark floor", () => {
  test("rings no bell and lights no torch in the hall until the player makes a noise", () => {
    const session = Session.begin(darkFloor, "1");
    for (let turn = 0; turn < 100; turn++) session.tick(600);
    expect(session.now.state.monsters[0].pocketConsumable).toMatchObject({ lit: false });
    expect(logOf(session).join(" ")).not.toMatch(/bell/);
  });

  test("logs a pebble and a bell, and the player hears from which side the pebble fell", () => {
    const you = pageless(Session.begin(darkFloor, "1"));
    const heard = [];
    you.session.onChange = ({ sounds }) => heard.push(...sounds);
    you.press("f");
    expect(heard).toMatchObject([{ kind: "noise", direction: { x: 1, y: 0 } }]);
    you.wait(22_000);
    expect(logOf(you.session)).toEqual(expect.arrayContaining(["You throw a pebble.", expect.stringMatching(/bell/)]));
  });

  test("sends nobody into a fight that they would lose", () => {
    const you = pageless(Session.begin(darkFloor, "1", { "players.hp": 20 }));
    you.session.act({ type: "spawnMonster", kind: "guard", position: { x: 4, y: 9 } });
    expect(you.hint().text).toMatch(/too strong/);
  });

  test.each([
    [10, /To throw a pebble/],
    [40, /^In the light/],
  ])("warns of a light of %i only if a goblin sees by it", (intensity, words) => {
    const you = pageless(Session.begin(darkFloor, "1"));
    you.session.act({ type: "setLight", id: "glow", position: { x: 3, y: 9 }, radius: 2, intensity });
    expect(you.hint().text).toMatch(words);
  });

  test("takes the figure in its guide from the knobs", () => {
    const { config } = Session.begin(darkFloor, "1", { "monsters.orc.darkSightTiles": 5 }).now.state;
    expect(darkFloor.guide(config).join(" ")).toMatch(/see 5 tiles/);
  });
});

describe("the haunting", () => {
  function inside(loadout, settings = {}) {
    const you = pageless(Session.begin(haunting, "1", settings));
    you.session.act({ type: "selectLoadout", loadout });
    you.enter();
    return you;
  }

  const journalOf = ({ session }) =>
    suspectsLeft(session.now, "ghost").filter((kind) => kind in haunting.journal.suspects);

  const bags = [[], ["crucifix"], ["sage"], ["salt"], ["crucifix", "sage"], ["crucifix", "salt"], ["sage", "salt"]];
  test.each(bags.map((bag) => [bag]))("speaks of no item that is not in the bag %j", async (bag) => {
    const hints = (await followHints(inside(bag), 500)).join(" ");
    const named = Object.entries({ crucifix: /crucifix/, sage: /sage|smoke/, salt: /salt/ })
      .filter(([, words]) => words.test(hints))
      .map(([item]) => item);
    expect(bag).toEqual(expect.arrayContaining(named));
  });

  test("tells a player in the open to hide, and a hidden one to keep still", () => {
    const you = inside([], { "hunt.hidingSearchChance": 0 });
    you.session.act({ type: "attemptHunt", entityId: "ghost" });
    const { text, spot } = you.hint();
    expect(text).toMatch(/Hide in a wardrobe/);
    you.session.act({ type: "movePlayer", to: spot, teleport: true });
    expect(you.hint().text).toMatch(/^A hunt is coming. Keep still/);
    you.wait(5000);
    expect(you.hint().text).toMatch(/^It hunts! Keep still/);
  });

  test("does not tell a player whom it watched go in that they are hidden", () => {
    const you = inside([]);
    you.session.act({ type: "movePlayer", to: { x: 9, y: 7 }, teleport: true });
    you.session.act({ type: "attemptHunt", entityId: "ghost" });
    you.wait(4200);
    you.session.act({ type: "movePlayer", to: { x: 8, y: 7 } });
    expect(you.hint().text).toMatch(/^It has seen you/);
  });

  test("keeps what the salt showed, whichever knob is moved", () => {
    const you = inside(["salt"]);
    you.session.act({ type: "movePlayer", to: { x: 12, y: 4 }, teleport: true });
    you.press("3");
    you.press("u");
    you.wait(12_000);
    for (const name of ["lighting.flickerAmplitude", "protection.salt.slowFactor", "hunt.warningMs"]) {
      you.session.tune({ [name]: you.session.settings[name] / 2 });
      expect(journalOf(you)).toEqual(["spirit"]);
      expect(you.hint().text).toMatch(/^The salt slowed it/);
    }
  });

  test("keeps what a hunt soon after sage showed, until a knob changes those times", () => {
    const you = pageless(Session.begin(haunting, "2", { "hunt.attemptChancePerSecond": 0 }));
    you.enter();
    you.session.act({ type: "movePlayer", to: { x: 12, y: 4 }, teleport: true });
    you.press("2");
    you.wait(13_000);
    you.session.act({ type: "attemptHunt", entityId: "ghost" });
    you.session.tune({ "lighting.flickerAmplitude": 0 });
    expect(journalOf(you)).toEqual(["demon"]);
    you.session.tune({ "protection.sage.preventionMs": 60_000 });
    expect(journalOf(you)).toEqual(["spirit", "demon", "wraith"]);
  });

  test("picks up the salt that a hint sends the player for, and leaves the nearer crucifix", () => {
    const you = inside(["crucifix", "salt"]);
    you.session.act({ type: "movePlayer", to: { x: 12, y: 4 }, teleport: true });
    you.press("1");
    you.press("3");
    expect(you.hint().text).toMatch(/press E by the salt/);
    you.press("e");
    expect(you.session.view.placedItems.map(({ type }) => type)).toEqual(["crucifix"]);
  });

  test("tells what an item did before it tells that it is used up", () => {
    const you = inside(["crucifix", "sage"], { "protection.crucifix.charges": 1 });
    you.session.act({ type: "movePlayer", to: { x: 12, y: 4 }, teleport: true });
    you.press("1");
    you.session.act({ type: "attemptHunt", entityId: "ghost" });
    you.press("2");
    expect(logOf(you.session).slice(-4)).toEqual([
      "The crucifix stops a hunt: 0 left.",
      "The crucifix is used up.",
      "Sage smoke fills the air.",
      "The sage is used up.",
    ]);
  });

  test.each([
    [{}, [3, 2], /inside its ring. For a demon, only the dashed ring counts\.$/],
    [{ "entities.demon.crucifixRadiusFactor": 1 }, [3], /inside its ring\.$/],
    [{ "entities.demon.crucifixRadiusFactor": 2 }, [6, 3], /For a spirit or a wraith, only the dashed ring/],
  ])("with %j draws rings of %j m around a crucifix, and explains them", (settings, rings, words) => {
    const { config } = Session.begin(haunting, "1", settings).now.state;
    expect(haunting.crucifixRings(config)).toEqual(rings);
    expect(haunting.guide(config)[0]).toMatch(words);
    expect(haunting.packing.shelf(config)[0][1]).toMatch(words);
  });
});
