import { describe, expect, test } from "vitest";
import { hashState } from "../../src/index.js";
import { PHONE, playgroundInChromium } from "./playground-site.js";

const open = playgroundInChromium();

describe("sliders", () => {
  test("change the config in mid-game", async () => {
    const you = await open();
    await you.wait(1000);
    await you.page.getByLabel("lighting.carriedTorch.radius").press("ArrowRight");
    await you.page.selectOption("#knob-group", "monsters.orc");
    await you.frames();
    await you.page.getByLabel("monsters.orc.damage").press("Home");
    const { config, timeMs, players } = await you.state();
    expect([config.lighting.carriedTorch.radius, config.monsters.orc.damage]).toEqual([7, 0]);
    expect(timeMs).toBeGreaterThan(1000);
    expect(players[0].position).toEqual({ x: 3, y: 9 });
  });

  test("show why a value is rejected, spring back, and drop the message once the conflict is gone", async () => {
    const you = await open({ scene: "haunting" });
    const slider = you.page.getByLabel("hunt.durationMs.min");
    await slider.evaluate((input) => input.scrollIntoView({ block: "end" }));
    await slider.press("End");
    const isInSight = await you.page.locator(".problem:not(:empty)").evaluate((problem) => {
      const { left, bottom } = problem.getBoundingClientRect();
      return document.elementFromPoint(left + 2, bottom - 2) === problem;
    });
    expect(isInSight).toBe(true);
    expect(await you.page.innerText(".problem:not(:empty)")).toMatch(
      /^hunt.durationMs: min \(60000\) is greater than max \(14000\)/,
    );
    expect(await slider.inputValue()).toBe("9000");
    await you.page.getByLabel("hunt.durationMs.max").press("End");
    await you.frames();
    expect(await you.page.locator(".problem:not(:empty)").count()).toBe(0);
  });

  test.each(["dark-floor", "haunting", "heist"])(
    "of %s show their values exactly, and leave out the world's",
    async (scene) => {
      const you = await open({ scene });
      const groups = await you.page.locator("#knob-group option").allTextContents();
      expect(groups).toContain("lighting");
      expect(groups).not.toContain("world");
      for (const group of groups) {
        await you.page.selectOption("#knob-group", group);
        await you.frames();
        const rows = await you.page
          .locator("#sliders label")
          .evaluateAll((labels) =>
            labels.map((label) => [
              label.querySelector("input")?.value,
              label.querySelector("b")?.textContent,
              label.title,
            ]),
          );
        expect(rows.length).toBeGreaterThan(0);
        for (const [value, figure, title] of rows) expect(Number(value), `${title}`).toBeCloseTo(Number(figure), 1);
      }
    },
  );
});

describe("a knob", () => {
  test("that needs a restart says so, and outlasts the restart and a reload until it is reset", async () => {
    const you = await open({ scene: "haunting" });
    const charges = async () => (await you.state()).players[0].loadout[0].charges;
    await you.page.getByLabel("protection.crucifix.charges").press("ArrowRight");
    await you.page.getByLabel("protection.crucifix.radiusMeters").press("Home");
    await you.wait(400);
    expect(await you.page.innerText("#sliders .pending:not(:empty)")).toMatch(/^It stays 2 until a restart/);
    expect([await charges(), you.query()]).toEqual([
      2,
      "?scene=haunting&seed=1&protection.crucifix.charges=3&protection.crucifix.radiusMeters=0",
    ]);

    await you.click("Restart now");
    expect([await charges(), await you.page.locator("#sliders .pending:not(:empty)").count()]).toEqual([3, 0]);
    const restarted = await you.save();
    await you.page.reload();
    await you.frames();
    expect(await you.save()).toBe(restarted);

    await you.click("Reset all knobs");
    await you.click("Restart");
    expect([await charges(), you.query()]).toEqual([2, "?scene=haunting&seed=1"]);
  });

  test("that is moved in the past keeps the later timeline, and says when it will apply", async () => {
    const you = await open();
    await you.skip(2000);
    const end = hashState(await you.state());
    await you.page.getByLabel("Timeline").press("Home");
    await you.page.getByLabel("noise.stepVolume").press("Home");
    await you.frames();
    expect(await you.page.innerText("#sliders .pending:not(:empty)")).toMatch(/is 5 at this moment.*play on/);
    await you.page.getByLabel("Timeline").press("End");
    expect(hashState(await you.state())).toBe(end);
    await you.click("Play");
    expect((await you.state()).config.noise.stepVolume).toBe(0);
  });

  test("restarts the game in sight on a phone", async () => {
    const you = await open({ scene: "haunting" }, PHONE);
    await you.page.getByLabel("protection.crucifix.charges").tap();
    await you.frames();
    expect(await you.isOnScreen("#equipment")).toBe(false);
    await you.click("Restart now");
    expect(await you.isOnScreen("#equipment")).toBe(true);
  });
});

describe("after a field has been used", () => {
  const KNOB_FIELDS = ["#sliders input >> nth=0", "#knob-group"];

  async function moveWith(you, selector: string, key: string) {
    const control = you.page.locator(selector);
    const before = await control.inputValue();
    await you.press(key);
    await you.skip(400);
    return {
      y: Math.round((await you.state()).players[0].position.y),
      isUntouched: (await control.inputValue()) === before,
    };
  }

  test.each(KNOB_FIELDS)("with the pointer, the arrows leave %s alone and move the player", async (selector) => {
    const you = await open();
    await you.page.click(selector);
    // Closes the list that a click on a menu opens.
    if (selector === "#knob-group") await you.press("Enter");
    const { y, isUntouched } = await moveWith(you, selector, "ArrowDown");
    expect([y, isUntouched]).toEqual([10, true]);
  });

  test.each(["#timeline", ...KNOB_FIELDS])("with the keyboard, %s keeps the arrows until WASD", async (selector) => {
    const you = await open();
    await you.skip(1000);
    await you.page.locator(selector).focus();
    const key = selector === "#knob-group" ? "ArrowDown" : "ArrowLeft";
    expect(await moveWith(you, selector, key)).toEqual({ y: 9, isUntouched: false });
    expect((await moveWith(you, selector, "s")).y).toBe(10);
    expect((await moveWith(you, selector, "ArrowUp")).y).toBe(9);
  });
});
