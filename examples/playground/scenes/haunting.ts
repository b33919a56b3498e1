import { type ConfigInput, createGame, hashState, type PlayerEvent, parseMap, run } from "wardlight";
import { marked } from "../game/map.js";
import { lightsOn, type Scene } from "./scene.js";
import { crucifix, sage, salt, take, uv } from "./tools.js";

export const ENTITY_ID = "ghost";

/** The kinds that one line of salt can tell apart, and how. */
export const SUSPECTS: Readonly<Record<string, string>> = {
  spirit: "Treads in salt and is slowed.",
  demon: "Treads in salt at full speed.",
  wraith: "Leaves salt untouched.",
};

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
const config: ConfigInput = {
  lighting: { flickerAmplitude: 0.12, playerTorch: { radius: 7, intensity: 215, color: [90, 62, 36] } },
  players: { minVisibleBrightness: 8 },
  sanity: { start: 76, drainPerSecond: 0.5, darkDrainPerSecond: 1 },
  hunt: { attemptChancePerSecond: 0.25, warningMs: 4000, cooldownMs: 12_000, durationMs: { min: 9000, max: 14_000 } },
  protection: {
    crucifix: { reachMeters: 4 },
    sage: { preventionMs: 24_000, smokeMs: 5000 },
    salt: { reachMeters: 4, maxLineMeters: 3, charges: 5 },
  },
  entities: { spirit: restless, demon: restless, wraith: restless },
};

export const haunting: Scene = {
  id: "haunting",
  title: "Haunting",
  style: "manor",
  guide: [],
  tools: [crucifix, sage, salt, uv, take],
  knobs: [
    "protection.crucifix.radiusMeters",
    "hunt.attemptChancePerSecond",
    "hunt.durationMs.min",
    "hunt.durationMs.max",
    "protection.sage.blindMs",
    "protection.salt.slowFactor",
  ],

  create(seed) {
    const inventory = [{ type: "torch", lit: true, fuel: 3600 }] as const;
    const loadout = ["crucifix", "sage", "salt"] as const;
    const house = createGame({ seed, map, config, phase: "equipment", players: [{ inventory, loadout }] });
    const kinds = Object.keys(SUSPECTS);
    const kind = kinds[Number.parseInt(hashState(createGame({ seed })).slice(0, 8), 16) % kinds.length];
    return run(house, [
      { type: "spawnEntity", id: ENTITY_ID, kind, position: lair },
      ...lightsOn(map, "moon", { radius: 5, intensity: 130, color: [28, 52, 110] }),
      ...lightsOn(map, "candles", { radius: 4, intensity: 150, color: [100, 60, 24] }),
    ]).state;
  },

  hint({ self, hunts, placedItems, footprints, phase }, { clues }) {
    const holds = (type: string): boolean => self.loadout.some((item) => item.type === type);
    const noticed = (type: PlayerEvent["type"]): boolean => clues.some((clue) => clue.type === type);
    if (phase === "equipment") return "Something walks in the parlour. Find out what, and live.";
    if (hunts.length > 0)
      return `A hunt! ${holds("sage") ? "Burn sage with 2, or run" : "Run"} and hide in a wardrobe.`;
    if (noticed("saltTriggered") && !self.uvLight) return "It trod in the salt. Press U to see its footprints.";
    if (noticed("saltIgnored") || footprints.length > 0)
      return "You have a clue. Read the log, then name it in the journal.";
    if (holds("crucifix") && placedItems.length === 0)
      return "Walk north (WASD, arrows or a click) and set the crucifix mid-parlour with 1.";
    if (holds("salt")) return "Pour salt across its path with 3, and watch what it does.";
    return "Watch how it meets the salt. If it keeps clear, E picks the salt up again.";
  },

  meters: ({ self }) => [{ label: "Sanity", value: self.sanity, max: 100 }],

  outcome({ state, guess }) {
    const [{ kind }] = state.entities;
    if (!state.players[0].alive) {
      return {
        won: false,
        title: "It found you",
        text: "Sage blinds a hunter, and a wardrobe hides you if it does not see you go in.",
      };
    }
    if (guess === null) return null;
    return guess === kind
      ? { won: true, title: `Yes, a ${kind}`, text: "You named it, and the house falls quiet." }
      : { won: false, title: `No, it was a ${kind}`, text: SUSPECTS[kind] ?? "" };
  },
};
