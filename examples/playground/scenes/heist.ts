import { heist as rules } from "../../stealth/heist.js";
import { footOf, sconcesOf } from "../../stealth/sconces.js";
import { sameTile } from "../game/map.js";
import { heistHint } from "./heist-hints.js";
import { douse, type HeistView, lockAt, SCONCE_OUT, throwTorch } from "./heist-tools.js";
import { PACE, type Scene } from "./scene.js";
import { sneak, take, torch } from "./tools.js";

// The game is the ruleset in examples/stealth. This only puts it on the page.

export const heist: Scene<HeistView> = {
  id: "heist",
  title: "Heist",
  style: "keep",
  rules,
  config: rules.parseConfig({
    lighting: { flickerAmplitude: 0.12, playerTorch: { color: [100, 72, 42] }, groundTorch: { color: [104, 70, 34] } },
    pace: PACE,
    // Enough health to read a hint while under attack.
    players: { hp: 40, sightTiles: 24 },
  }),
  knobs: {
    featured: [
      "monsters.guard.sightDegrees",
      "custom.relightChance",
      "custom.fearBrightness",
      "custom.guardDie",
      "custom.guards",
      "custom.lanternTiles",
      "custom.sconceTiles",
    ],
    groups: ["custom", "monsters.guard", "noise", "players", "pace", "lighting"],
    unused: [
      "lighting.darkFromDepth",
      "lighting.maxCarriedLights",
      "lighting.litFloorBrightness",
      "lighting.roomBrightness",
      "lighting.carriedTorch",
      // The ruleset rolls dice in their place.
      "monsters.guard.damage",
      "players.damage",
      // The thief on this page has no tools.
      "custom.daggerDamage",
      "custom.jerkinSoaks",
      "custom.tonicHp",
    ],
    readAtStart: ["custom.floors", "custom.guards", "custom.torches", "custom.sconceTiles", "custom.lanternTiles"],
  },
  tools: [sneak, douse, throwTorch, torch, take],
  facing: { x: 1, y: 0 },
  announcements: {
    doused: { tone: "plain", text: SCONCE_OUT },
    relit: { tone: "flame", text: "A guard lights the sconce again." },
    thrown: { tone: "flame", text: "You throw a burning torch." },
    unlocked: { tone: "ward", text: "The key turns." },
  },

  create: (seed, config) => rules.createGame({ seed, config, players: [{ sneaking: true }] }),

  fixtureAt(tile, state) {
    const sconce = sconcesOf(state).find(({ position }) => sameTile(position, tile));
    return sconce ? { stand: footOf(sconce), action: { type: "heist/douse" } } : lockAt(tile, state);
  },

  overlay: ({ custom: { sconces, guards } }) => ({
    flames: sconces.filter(({ lit }) => lit).map(({ position }) => position),
    watchers: guards.map((guard) => ({ ...guard, kind: "guard" })),
  }),

  guide: () => [
    "Take the key, unlock the iron door, and go down.",
    "On a red tile a guard sees you, unless you sneak up behind it. Put out a sconce, and there are fewer.",
    "Guards relight sconces. The lurker flees light.",
  ],
  hint: heistHint,

  meters: ({ self, custom }, { config }) => [
    { label: "Health", value: self.hp, max: config.players.hp },
    { label: "Floor", value: custom.floor, max: custom.floors },
  ],

  outcome(_, { self, custom: { escaped, alarms } }) {
    if (escaped) {
      const text = alarms === 0 ? "No guard suspected a thing." : `Guards were alerted ${times(alarms)}.`;
      return { won: true, title: "You got away", text };
    }
    if (self.alive) return null;
    return {
      won: false,
      title: "The heist is over",
      text: "Darkness hides you from guards, and light keeps lurkers off.",
    };
  },
};

function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}
