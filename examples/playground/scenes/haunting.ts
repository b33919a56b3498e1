import { type Config, createGame, parseConfig, parseMap, run } from "wardlight";
import { marked } from "../game/map.js";
import { figureText } from "../game/messages.js";
import { STOCK_RULES } from "../game/rules.js";
import { hauntingHint } from "./haunting-hints.js";
import { lightsOn, PACE, type Scene } from "./scene.js";
import { crucifix, sage, salt, take, uv } from "./tools.js";

const ENTITY_ID = "ghost";

/** The kinds that one line of salt can tell apart, and how. */
const SUSPECTS: Readonly<Record<string, string>> = {
  spirit: "Treads in salt and is slowed.",
  demon: "Treads in salt at full speed.",
  wraith: "Leaves salt untouched.",
};
const KINDS = Object.keys(SUSPECTS);

/** By the FNV-1a hash of the seed, so that a link always leads to the same ghost. */
function kindOf(seed: string): string {
  const hash = [...seed].reduce((bits, letter) => Math.imul(bits ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return KINDS[(hash >>> 8) % KINDS.length];
}

const map = parseMap(
  `
  ###w######w##w######w###
  #_....c#........#c...._#
  #......#c......c#......#
  #.TT...'........'...TT.#
  #......#....G...#......#
  #......#........#......#
  #......#........#......#
  ###+####_.......####+###
  #......####''####......#
  w......'........'......w
  #......#........#..TT..#
  #..TT..#....@...#..TT..#
  w......#c......c#......w
  #_....c#........#c...._#
  ###w######w##w######w###
  `,
  {
    legend: {
      G: { marker: "lair" },
      c: { marker: "candles" },
      w: { terrain: "window", marker: "moon" },
      // To the rules a table is a window: it stops bodies, and not sight.
      T: { terrain: "window", marker: "table" },
    },
    rooms: [
      { id: "parlour", x: 8, y: 1, width: 8, height: 7, ambient: 0 },
      { id: "hall", x: 8, y: 9, width: 8, height: 5, ambient: 0 },
      { id: "study", x: 1, y: 1, width: 6, height: 6, ambient: 0 },
      { id: "dining room", x: 17, y: 8, width: 6, height: 6, ambient: 0 },
    ],
  },
);
const [lair] = marked(map, "lair");

// A whole investigation in a minute or two: sanity falls fast, hunts are short, and the entity keeps to its room.
const restless = { sanityThreshold: 70, roamMeters: 2.5, roamMetersPerSecond: 1.2 };
const usualConfig = parseConfig({
  lighting: { flickerAmplitude: 0.12, playerTorch: { radius: 7, intensity: 215, color: [90, 62, 36] } },
  pace: PACE,
  players: { minVisibleBrightness: 8 },
  sanity: { start: 79, drainPerSecond: 0.5, darkDrainPerSecond: 1 },
  hunt: { attemptChancePerSecond: 0.25, warningMs: 4000, cooldownMs: 12_000, durationMs: { min: 9000, max: 14_000 } },
  protection: {
    crucifix: { reachMeters: 4 },
    sage: { preventionMs: 24_000, smokeMs: 5000 },
    salt: { reachMeters: 4, maxLineMeters: 3, charges: 8 },
  },
  entities: { spirit: restless, demon: restless, wraith: restless },
});

function wardMeters({ protection, entities }: Config, kind: string): number {
  return protection.crucifix.radiusMeters * entities[kind].crucifixRadiusFactor;
}

/** One for each distance at which a suspect is stopped. All are always drawn, so they give nothing away. */
function crucifixRings(config: Config): number[] {
  return [...new Set(KINDS.map((kind) => wardMeters(config, kind)))].sort((a, b) => b - a);
}

function crucifixRule(config: Config): string {
  const [widest, ...dashed] = crucifixRings(config);
  const stubborn = KINDS.filter((kind) => wardMeters(config, kind) < widest).map((kind) => `a ${kind}`);
  const ring = dashed.length > 1 ? "its own dashed ring" : "the dashed ring";
  const exception = stubborn.length > 0 ? ` For ${stubborn.join(" or ")}, only ${ring} counts.` : "";
  return `A crucifix that lies ready spends a charge to stop a hunt that would begin inside its ring.${exception}`;
}

export const haunting: Scene = {
  id: "haunting",
  title: "Haunting",
  style: "manor",
  rules: STOCK_RULES,
  config: usualConfig,
  knobs: {
    featured: [
      "protection.crucifix.radiusMeters",
      "protection.crucifix.charges",
      "hunt.attemptChancePerSecond",
      "hunt.durationMs.min",
      "hunt.durationMs.max",
      "protection.sage.blindMs",
      "protection.salt.slowFactor",
    ],
    groups: ["lighting", "players", "pace", "protection", "hunt", "sanity", ...KINDS.map((kind) => `entities.${kind}`)],
    unused: [
      "lighting.maxCarriedLights",
      "lighting.litFloorBrightness",
      "lighting.roomBrightness",
      "lighting.carriedTorch",
      "lighting.groundTorch",
      "pace.sneakMetersPerSecond",
      "players.hp",
      "players.damage",
      "players.pickUpMeters",
      "protection.salt.heightMeters",
      "hunt.electronicsMeters",
      "hunt.speakingMeters",
      "sanity.deathLoss",
    ],
  },
  tools: [crucifix, sage, salt, uv, take],
  facing: { x: 0, y: -1 },
  journal: { entityId: ENTITY_ID, suspects: SUSPECTS },
  packing: {
    start: "Enter the house",
    shelf: (config) => [
      ["crucifix", crucifixRule(config)],
      [
        "sage",
        `Blinds a hunter for ${figureText(config.protection.sage.blindMs / 1000)} s, and holds off the next hunt.`,
      ],
      ["salt", "Each kind crosses it in its own way. Your best clue."],
    ],
  },

  create(seed, config) {
    const inventory = [{ type: "torch", lit: true, fuel: 3600 }] as const;
    const loadout = (["crucifix", "sage", "salt"] as const).slice(0, config.protection.slots);
    const house = createGame({ seed, map, config, phase: "equipment", players: [{ inventory, loadout }] });
    return run(house, [
      { type: "spawnEntity", id: ENTITY_ID, kind: kindOf(seed), position: lair },
      ...lightsOn(map, "moon", { radius: 5, intensity: 130, color: [28, 52, 110] }),
      ...lightsOn(map, "candles", { radius: 4, intensity: 150, color: [100, 60, 24] }),
    ]).state;
  },

  guide: (config) => [crucifixRule(config)],
  hint: hauntingHint,
  crucifixRings,

  meters: ({ self }) => [{ label: "Sanity", value: Math.ceil(self.sanity), max: 100 }],

  outcome({ state, guess }) {
    const [{ kind }] = state.entities;
    if (!state.players[0].alive) {
      return {
        won: false,
        title: "It found you",
        text: "Sage blinds a hunter, and a wardrobe usually hides you if it does not see you go in.",
      };
    }
    if (guess === null) return null;
    return guess === kind
      ? { won: true, title: `Yes, a ${kind}`, text: "You named it, and the house falls quiet." }
      : { won: false, title: `No, it was a ${kind}`, text: SUSPECTS[kind] ?? "" };
  },
};
