import { describe, expect, test } from "vitest";
import { hashState, lightAt } from "../../src/index.js";
import { PHONE, PHONE_SIDEWAYS, playgroundInChromium } from "./playground-site.js";

const open = playgroundInChromium();

async function enterParlour(seed: string) {
  const you = await open({ scene: "haunting", seed });
  await you.click("Enter the house");
  const game = await you.state();
  await you.clickTile(game, { x: 12, y: 5 });
  await you.skip(1600);
  return { you, game };
}

describe("the dark floor", () => {
  test("walks by keys, one tile for a tap and on while held, up to the wall", async () => {
    const you = await open();
    await you.press("ArrowUp");
    await you.skip(400);
    expect((await you.state()).players[0].position).toEqual({ x: 3, y: expect.closeTo(8) });
    await you.page.keyboard.down("a");
    await you.skip(1500);
    await you.page.keyboard.up("a");
    expect((await you.state()).players[0].position).toEqual({ x: expect.closeTo(0.8), y: expect.closeTo(8) });
  });

  test("draws a monster to a pebble", async () => {
    const you = await open();
    await you.click(/Pebble/);
    await you.clickTile(await you.state(), { x: 8, y: 9 });
    expect((await you.state()).monsters[0].lastKnownPosition).toEqual({ x: 8, y: 9 });
  });

  test("shows an unseen torch only under Reveal all, and none of its light behind a wall", async () => {
    const you = await open({}, { reducedMotion: "reduce" });
    const game = await you.state();
    const [beside, behindWall] = [
      { x: 16, y: 1 },
      { x: 21, y: 2 },
    ];
    const warmth = async (tile: typeof beside) => {
      const { red, blue } = await you.colorAt(game, tile);
      return red - blue;
    };
    expect(lightAt(game, beside)).toBeGreaterThan(200);
    expect(await warmth(beside)).toBeLessThan(0);
    await you.page.check("#reveal");
    await you.frames();
    expect(await warmth(beside)).toBeGreaterThan(50);
    expect(await warmth(behindWall)).toBeLessThan(0);
  });

  test("waits for a visitor who only reads", async () => {
    const you = await open();
    await you.skip(14_000);
    expect(await you.page.innerText("#clock")).toBe("0:12");
    await you.press("w");
    expect(await you.page.isVisible("#paused")).toBe(false);
  });
});

describe("the haunting", () => {
  test("keeps time still while the bag is packed, and refuses a fourth item", async () => {
    const you = await open({ scene: "haunting" });
    await you.click("More salt");
    expect(await you.page.innerText("#notice")).toBe("Your bag is full.");
    await you.click("Less sage");
    await you.click("More salt");
    await you.wait(1000);
    const { timeMs, players } = await you.state();
    expect([timeMs, players[0].loadout.map(({ type }) => type)]).toEqual([0, ["crucifix", "salt", "salt"]]);
  });

  test("is won with a crucifix, salt, UV light, sage and the right name", async () => {
    const { you, game } = await enterParlour("1");
    await you.click(/Crucifix/);
    await you.clickTile(game, { x: 12, y: 4 });
    await you.press("3");
    await you.press("u");
    const line = { position: { x: 10.5, y: 4 }, lineEnd: { x: 13.5, y: 4 } };
    expect((await you.state()).placedItems[1]).toMatchObject(line);
    await you.waitForLog(/The salt slows it/);
    await you.waitForLog(/The crucifix stops a hunt: 1 left/);
    await you.press("2");

    const { placedItems, footprints, smoke, players } = await you.state();
    expect(placedItems[0]).toMatchObject({ type: "crucifix", position: { x: 12, y: 4 }, charges: 1 });
    expect([footprints.length > 0, smoke.length, players[0].uvLight]).toEqual([true, 1, true]);

    // The clues are part of a save.
    const later = await open();
    await later.load("clues.json", await you.save());
    expect(await later.page.locator("#suspects :disabled strong").allTextContents()).toEqual(["demon", "wraith"]);
    await later.click(/spirit/i);
    expect(await later.page.innerText("#ending-title")).toBe("Yes, a spirit");
  });

  test("is lost by a wrong name or to a hunt, and can be rewound", async () => {
    const { you } = await enterParlour("2");
    await you.skip(5000);
    await you.click(/wraith/i);
    expect(await you.page.innerText("#ending-title")).toBe("No, it was a demon");
    await you.click("Rewind 5 seconds");
    await you.click("Play");
    await you.waitForLog(/You die/);
    expect(await you.page.innerText("#ending-title")).toBe("It found you");
    await you.click("Rewind 5 seconds");
    expect((await you.state()).players[0].alive).toBe(true);
  });
});

