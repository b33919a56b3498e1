import { describe, expect, test } from "vitest";
import { readAddress, writeAddress } from "../../examples/playground/game/address.js";
import { Session } from "../../examples/playground/game/session.js";
import { configWith, needsRestart, settingsOf } from "../../examples/playground/game/settings.js";
import { haunting } from "../../examples/playground/scenes/haunting.js";
import { scenes } from "../../examples/playground/scenes/index.js";
import { knobsOf } from "../../examples/playground/ui/knobs.js";

const SEEDS = ["1", "2", "3", "4", "5", "6", "7", "8"];

describe.each(scenes)("the knobs of $id", (scene) => {
  const settings = settingsOf(scene, scene.config);
  const knobs = knobsOf(scene);

  test("include the featured ones, and each has a slider", () => {
    expect(Object.keys(settings)).toEqual(expect.arrayContaining([...scene.knobs.featured]));
    expect(knobs.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(settings)));
  });

  test("ask for a restart exactly where they change how a game begins", () => {
    const beginnings = (config) => JSON.stringify(SEEDS.map((seed) => ({ ...scene.create(seed, config), config: 0 })));
    const usual = beginnings(scene.config);
    const changesBeginning = ({ name, min, max }): boolean => {
      const ends = name.endsWith(".min") ? [min] : name.endsWith(".max") ? [max] : [min, max];
      return ends.some((value) => beginnings(configWith(scene, { [name]: value })) !== usual);
    };
    // Whether the floor is dark also decides who is given a torch, but the lights come on at once.
    const offered = knobs.filter(({ name }) => name in settings && name !== "lighting.darkFromDepth");
    expect(offered.filter(changesBeginning)).toEqual(offered.filter(({ name }) => needsRestart(scene, name)));
  });
});

test("a knob that needs a restart leaves the game alone, and shapes the next", () => {
  const session = Session.begin(haunting, "1");
  const before = session.now;
  session.tune({ "protection.crucifix.charges": 5 });
  expect(session.now).toBe(before);
  expect(Session.begin(haunting, "1", session.settings).view.self.loadout[0].charges).toBe(5);
});

describe("an address", () => {
  function open(search: string) {
    const complaints = [];
    return { address: writeAddress(readAddress(search, (text) => complaints.push(text))), complaints };
  }

  test("holds the knobs that were moved, even a pair that fits only together", () => {
    const address = "?scene=haunting&seed=7&hunt.durationMs.min=30000&hunt.durationMs.max=50000";
    expect(open(`${address}&utm_source=mail`)).toEqual({ address, complaints: [] });
  });

  test.each([
    ["players.hp=", /^players.hp is left as it was: "" is not a number/],
    ["players.hp=lots", /"lots" is not a number/],
    ["players.hp=-1", /^A knob is left as it was. players.hp: got -1. Use at least 1/],
    ["torches.monsterFuel.min=900", /as it was. torches.monsterFuel: min \(900\) is greater than max/],
    ["world.turnMs=1", /^This scene has no knob "world.turnMs"/],
    ["__proto__.hp=1", /no knob/],
  ])("with %s gets a message, and keeps its other knobs", (bad, message) => {
    expect(open(`?${bad}&noise.stepVolume=2`)).toEqual({
      address: "?scene=dark-floor&seed=1&noise.stepVolume=2",
      complaints: [expect.stringMatching(message)],
    });
  });
});
