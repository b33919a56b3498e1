import { coneOf } from "../grid/cone.js";
import { chebyshev, type Position, tileNumber } from "../grid/position.js";
import { limits } from "../kernel/limits.js";
import type { Monster, Player } from "../model/actors.js";
import { type GroundItem, isLitTorch } from "../model/items.js";
import type { GameState, HostLight } from "../model/state.js";
import { actorFinder } from "../world/ids.js";
import { type PlayerTile, partyOf } from "../world/party.js";
import type { Beam } from "./falloff.js";

/** A light at the tile (x, y), with all that is needed to paint it. */
export interface PointLight {
  readonly x: number;
  readonly y: number;
  readonly beam: Beam;
  readonly flickers: boolean;
}

export interface Light extends PointLight {
  /** The torch's bearer, the torch on the ground, or the host's light. */
  readonly origin: Player | Monster | GroundItem | HostLight;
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

/** Up to this many actors and items, gathering their lights again is quicker than caching them. */
const FEW_HOLDERS = 12;
const lightsByState = new WeakMap<GameState, readonly Light[]>();

/**
 * `gatherLights` with a cache, since a renderer may ask once for each tile.
 * Never pass a draft: it changes under the cache.
 */
export function lightsOf(state: GameState): readonly Light[] {
  const { players, monsters, groundItems } = state;
  if (state.lights.length === 0 && players.length + monsters.length + groundItems.length <= FEW_HOLDERS)
    return gatherLights(state);
  let lights = lightsByState.get(state);
  if (lights === undefined) {
    lights = gatherLights(state);
    lightsByState.set(state, lights);
  }
  return lights;
}

/** All lights but the monsters' torches. With `near`, it may leave out those that cannot reach that position. */
export function lightsBesidesMonsters(state: GameState, near?: Position): Light[] {
  const { playerTorch, groundTorch } = state.config.lighting;
  const lights: Light[] = [];
  for (const player of state.players) {
    if (player.alive && player.inventory.some(isLitTorch)) lights.push(lightOn(player, playerTorch, true));
  }
  for (const lying of state.groundItems) if (isLitTorch(lying.item)) lights.push(lightOn(lying, groundTorch, true));
  if (state.lights.length === 0) return lights;
  const findActor = actorFinder(state);
  for (const light of state.lights) {
    if (light.on === false || (near !== undefined && chebyshev(near, light.position) >= light.radius)) continue;
    lights.push(lightOn(light, beamOf(light, findActor), light.flickers ?? false));
  }
  return lights;
}

function beamOf(light: HostLight, findActor: ReturnType<typeof actorFinder>): Beam {
  const { radius, intensity, color, coneDegrees, facing, heading, holder } = light;
  if (coneDegrees === undefined) return light;
  const actor = facing === undefined && holder !== undefined ? findActor(holder) : undefined;
  const holderFacing = actor && "facing" in actor ? actor.facing : undefined;
  return { radius, intensity, color, cone: coneOf(coneDegrees, facing ?? holderFacing ?? heading) };
}

export function lightOfMonster(state: GameState, index: number): Light {
  return lightOn(state.monsters[index], state.config.lighting.carriedTorch, true);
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
/** More than any index of a monster, even in a draft whose list is half tombstones. */
const PAST_ANY_INDEX = 4 * limits.monsters;

/**
 * Only so many monsters' torches shine at once, and those of the lowest rank do. The nearer to a living player ranks
 * lower, and then the older. Both are packed into one number, so that a numeric sort orders them.
 */
export function rankOf(players: readonly PlayerTile[], index: number, tile: Position): number {
  const x = tile.x | 0;
  const y = tile.y | 0;
  let least = FARTHER_THAN_ANY_TILE;
  for (const { tileX, tileY } of players)
    least = Math.min(least, (tileX - x) * (tileX - x) + (tileY - y) * (tileY - y));
  return firstRankAt(least) + index;
}

/** The lowest rank that a torchbearer at this distance from the players can have. */
export function firstRankAt(squaredDistance: number): number {
  return squaredDistance * PAST_ANY_INDEX;
}

export function monsterOfRank(rank: number): number {
  return rank % PAST_ANY_INDEX;
}

/** How many monsters' torches may shine at once. */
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

function lightOn(origin: Light["origin"], beam: Beam, flickers: boolean): Light {
  const { x, y } = origin.position;
  return { x: tileNumber(x), y: tileNumber(y), beam, flickers, origin };
}
