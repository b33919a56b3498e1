import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hashState, lightAt } from "wardlight";
import { readSave, writeSave } from "../../examples/playground/game/save-file.js";
import { Session } from "../../examples/playground/game/session.js";
import { darkFloor } from "../../examples/playground/scenes/dark-floor.js";
import { haunting } from "../../examples/playground/scenes/haunting.js";
import { logOf, pageless } from "./pageless.js";

const FIXTURES = new URL("fixtures/", import.meta.url);

describe("the log", () => {
  test("holds every blow, so that they add up to the health that was lost", () => {
    const you = pageless(Session.begin(darkFloor, "1", { "players.hp": 20 }));
    you.session.act({ type: "spawnMonster", kind: "orc", position: { x: 4, y: 9 }, pocketConsumable: null });
    you.wait(7000);
    expect(logOf(you.session).filter((line) => /^You/.test(line))).toEqual([
      ...[18, 16, 14, 12, 10, 8, 6, 4, 2, 0].map((left) => `You are hit for 2: ${left} left.`),
      "You die.",
    ]);
  });

  test("keeps equal lines apart, and has one line for a dragged knob", () => {
    const you = pageless(Session.begin(darkFloor, "1"));
    you.press("f");
    you.press("f");
    for (const damage of [4.1, 4.2, 4.3]) you.session.tune({ "players.damage": damage });
    you.session.tune({ "noise.stepVolume": 2 });
    expect(logOf(you.session)).toEqual([
      "You throw a pebble.",
      "You throw a pebble.",
      "players.damage is set to 4.3.",
      "noise.stepVolume is set to 2.",
    ]);
  });
});

test("with several torches, Fuel is the one that will burn longest, and T puts out all or lights the fullest", () => {
  const you = pageless(Session.begin(darkFloor, "1"));
  const { session } = you;
  for (const [fuel, lit] of [
    [10, true],
    [90, false],
    [50, true],
  ]) {
    session.act({ type: "addItem", item: { type: "torch", fuel, lit }, to: {} });
  }
  const fuel = () => darkFloor.meters(session.view, session.now.state)[1].value;
  expect(fuel()).toBe(50);
  you.press("t");
  expect([lightAt(session.now.state, session.view.self.position), fuel()]).toEqual([0, 90]);
  you.press("t");
  expect(session.view.self.inventory.map(({ lit }) => lit)).toEqual([false, true, false]);
  expect(logOf(session).at(-1)).toBe("You light one of your torches.");
});

describe("in the past", () => {
  function rewound() {
    const you = pageless(Session.begin(darkFloor, "1"));
    you.wait(3000);
    const [end, { last }] = [hashState(you.session.now.state), you.session.timeline];
    you.session.seek(4);
    return { you, session: you.session, end, last };
  }

  test("a knob costs no later moment, and applies once the game goes on", () => {
    const { you, session, end, last } = rewound();
    session.tune({ "players.damage": 9 });
    you.wait(500);
    session.seek(last);
    expect(hashState(session.now.state)).toBe(end);
    session.seek(4);
    you.press("ArrowUp");
    you.wait(100);
    expect([session.now.state.config.players.damage, session.timeline.last < last]).toEqual([9, true]);
  });

  test.each(["t", "e"])("a refused %s costs no later moment", (key) => {
    const { you, session, last } = rewound();
    you.press(key);
    you.wait(500);
    expect([session.timeline, you.notices.length]).toEqual([{ cursor: 4, last }, 1]);
  });
});

test("a refusal is in the player's words", () => {
  const you = pageless(Session.begin(haunting, "1"), "touch");
  you.tapTool("Salt");
  you.enter();
  you.tapTool("Salt");
  you.tapTile({ x: 12, y: 14 });
  you.tapTool("Sage");
  you.tapTool("Sage");
  expect(you.notices).toEqual(["Finish packing first.", "Something solid is in the way.", "You have no sage."]);
});

describe("a save", () => {
  test("keeps a knob that waits for a restart, or for the game to go on from the past", async () => {
    const you = pageless(Session.begin(darkFloor, "1"));
    you.wait(1000);
    you.session.seek(1);
    you.session.tune({ "players.hp": 50, "players.damage": 9 });
    const loaded = await readSave(new Blob([writeSave(you.session)]));
    expect([loaded.settings, loaded.now.state]).toEqual([you.session.settings, you.session.now.state]);
  });

  test("that is a picture gets a message with none of its bytes", async () => {
    const picture = new Blob([readFileSync("docs/images/haunting.webp")]);
    await expect(readSave(picture)).rejects.toThrow(/^It is cut off, or is not JSON. Choose a file that Save made.$/);
  });

  test.each(readdirSync(FIXTURES))("of an earlier release, %s, opens whole, and plays on at its pace", async (name) => {
    const text = readFileSync(new URL(name, FIXTURES), "utf8");
    const you = pageless(await readSave(new Blob([text])));
    // Knobs that the release did not have are added at their defaults, and the checksum shows that nothing else is.
    const { game, ...memory } = JSON.parse(text);
    const { waiting: _, ...resaved } = JSON.parse(writeSave(you.session));
    // A knob that the ruleset has gained since is noted with its default.
    const ruleset = game.ruleset && { ...game.ruleset, defaults: expect.objectContaining(game.ruleset.defaults) };
    expect(resaved).toEqual({ ...memory, game: { ...game, config: expect.anything(), ruleset } });
    expect(you.session.now.state.config).toMatchObject(game.config);
    const before = you.session.now.state;
    you.enter();
    you.wait(1000);
    const config = { ...before.config, pace: { walkMetersPerSecond: 4.8 } };
    expect(you.session.now.state).toMatchObject({ timeMs: before.timeMs + 1000, config });
    expect(you.hint().text).not.toBe("");
  });
});
