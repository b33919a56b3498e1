import { type Action, type Color, type ConfigInput, createGame, parseMap, run } from "wardlight";
import { marked, sameTile } from "../game/map.js";
import { lightsOn, type Scene } from "./scene.js";
import { holdsFlame, pebble, sneak, take, torch, torchesOf } from "./tools.js";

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

const config: ConfigInput = {
  world: { turnMs: 600 },
  lighting: {
    flickerAmplitude: 0.14,
    playerTorch: { color: [100, 72, 42] },
    carriedTorch: { color: FLAME },
    groundTorch: { color: FLAME },
  },
  // Far below the default, so that a pool of light fades out instead of ending at a rim.
  players: { minVisibleBrightness: 8, sightTiles: 24 },
};

const LIT = { type: "torch", lit: true } as const;
const garrison: Action[] = [
  { type: "spawnMonster", kind: "goblin", position: { x: 12, y: 11 }, pocketConsumable: { type: "torch" } },
  { type: "spawnMonster", kind: "orc", position: { x: 19, y: 8 }, pocketConsumable: LIT },
  { type: "spawnMonster", kind: "goblin", position: { x: 17, y: 1 }, pocketConsumable: LIT },
  { type: "spawnMonster", kind: "guard", position: { x: 24, y: 15 }, pocketConsumable: LIT },
  // The seed decides whether these two have a torch.
  { type: "spawnMonster", kind: "goblin", position: { x: 7, y: 15 } },
  { type: "spawnMonster", kind: "orc", position: { x: 23, y: 3 } },
];

/** Calls the monsters in earshot to the next bell, which keeps their torches on the move. */
function ringBell(round: number): Action {
  return { type: "emitNoise", position: bells[round % bells.length], volume: 9 };
}

export const darkFloor: Scene = {
  id: "dark-floor",
  title: "Dark floor",
  style: "crypt",
  guide: [
    "In the dark, they cannot see you from more than two tiles away.",
    "Unless you sneak they hear you, and light torches to search.",
    "Lure one off with a pebble. Its torch burns on where it falls.",
  ],
  tools: [sneak, pebble, take, torch],
  knobs: [
    "lighting.carriedTorch.radius",
    "lighting.carriedTorch.intensity",
    "lighting.flickerAmplitude",
    "lighting.maxCarriedLights",
    "monsters.goblin.torch.lightChance",
    "noise.stepVolume",
    "players.damage",
  ],

  create: (seed) =>
    run(createGame({ seed, map, config, players: [{ sneaking: true }] }), [
      ...garrison,
      ...lightsOn(map, "mushrooms", { radius: 4, intensity: 150, color: [14, 70, 80] }),
      ...lightsOn(map, "exit", { radius: 3, intensity: 170, color: [50, 66, 120] }),
      ringBell(0),
    ]).state,

  onTurn: ({ turn }) => (turn % TURNS_BETWEEN_BELLS === 0 ? [ringBell(turn / TURNS_BETWEEN_BELLS)] : []),

  hint({ self, groundItems, monsters, tiles }) {
    if (holdsFlame(self)) return "Take the flame to the stairs, top right. They can see you now: T puts it out.";
    if (torchesOf(self).length > 0) return "Reach the stairs, top right, and light your torch there with T.";
    if (groundItems.length > 0) return "A dropped torch! Click it, or stand beside it and press E.";
    if (sameTile(self.position, stairs)) return "The stairs are too dark to go down. Come back with a torch.";
    const lit = tiles.some(({ position, brightness }) => brightness > 0 && sameTile(position, self.position));
    if (lit && monsters.length > 0) return "You are in the light. Click a torchbearer, or walk into it, to fight.";
    return "Steal a torch and reach the stairs. Move with WASD, the arrows or a click.";
  },

  meters: ({ self }, { config }) => [
    { label: "Health", value: self.hp, max: config.players.hp },
    { label: "Fuel", value: torchesOf(self).at(0)?.fuel ?? 0, max: config.torches.monsterFuel.max },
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