test("the timeline goes back and forth, and play from the past replaces the future", async () => {
  const you = await open();
  const timeline = you.page.getByLabel("Timeline");
  await you.skip(3000);
  const end = await you.state();
  await timeline.press("Home");
  await you.wait(500);
  expect((await you.state()).timeMs).toBe(0);
  expect(await you.page.innerText("#log")).toBe("");
  await timeline.press("End");
  expect(hashState(await you.state())).toBe(hashState(end));

  await timeline.click();
  await you.frames();
  const middle = await you.state();
  expect(middle.timeMs).toBeGreaterThan(1000);
  expect(middle.timeMs).toBeLessThan(2500);
  // After a click the arrows still work the timeline, and cost no later moment.
  await you.press("ArrowRight");
  await you.press("ArrowLeft");
  expect(hashState(await you.state())).toBe(hashState(middle));
  await you.press("p");
  await timeline.press("End");
  expect((await you.state()).timeMs).toBeLessThan(middle.timeMs + 100);
});

test("a scene's tab leaves its game alone, and leads back to it", async () => {
  const you = await open();
  await you.press("f");
  await you.skip(1000);
  await you.press("p");
  const before = await you.save();
  await you.click("Dark floor");
  expect(await you.save()).toBe(before);
  await you.click("Haunting");
  expect(you.query()).toBe("?scene=haunting&seed=1");
  await you.click("Dark floor");
  expect(await you.save()).toBe(before);
});

