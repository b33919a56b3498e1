import { type Position, tileNumber } from "../grid/position.js";
import { limits } from "../kernel/limits.js";
import type { LightStyle } from "../model/config.js";
import { isLitTorch } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { type PlayerTile, partyOf } from "../world/party.js";

/** Something that shines, from the tile (x, y). */
export interface Light {
  readonly x: number;
  readonly y: number;
  readonly position: Position;
  readonly style: LightStyle;
  readonly flickers: boolean;
}

export function isDark({ map, depth, config }: GameState): boolean {
  return map !== null && config.lighting.enabled && depth >= config.lighting.darkFromDepth;
}

/** Every light that shines. */
export function gatherLights(state: GameState): Light[] {
  const lights = lightsBesidesMonsters(state);
  for (const index of shiningTorchbearers(state)) lights.push(lightOfMonster(state, index));
  return lights;
}

const lightsByState = new WeakMap<GameState, readonly Light[]>();

/** `gatherLights` for a finished state, which a renderer may ask about once for each tile. Never pass a draft. */
export function lightsOf(state: GameState): readonly Light[] {
  let lights = lightsByState.get(state);
  if (lights === undefined) {
    lights = gatherLights(state);
    lightsByState.set(state, lights);
  }
  return lights;
}

export function lightsBesidesMonsters(state: GameState): Light[] {
  const { playerTorch, groundTorch } = state.config.lighting;
  const lights: Light[] = [];
  for (const { position, alive, inventory } of state.players) {
    if (alive && inventory.some(isLitTorch)) lights.push(lightOn(position, playerTorch, true));
  }
  for (const { position, item } of state.groundItems) {
    if (isLitTorch(item)) lights.push(lightOn(position, groundTorch, true));
  }
  for (const light of state.lights) lights.push(lightOn(light.position, light, false));
  return lights;
}

export function lightOfMonster(state: GameState, index: number): Light {
  return lightOn(state.monsters[index].position, state.config.lighting.carriedTorch, true);
}

/** The indexes of the monsters that hold a lit torch. */
export function torchbearersOf({ monsters }: GameState): number[] {
  const torchbearers: number[] = [];
  for (let index = 0; index < monsters.length; index++) {
    if (isLitTorch(monsters[index].pocketConsumable)) torchbearers.push(index);
  }
  return torchbearers;
}

const FARTHER_THAN_ANY_TILE = 2 * limits.mapSideTiles * limits.mapSideTiles;
/** In a draft, as many gaps as monsters may lie in the list. */
const PAST_ANY_INDEX = 4 * limits.monsters;

/**
 * A torchbearer's claim to shine under the cap; the lowest win. Its squared distance to the nearest living player and
 * its spawn order are packed in one number, so that a numeric sort ranks by both.
 */
export function rankOf(players: readonly PlayerTile[], index: number, tile: Position): number {
  const x = tile.x | 0;
  const y = tile.y | 0;
  let least = FARTHER_THAN_ANY_TILE;
  for (const { tileX, tileY } of players)
    least = Math.min(least, (tileX - x) * (tileX - x) + (tileY - y) * (tileY - y));
  return firstRankAt(least) + index;
}

export function firstRankAt(squaredDistance: number): number {
  return squaredDistance * PAST_ANY_INDEX;
}

export function monsterOfRank(rank: number): number {
  return rank % PAST_ANY_INDEX;
}

export function capOf({ config }: GameState): number {
  return config.lighting.maxCarriedLights ?? limits.monsters;
}

function shiningTorchbearers(state: GameState): readonly number[] {
  const torchbearers = torchbearersOf(state);
  const cap = capOf(state);
  if (torchbearers.length <= cap) return torchbearers;
  const { all } = partyOf(state);
  const ranks = new Float64Array(torchbearers.map((index) => rankOf(all, index, state.monsters[index].position)));
  return [...ranks.sort().subarray(0, cap)].map(monsterOfRank).sort((a, b) => a - b);
}

function lightOn(position: Position, style: LightStyle, flickers: boolean): Light {
  return { x: tileNumber(position.x), y: tileNumber(position.y), position, style, flickers };
}
