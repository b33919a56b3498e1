import { type Position, tileOf } from "../grid/position.js";
import { tilesInEarshot } from "../grid/sound.js";
import type { MonsterKind } from "../model/config.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { NOT_FOUND } from "../world/list-draft.js";
import { monstersOn } from "../world/occupancy.js";
import { nearestPlayer, partyOf, tileOfPlayer } from "../world/party.js";
import { gridOf } from "../world/terrain.js";
import { isHostile, nearestSeen, type Scene, sceneOf } from "./senses.js";
import { prefersNoise } from "./target.js";

// A monster that sees or hears something is alerted, and has a trail: the tile that it goes to look at. It calms down
// once the trail has grown too old.

/** Gives a monster a fresh trail. With `null` it is alerted, and has nowhere to go. */
export function alertTo(draft: Draft, index: number, tile: Position | null): void {
  const monster = editMonster(draft, index);
  monster.lastKnownPosition = tile;
  monster.trailTurns = 0;
  if (monster.alerted) return;
  monster.alerted = true;
  emit(draft, { type: "monsterAlerted", atMs: draft.timeMs, monsterId: monster.id, position: monster.position });
}

/** Makes a monster hostile for good, and sets it on the nearest living player. */
export function provoke(draft: Draft, index: number): void {
  const monster = editMonster(draft, index);
  const culprit = nearestPlayer(partyOf(draft).all, monster.position);
  monster.provoked = true;
  alertTo(draft, index, culprit === undefined ? null : tileOfPlayer(culprit));
}

export function ageTrail(draft: Draft, index: number, kind: MonsterKind): void {
  if (!draft.monsters[index].alerted) return;
  if (++editMonster(draft, index).trailTurns >= kind.alertTurns) calm(draft, index);
}

export function calm(draft: Draft, index: number): void {
  if (!draft.monsters[index].alerted) return;
  const monster = editMonster(draft, index);
  monster.alerted = false;
  monster.lastKnownPosition = null;
  monster.trailTurns = 0;
  emit(draft, { type: "monsterCalmed", atMs: draft.timeMs, monsterId: monster.id, position: monster.position });
}

/**
 * Emits a noise, and alerts the monsters that hear it. `maker` is the index of a monster that made it, and ignores it.
 * Passing the `scene` of the monsters' turn saves making another.
 */
export function makeNoise(draft: Draft, position: Position, volume: number, maker = NOT_FOUND, scene?: Scene): void {
  const grid = gridOf(draft);
  emit(draft, { type: "noiseEmitted", atMs: draft.timeMs, position, volume });
  if (grid !== null && draft.monsters.length > 0)
    alertListeners(draft, scene ?? sceneOf(draft, grid), position, volume, maker);
}

function alertListeners(draft: Draft, scene: Scene, position: Position, volume: number, maker: number): void {
  if (volume === 0) return;
  const origin = tileOf(position);
  for (const index of monstersOn(draft, tilesInEarshot(scene.grid, origin, volume, draft.config.noise.barrierSteps))) {
    const monster = draft.monsters[index];
    const kind = draft.config.monsters[monster.kind];
    if (index === maker || !isHostile(monster, kind)) continue;
    const seen = nearestSeen(draft, scene, monster, kind);
    if (seen === undefined || prefersNoise(draft, scene, monster, seen, origin)) alertTo(draft, index, origin);
  }
}
