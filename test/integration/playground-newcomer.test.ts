import { expect, test } from "vitest";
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
    /** The marker, or the arrow that stands in for it. */
    tapTile: async (tile, state) => you.page.tap("#canvas", { position: (await you.pointsOf(state, [tile]))[0] }),
  };
}

const PHONE_IN_HAND = { device: "touch", options: PHONE, hands: byTouch };
const HAUNTING = {
  query: { scene: "haunting" },
  idea: /You set down a crucifix.*The crucifix stops a hunt/s,
  ending: "Yes, a spirit",
};

// The keys of the other scenes are followed without a page, in test/playground.
test.each([
  {
    query: { scene: "dark-floor" },
    idea: /^\S+\s+You throw a pebble\.\s+\S+\s+The goblin lights its torch.*goblin falls.*You pick up the torch/s,
    ending: "You escaped",
    ...PHONE_IN_HAND,
  },
  {
    query: { scene: "heist", "custom.floors": "1" },
    idea: /You put out the sconce.*You throw a burning torch.*The key turns/s,
    ending: "You got away",
    ...PHONE_IN_HAND,
  },
  { ...HAUNTING, ...PHONE_IN_HAND },
  { ...HAUNTING, device: "keyboard", options: {}, hands: onKeyboard },
])(
  "a newcomer who follows the hints of $query.scene by $device sees its idea, and wins",
  async ({ query, idea, ending, device, options, hands }) => {
    const you = await open(query, { ...options, reducedMotion: "reduce" });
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
