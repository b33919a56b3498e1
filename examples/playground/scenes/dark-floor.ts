import {
  type Action,
  type Color,
  type Config,
  createGame,
  type GameState,
  parseConfig,
  parseMap,
  run,
} from "wardlight";
import type { Deed } from "../game/deed.js";
import { marked, sameTile } from "../game/map.js";
import { STOCK_RULES } from "../game/rules.js";
import { darkFloorHint, LOOKOUT_ID, unlitLookout } from "./dark-floor-hints.js";
import { lightsOn, PACE, type Scene } from "./scene.js";
import { holdsFlame, mainTorch, pebble, sneak, take, torch } from "./tools.js";

const map = parseMap(
  `
  ###########################
  #m..b##............##..m.>#
  #....+..####.#####.##.....#
  #....#######.#####..+.....#
  ##.#########.#####.##b....#
  ##.##m..............###+###
  ##.##...........b...###.###
  #.........#.....#...=.....#
  #............*......=.....#
  #..@................'...*.#
  #.........#.....#...=...b.#
  ##.##...b...........####.##
  ##.##..m...........m####.##
  ##.#######.#####.#######.##
  #....#####.#####.###......#
  #.b..+.......*.....+......#
  #m...###############m.....#
  ###########################
  `,
  { legend: { m: { marker: "mushrooms" }, b: { marker: "bones" }, "*": { marker: "bell" } } },
);
const [stairs] = marked(map, "exit");
const bells = marked(map, "bell");

const FLAME: Color = [104, 70, 34];
const TURNS_BETWEEN_BELLS = 36;

const usualConfig = parseConfig({
  world: { turnMs: 600 },
  pace: PACE,
  lighting: {
    flickerAmplitude: 0.14,
    playerTorch: { color: [100, 72, 42] },
    carriedTorch: { color: FLAME },
    groundTorch: { color: FLAME },
  },
  players: {
    // Enough to read a hint while under attack.
    hp: 30,
    // Far below the default, so that a pool of light fades out instead of ending at a rim.
    minVisibleBrightness: 8,
    sightTiles: 24,
  },
  // A goblin keeps its post, so the lookout is where the first hint expects it, however long the player takes.
  monsters: { goblin: { wanderChance: 0 } },
});
const KINDS = ["goblin", "orc", "guard"];

const LIT = { type: "torch", lit: true } as const;
const garrison: Action[] = [
  {
    type: "spawnMonster",
    id: LOOKOUT_ID,
    kind: "goblin",
    position: { x: 12, y: 9 },
    pocketConsumable: { type: "torch" },
  },
  { type: "spawnMonster", kind: "orc", position: { x: 22, y: 9 }, pocketConsumable: LIT },
  { type: "spawnMonster", kind: "goblin", position: { x: 17, y: 1 }, pocketConsumable: LIT },
  { type: "spawnMonster", kind: "guard", position: { x: 24, y: 15 }, pocketConsumable: LIT },
  // The seed decides whether these two have a torch.
  { type: "spawnMonster", kind: "goblin", position: { x: 7, y: 15 } },
  { type: "spawnMonster", kind: "orc", position: { x: 23, y: 3 } },
];

/**
 * Calls the monsters in earshot to the next bell, which keeps their torches on the move. The bells wait for the
 * lookout's torch, so that it is the player who makes it light up.
 */
function ringBell(state: GameState): Deed[] {
  if (state.turn % TURNS_BETWEEN_BELLS !== 0 || unlitLookout(state)) return [];
  const position = bells[(state.turn / TURNS_BETWEEN_BELLS) % bells.length];
  return [{ actions: [{ type: "emitNoise", position, volume: 9 }], text: "A bell rings, to call the watch." }];
}

function guide({ monsters }: Config): string[] {
  const tiles = Math.max(
    ...KINDS.map((kind) => monsters[kind]).map((kind) =>
      kind.minVisibleBrightness === 0 ? kind.sightTiles : kind.darkSightTiles,
    ),
  );
  return [
    "Steal a torch, and stand on the stairs with it lit.",
    `In the dark they see ${tiles} ${tiles === 1 ? "tile" : "tiles"} at most, so they light torches to search.`,
    "They follow noise: pebbles, bells, fights, and your steps unless you sneak.",
  ];
}

export const darkFloor: Scene = {
  id: "dark-floor",
  title: "Dark floor",
  style: "crypt",
  rules: STOCK_RULES,
  config: usualConfig,
  knobs: {
    featured: [
      "lighting.carriedTorch.radius",
      "lighting.carriedTorch.intensity",
      "lighting.flickerAmplitude",
      "lighting.maxCarriedLights",
      "monsters.goblin.torch.lightChance",
      "noise.stepVolume",
      "players.damage",
    ],
    groups: ["lighting", "torches", "noise", "players", "pace", ...KINDS.map((kind) => `monsters.${kind}`)],
    unused: [
      "lighting.litFloorBrightness",
      "lighting.roomBrightness",
      "torches.playerFuel",
      "torches.calmRoomFactor",
      ...["spawnChance", "spawnChancePerDepth", "startLitChance", "lightChance"].map(
        (knob) => `monsters.guard.torch.${knob}`,
      ),
    ],
  },
  tools: [sneak, pebble, take, torch],
  facing: { x: 1, y: 0 },

  create: (seed, config) =>
    run(createGame({ seed, map, config, players: [{ sneaking: true }] }), [
      ...garrison,
      ...lightsOn(map, "mushrooms", { radius: 4, intensity: 150, color: [14, 70, 80] }),
      ...lightsOn(map, "exit", { radius: 3, intensity: 170, color: [50, 66, 120] }),
    ]).state,

  onTurn: ringBell,
  guide,
  hint: darkFloorHint,

  meters: ({ self }, { config }) => [
    { label: "Health", value: self.hp, max: config.players.hp },
    { label: "Fuel", value: mainTorch(self)?.fuel ?? 0, max: config.torches.monsterFuel.max },
  ],

  outcome({ state }) {
    const [self] = state.players;
    if (!self.alive) {
      return {
        won: false,
        title: "The watch got you",
        text: "Lure them apart with pebbles, and take on one at a time.",
      };
    }
    if (!sameTile(self.position, stairs) || !holdsFlame(self)) return null;
    return { won: true, title: "You escaped", text: `Down the stairs by stolen light, in ${state.turn} turns.` };
  },
};