describe("files and addresses", () => {
  test("a save opens in another scene's page exactly as it was, with a BOM and CRLF too", async () => {
    const you = await open({ seed: "ember" });
    await you.press("d");
    await you.skip(2000);
    const text = await you.save();
    const other = await open({ scene: "haunting" });
    const resaved = `\uFEFF${JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n")}`;
    expect(await other.load("game.json", resaved)).toMatch(/^Loaded/);
    expect(JSON.parse(await other.save())).toEqual(JSON.parse(text));
    expect(other.query()).toBe("?scene=dark-floor&seed=ember");
  });

  test("a save asks before it replaces the game that was left in another scene's tab", async () => {
    const you = await open();
    const early = await you.save();
    await you.skip(500);
    await you.click("Haunting");
    const file = { name: "early.json", mimeType: "application/json", buffer: Buffer.from(early) };
    const [question] = await Promise.all([you.page.waitForEvent("dialog"), you.page.setInputFiles("#file", file)]);
    expect(question.message()).toMatch(/^early.json is a game of Dark floor. Replace/);
    await question.dismiss();
    expect(you.query()).toBe("?scene=haunting&seed=1");
    you.page.once("dialog", (again) => again.accept());
    await you.load("early.json", early);
    expect(JSON.parse(await you.save())).toEqual(JSON.parse(early));
  });

  test("a bad file gets a message and leaves the game as it was", async () => {
    const you = await open();
    await you.press("p");
    const text = await you.save();
    const file = JSON.parse(text);
    const edited = (change: object) => JSON.stringify({ ...file, ...change });
    const cases: [string, RegExp][] = [
      [text.slice(0, 500), /cut off/],
      ["", /not JSON/],
      ["null", /"content" is missing or wrong/],
      [JSON.stringify(file.game), /"scene" is missing or wrong/],
      [edited({ game: { ...file.game, depth: 9 } }), /checksum/],
      [edited({ game: { ...file.game, formatVersion: 99 } }), /newer/],
      [edited({ game: { ...file.game, turn: -1 } }), /json\. turn: got -1/],
      [edited({ scene: "haunting" }), /not one of these scenes/],
      [edited({ remembered: [] }), /not one of these scenes/],
      [edited({ log: [{}] }), /"log.0.atMs" is missing or wrong/],
      [" ".repeat(6_000_000), /too large/],
    ];
    for (const [index, [bad, message]] of cases.entries()) {
      const notice = await you.load(`bad-${index}.json`, bad);
      expect(notice).toMatch(message);
      expect(notice).not.toMatch(/loadGame/);
    }
    expect(await you.save()).toBe(text);
  });

  test("markup in a seed, a scene, a file's name or its log stays text", async () => {
    const markup = "<i id=planted>é & 火";
    const you = await open({ seed: markup, scene: markup });
    expect(await you.page.inputValue("#seed")).toBe(markup);
    expect(await you.page.innerText("#notice")).toContain(`There is no scene "${markup}"`);
    expect(await you.page.locator("#planted").count()).toBe(0);
    const file = { ...JSON.parse(await you.save()), log: [{ atMs: 0, tone: "plain", text: markup }] };
    await you.load(`${markup}.json`, JSON.stringify(file));
    expect(await you.page.innerText("#log")).toContain(markup);
    expect(await you.page.locator("#planted").count()).toBe(0);
  });

  test("a seed that is too long gets a message, and a typed one goes into the address", async () => {
    const you = await open({ seed: "x".repeat(2000) });
    expect(await you.page.innerText("#notice")).toMatch(/^That seed cannot be used, so this is seed 1\. seed: .*1024/s);
    await you.page.fill("#seed", "");
    await you.page.locator("#seed").pressSequentially("wasd");
    await you.press("Enter");
    expect((await you.state()).seed).toBe("wasd");
    expect(you.query()).toBe("?scene=dark-floor&seed=wasd");
  });
});

test.each([
  ["no-preference", true],
  ["reduce", false],
] as const)("with the motion setting %s, a paused picture flickers: %s", async (reducedMotion, flickers) => {
  const you = await open({}, { reducedMotion });
  const picture = () => you.page.locator("#canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await you.press("p");
  await you.skip(2000);
  const before = await picture();
  await you.wait(300);
  expect((await picture()) !== before).toBe(flickers);
});

test.each([
  ["upright", PHONE],
  ["sideways", PHONE_SIDEWAYS],
])("on a phone held %s, each scene's tools are on the screen, and every control fits a finger", async (_, phone) => {
  const you = await open({}, phone);
  for (const scene of ["Dark floor", "Haunting", "Heist"]) {
    await you.click(scene);
    await you.page.evaluate(() => scrollTo(0, 0));
    expect(await you.page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
    for (const part of ["#hint", "#canvas", "#tools", ".timeline"]) expect(await you.isOnScreen(part), part).toBe(true);
    const small = await you.page
      .locator("button, select, input:not([type=checkbox]), label:has([type=checkbox])")
      .evaluateAll((controls: HTMLElement[]) =>
        controls
          .filter(
            ({ offsetParent, offsetWidth, offsetHeight }) => offsetParent && Math.min(offsetWidth, offsetHeight) < 44,
          )
          .map(({ outerHTML }) => outerHTML),
      );
    expect(small).toEqual([]);
  }
});

test("on a phone, what the journal answers is on the screen, however far down the page it is", async () => {
  const you = await open({ scene: "haunting" }, PHONE);
  const guess = async () => {
    await you.page.locator("#journal").evaluate((journal) => journal.scrollIntoView());
    await you.page.getByRole("button", { name: "demon" }).tap();
    await you.frames();
  };
  await guess();
  expect([await you.page.innerText("#notice"), await you.isOnScreen("#notice")]).toEqual([
    "Finish packing first.",
    true,
  ]);
  await you.click("Enter the house");
  await guess();
  expect(await you.isOnScreen("#ending")).toBe(true);
});
