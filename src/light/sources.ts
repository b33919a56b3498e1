import { type Position, squaredTileDistance, tileNumber } from "../grid/position.js";
import { limits } from "../kernel/limits.js";
import type { LightStyle } from "../model/config.js";
import { isLitTorch } from "../model/items.js";
import type { GameState } from "../model/state.js";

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

/** The indexes of the monsters that hold a lit torch. */
export function torchbearersOf({ monsters }: GameState): number[] {
  const torchbearers: number[] = [];
  for (let index = 0; index < monsters.length; index++) {
    if (isLitTorch(monsters[index].pocketConsumable)) torchbearers.push(index);
  }
  return torchbearers;
}

/** Every light that shines, where `torchbearers` are the monsters that compete for the cap. */
export function gatherLights(state: GameState, torchbearers: readonly number[] = torchbearersOf(state)): Light[] {
  const { playerTorch, groundTorch, carriedTorch } = state.config.lighting;
  const lights: Light[] = [];
  for (const { position, alive, inventory } of state.players) {
    if (alive && inventory.some(isLitTorch)) lights.push(lightOn(position, playerTorch, true));
  }
  for (const { position, item } of state.groundItems) {
    if (isLitTorch(item)) lights.push(lightOn(position, groundTorch, true));
  }
  for (const index of withinCap(state, torchbearers))
    lights.push(lightOn(state.monsters[index].position, carriedTorch, true));
  for (const light of state.lights) lights.push(lightOn(light.position, light, false));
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

/** The squared distance in tiles to the nearest living player. Infinity if there is none. */
export function squaredDistanceToPlayers(state: GameState, position: Position): number {
  let least = Number.POSITIVE_INFINITY;
  for (const player of state.players) {
    if (player.alive) least = Math.min(least, squaredTileDistance(position, player.position));
  }
  return least;
}

function lightOn(position: Position, style: LightStyle, flickers: boolean): Light {
  return { x: tileNumber(position.x), y: tileNumber(position.y), position, style, flickers };
}

const FARTHER_THAN_ANY_TILE = 2 * limits.mapSideTiles * limits.mapSideTiles;

function withinCap(state: GameState, torchbearers: readonly number[]): readonly number[] {
  const cap = state.config.lighting.maxCarriedLights;
  if (cap === null || torchbearers.length <= cap) return torchbearers;
  // Distance and spawn order in one number, so that a plain numeric sort ranks by both.
  const ranks = Float64Array.from(torchbearers, (index) => {
    const distance = Math.min(squaredDistanceToPlayers(state, state.monsters[index].position), FARTHER_THAN_ANY_TILE);
    return distance * limits.monsters + index;
  });
  return Array.from(ranks.sort().subarray(0, cap), (rank) => rank % limits.monsters).sort((a, b) => a - b);
}
