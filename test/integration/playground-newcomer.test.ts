import { expect, test } from "vitest";
import { findPath } from "wardlight";
import { readSave } from "../../examples/playground/game/save-file.js";
import { KEYBOARD, TOUCH } from "../../examples/playground/scenes/wording.js";
import { followHints } from "../playground/newcomer.js";
import { PHONE, playgroundInChromium } from "./playground-site.js";

const open = playgroundInChromium();

/** The words come from the page. The marker is only paint, so its tile is worked out from a save. */
function eyes(you, words) {
  return {
    wait: you.skip,
    async look() {
      const { scene, view, now } = await readSave(new Blob([await you.save()]));
      const [text, isOver] = [await you.page.innerText("#hint"), await you.page.isVisible("#ending")];
      return { text, isOver, state: now.state, spot: scene.hint(view, now, words).spot };
    },
  };
}

function onKeyboard(you) {
  const { keyboard } = you.page;
  return {
    ...eyes(you, KEYBOARD),
    press: (key) => keyboard.press(key),
    enter: () => keyboard.press("Enter"),
    async name(kind) {
      await keyboard.press("j");
      expect(await you.page.textContent(":focus strong")).toBe(kind);
      await keyboard.press("Enter");
    },
  };
}

function byTouch(you) {
  const tap = (name) => you.page.getByRole("button", { name: new RegExp(`^${name}`, "i") }).tap();
  return {
    ...eyes(you, TOUCH),
    tapTool: tap,
    enter: () => tap("Enter the house"),
    name: tap,
    /** A phone shows part of the map, so a far place takes several taps. */
    async tapTile(tile, state) {
      const box = await you.page.locator("#canvas").boundingBox();
      const way = findPath(state, state.players[0].position, tile).tiles;
      const points = await you.pointsOf(state, way);
      const position = points.findLast(({ x, y }) => x > 0 && x < box.width && y > 0 && y < box.height);
      await you.page.tap("#canvas", { position });
    },
  };
}

const devices = [
  { device: "keyboard", options: {}, hands: onKeyboard },
  { device: "touch", options: PHONE, hands: byTouch },
];
const scenes = [
  { scene: "dark-floor", idea: /The goblin lights its torch\.\s+\S+\s+You throw a pebble\.$/, ending: "You escaped" },
  { scene: "haunting", idea: /The crucifix stops a hunt.*You set down a crucifix/s, ending: "Yes, a spirit" },
];

test.each(scenes.flatMap((scene) => devices.map((device) => ({ ...scene, ...device }))))(
  "a newcomer who follows the hints of $scene by $device sees its idea, and wins",
  async ({ scene, idea, ending, device, options, hands }) => {
    // Without motion the camera does not trail the player, so a tile is where the test works it out to be.
    const you = await open({ scene }, { ...options, reducedMotion: "reduce" });
    const hints = await followHints(hands(you), 1000);
    expect(await you.page.innerText("#log")).toMatch(idea);
    expect(await you.page.innerText("#ending-title")).toBe(ending);
    expect(await you.isOnScreen("#ending")).toBe(true);
    expect(/\bpress\b/.test(hints.join(" "))).toBe(device === "keyboard");
  },
);

test("the tile that a hint speaks of has a marker", async () => {
  const you = await open({}, { reducedMotion: "reduce" });
  const game = await you.state();
  const corner = { x: 10 - 17.5 / 32, y: 9 - 17.5 / 32 };
  expect(await you.colorAt(game, corner)).toEqual({ red: 0x8f, green: 0xff, blue: 0xd8 });
  await you.press("f");
  expect((await you.colorAt(game, corner)).green).toBeLessThan(0xff);
});
