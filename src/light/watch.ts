import type { TerrainChange } from "../grid/grid.js";
import type { Position } from "../grid/position.js";
import type { GameState } from "../model/state.js";
import { brightnessAt } from "./brightness.js";
import { gatherLights, type Light, squaredDistanceToPlayers, torchbearersOf } from "./sources.js";

/**
 * Whether each player stands in light, remembered through a stretch in which the players stand still: one turn of
 * the monsters, or the ticks between two turns. It notices doors and deaths itself; tell it about torchbearers.
 */
export interface LightWatch {
  /**
   * Only the torchbearers that have been within their own radius of a player. No other can light one, nor push one
   * that can out of the cap, which ranks by that same distance.
   */
  nearTorchbearers: number[] | undefined;
  lights: readonly Light[] | undefined;
  litPlayers: (boolean | undefined)[];
  terrainChanges: readonly TerrainChange[] | undefined;
  livingPlayers: number;
}

export function watchLight(): LightWatch {
  return {
    nearTorchbearers: undefined,
    lights: undefined,
    litPlayers: [],
    terrainChanges: undefined,
    livingPlayers: 0,
  };
}

export function isPlayerLit(state: GameState, watch: LightWatch, playerIndex: number): boolean {
  const { brightness, position } = state.players[playerIndex];
  if (brightness !== null) return brightness > 0;
  let livingPlayers = 0;
  for (const { alive } of state.players) if (alive) livingPlayers++;
  if (watch.terrainChanges !== state.terrainChanges || watch.livingPlayers !== livingPlayers) {
    watch.terrainChanges = state.terrainChanges;
    watch.livingPlayers = livingPlayers;
    forget(watch);
  }
  watch.litPlayers[playerIndex] ??= brightnessAt(state, position, () => lightsNearPlayers(state, watch)) > 0;
  return watch.litPlayers[playerIndex];
}

/** Call after a monster has lit its torch, or has carried a lit one here from `from`. */
export function noteTorchbearer(state: GameState, watch: LightWatch, monsterIndex: number, from: Position): void {
  if (!isNearPlayers(state, from) && !isNearPlayers(state, state.monsters[monsterIndex].position)) return;
  if (watch.nearTorchbearers?.includes(monsterIndex) === false) watch.nearTorchbearers.push(monsterIndex);
  forget(watch);
}

function forget(watch: LightWatch): void {
  watch.lights = undefined;
  watch.litPlayers = [];
}

function lightsNearPlayers(state: GameState, watch: LightWatch): readonly Light[] {
  watch.nearTorchbearers ??= torchbearersOf(state).filter((index) =>
    isNearPlayers(state, state.monsters[index].position),
  );
  watch.lights ??= gatherLights(state, watch.nearTorchbearers);
  return watch.lights;
}

function isNearPlayers(state: GameState, position: Position): boolean {
  const { radius } = state.config.lighting.carriedTorch;
  return squaredDistanceToPlayers(state, position) < radius * radius;
}
