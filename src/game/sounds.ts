import type { Facing } from "../grid/cone.js";
import { type Grid, gridFor, type TerrainChange } from "../grid/grid.js";
import { chebyshev, distance, type Position, TOLERANCE, tileKey, tileOf } from "../grid/position.js";
import { type Arrival, arrivalAt, compassPoint } from "../grid/sound.js";
import type { GameEvent } from "../model/events.js";
import type { GameState } from "../model/state.js";
import type { Step } from "../model/step.js";
import { playerOfStep } from "./events-for.js";
import { type Noise, noiseReader, type SoundKind } from "./noises.js";

/** Something that a player heard. It tells neither who made it nor where. */
export interface Sound {
  readonly kind: SoundKind;
  readonly atMs: number;
  /** 1 where it is made, and evenly less with each step of its way. It is never 0. */
  readonly loudness: number;
  /**
   * From the player towards the way that it came, such as a doorway: one of the eight directions, as a unit vector.
   * It is (0, 0) for a sound in the player's own place.
   */
  readonly direction: Facing;
}

/**
 * What one player heard in a step, seen or not, in order. Each sound is judged by where the player stood and which doors
 * were open at that moment. Of a step that changes floors, only the last floor is heard.
 */
export function soundsFor(before: GameState, step: Step, playerId?: string): Sound[] {
  const id = playerOfStep(before, step, playerId, "soundsFor");
  const { state, events } = step;
  const listener = state.players.find((player) => player.id === id);
  if (listener === undefined) return [];

  const entered = lastIndexOf(events, ({ type }) => type === "floorEntered");
  const joined = lastIndexOf(events, (event) => event.type === "playerAdded" && event.playerId === id);
  const arrived = Math.max(entered, joined);
  const isOwnMove = (event: GameEvent): event is GameEvent<"playerMoved"> =>
    event.type === "playerMoved" && event.playerId === id;
  let ear = events.slice(arrived + 1).find(isOwnMove)?.from ?? listener.position;
  let { config } = before;
  const terrain = followTerrain(state, entered < 0 ? before.terrainChanges : []);
  const noiseOf = noiseReader(before, step);

  const sounds: Sound[] = [];
  for (const [index, event] of events.entries()) {
    if (event.type === "configChanged") config = state.config;
    if (index > entered) terrain.note(event);
    if (index <= arrived) continue;
    if (isOwnMove(event)) ear = event.position;
    const noise = noiseOf(event, config);
    if (noise === undefined || noise.volume === 0 || chebyshev(ear, noise.position) > noise.volume) continue;
    const { kind, position, volume } = noise;
    const grid = terrain.grid();
    const arrival = grid
      ? arrivalAt(grid, tileOf(ear), tileOf(position), volume, config.noise.barrierSteps)
      : arrivalInTheOpen(ear, noise);
    if (arrival === undefined) continue;
    sounds.push({ kind, atMs: event.atMs, loudness: 1 - arrival.steps / (volume + 1), direction: arrival.direction });
  }
  return sounds;
}

/**
 * Without a map a sound goes straight, and height counts.
 * The distance is rounded up, so that it tells no exact place.
 */
function arrivalInTheOpen(ear: Position, { position, volume }: Noise): Arrival | undefined {
  const steps = Math.ceil(distance(ear, position) - TOLERANCE);
  return steps > volume ? undefined : { steps, direction: compassPoint(ear, position) };
}

/** The terrain of the floor as each event leaves it. The grid is brought up to date only when it is asked for. */
function followTerrain(
  { map }: GameState,
  atFirst: readonly TerrainChange[],
): { note(event: GameEvent): void; grid(): Grid | null } {
  let changes = atFirst;
  const pending = new Map<number, TerrainChange>();
  return {
    note(event) {
      if (event.type !== "doorOpened" && event.type !== "doorClosed" && event.type !== "tileChanged") return;
      const { x, y } = event.position;
      const terrain = "terrain" in event ? event.terrain : event.type === "doorOpened" ? "openDoor" : "closedDoor";
      pending.set(tileKey(event.position), { x, y, terrain });
    },
    grid() {
      if (pending.size > 0) changes = [...changes.filter((tile) => !pending.has(tileKey(tile))), ...pending.values()];
      pending.clear();
      return map && gridFor(map, changes);
    },
  };
}

/** `findLastIndex`, which ES2022 lacks. */
function lastIndexOf(events: readonly GameEvent[], matches: (event: GameEvent) => boolean): number {
  let index = events.length - 1;
  while (index >= 0 && !matches(events[index])) index--;
  return index;
}
