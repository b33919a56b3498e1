import { type GameMap, type GameState, type PlayerView, type Position, viewFor } from "../../../index.js";
import type { Frame } from "../recording.js";
import type { Badges, Playback } from "./playback.js";

/** What is to be drawn at one moment: everything, or only what one player sees. */
export interface Scene
  extends Pick<
    GameState,
    "players" | "monsters" | "entities" | "groundItems" | "placedItems" | "footprints" | "smoke"
  > {
  readonly state: Frame;
  readonly badges: Badges;
  /** Set only when the scene is what one player sees. `view` is missing once that player has left. */
  readonly sight?: { readonly view: PlayerView | undefined; readonly hasSeen: (x: number, y: number) => boolean };
  /** Each player's recent positions, the oldest first. */
  readonly trails: readonly (readonly Position[])[];
}

const TRAIL_FRAMES = 16;
/** An actor that moves farther than this in one frame has been teleported, so its position is not interpolated. */
const FARTHEST_GLIDE_TILES = 6;

/** `playhead` is a fractional index into the frames. Between two frames, actors' positions are interpolated. */
export function sceneAt(playback: Playback, playhead: number, playerId: string | undefined): Scene {
  const index = Math.floor(playhead);
  const state = playback.frames[index];
  const next = playback.frames[index + 1]?.map === state.map ? playback.frames[index + 1] : state;
  const view = playerId === undefined ? undefined : viewIn(state, playerId);
  const shown = <Actor extends { readonly id: string; readonly position: Position }>(
    now: readonly Actor[],
    then: readonly Actor[],
    seen?: readonly { readonly id: string }[],
  ): Actor[] => {
    const ends = new Map(then.map(({ id, position }) => [id, position]));
    const seenIds = new Set(seen?.map(({ id }) => id));
    return now
      .filter(({ id }) => playerId === undefined || seenIds.has(id))
      .map((actor) => ({ ...actor, position: interpolate(actor.position, ends.get(actor.id), playhead - index) }));
  };
  const players = shown(state.players, next.players, view && [view.self, ...view.players]);
  const things =
    playerId === undefined ? state : (view ?? { groundItems: [], placedItems: [], footprints: [], smoke: [] });
  const followed = players.filter(({ id }) => id === (playerId ?? id));
  return {
    state,
    badges: playback.badges,
    players,
    monsters: shown(state.monsters, next.monsters, view?.monsters),
    entities: shown(state.entities, next.entities, view?.entities),
    groundItems: things.groundItems,
    placedItems: things.placedItems,
    footprints: things.footprints,
    smoke: things.smoke,
    sight: playerId === undefined ? undefined : { view, hasSeen: seenTest(playback, index, playerId) },
    trails: followed.map(({ id, position }) => [...trailOf(playback, index, id), position]),
  };
}

function viewIn(state: GameState, playerId: string): PlayerView | undefined {
  return state.players.some(({ id }) => id === playerId) ? viewFor(state, playerId) : undefined;
}

function interpolate(from: Position, to: Position | undefined, share: number): Position {
  if (to === undefined || Math.hypot(to.x - from.x, to.y - from.y) > FARTHEST_GLIDE_TILES) return { ...from };
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function trailOf({ frames }: Playback, index: number, playerId: string): Position[] {
  return frames
    .slice(Math.max(0, index - TRAIL_FRAMES), index + 1)
    .flatMap(({ map, players }) =>
      map === frames[index].map ? (players.find(({ id }) => id === playerId)?.position ?? []) : [],
    );
}

/** Where a player is in the scene, or else where they last were. */
export function lastPositionOf({ frames }: Playback, scene: Scene, playerId: string | undefined): Position {
  const isThem = ({ id }: { readonly id: string }): boolean => id === playerId;
  const past = frames.slice(0, frames.indexOf(scene.state));
  const frame = [...past, scene].findLast(({ players }) => players.some(isThem));
  return frame?.players.find(isThem)?.position ?? { x: 0, y: 0 };
}

/** For each floor, the frame in which the player first saw each tile. It is filled in only as far as has been shown. */
interface Sightings {
  readonly playerId: string;
  readonly firstFrames: Map<GameMap | null, Map<string, number>>;
  framesRead: number;
}

const sightingsByPlayback = new WeakMap<Playback, Sightings>();

function seenTest(playback: Playback, index: number, playerId: string): (x: number, y: number) => boolean {
  const kept = sightingsByPlayback.get(playback);
  const sightings: Sightings = kept?.playerId === playerId ? kept : { playerId, firstFrames: new Map(), framesRead: 0 };
  sightingsByPlayback.set(playback, sightings);
  for (; sightings.framesRead <= index; sightings.framesRead++) {
    const state = playback.frames[sightings.framesRead];
    const ofFloor = sightings.firstFrames.get(state.map) ?? new Map<string, number>();
    sightings.firstFrames.set(state.map, ofFloor);
    for (const { position } of viewIn(state, playerId)?.tiles ?? []) {
      const key = `${position.x},${position.y}`;
      if (!ofFloor.has(key)) ofFloor.set(key, sightings.framesRead);
    }
  }
  const ofFloor = sightings.firstFrames.get(playback.frames[index].map);
  return (x, y) => (ofFloor?.get(`${x},${y}`) ?? Number.POSITIVE_INFINITY) <= index;
}
