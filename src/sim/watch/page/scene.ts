import { type GameMap, type GameState, type PlayerView, type Position, viewFor } from "../../../index.js";
import type { Frame } from "../recording.js";
import type { Cast } from "./cast.js";
import type { Film } from "./film.js";

/** One moment, with only what is to be drawn: all of it, or what one player sees. */
export interface Scene
  extends Pick<
    GameState,
    "players" | "monsters" | "entities" | "groundItems" | "placedItems" | "footprints" | "smoke"
  > {
  readonly state: Frame;
  readonly cast: Cast;
  /** Only from a player's side. `view` is missing once they have left. */
  readonly sight?: { readonly view: PlayerView | undefined; readonly hasSeen: (x: number, y: number) => boolean };
  /** Where each player has just been, the oldest first. */
  readonly trails: readonly (readonly Position[])[];
}

const TRAIL_FRAMES = 16;
/** Whoever goes farther in one frame has not walked there. */
const FARTHEST_GLIDE_TILES = 6;

/** `place` is in frames. Between two, actors are on their way from one to the next. */
export function sceneAt(film: Film, place: number, playerId: string | undefined): Scene {
  const index = Math.floor(place);
  const state = film.frames[index];
  const next = film.frames[index + 1]?.map === state.map ? film.frames[index + 1] : state;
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
      .map((actor) => ({ ...actor, position: glide(actor.position, ends.get(actor.id), place - index) }));
  };
  const players = shown(state.players, next.players, view && [view.self, ...view.players]);
  const things =
    playerId === undefined ? state : (view ?? { groundItems: [], placedItems: [], footprints: [], smoke: [] });
  const followed = players.filter(({ id }) => id === (playerId ?? id));
  return {
    state,
    cast: film.cast,
    players,
    monsters: shown(state.monsters, next.monsters, view?.monsters),
    entities: shown(state.entities, next.entities, view?.entities),
    groundItems: things.groundItems,
    placedItems: things.placedItems,
    footprints: things.footprints,
    smoke: things.smoke,
    sight: playerId === undefined ? undefined : { view, hasSeen: seenTest(film, index, playerId) },
    trails: followed.map(({ id, position }) => [...trailOf(film, index, id), position]),
  };
}

function viewIn(state: GameState, playerId: string): PlayerView | undefined {
  return state.players.some(({ id }) => id === playerId) ? viewFor(state, playerId) : undefined;
}

function glide(from: Position, to: Position | undefined, share: number): Position {
  if (to === undefined || Math.hypot(to.x - from.x, to.y - from.y) > FARTHEST_GLIDE_TILES) return { ...from };
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function trailOf({ frames }: Film, index: number, playerId: string): Position[] {
  return frames
    .slice(Math.max(0, index - TRAIL_FRAMES), index + 1)
    .flatMap(({ map, players }) =>
      map === frames[index].map ? (players.find(({ id }) => id === playerId)?.position ?? []) : [],
    );
}

/** Where a player is in the scene, or else where they last were. */
export function placeOf({ frames }: Film, scene: Scene, playerId: string | undefined): Position {
  const isThem = ({ id }: { readonly id: string }): boolean => id === playerId;
  const past = frames.slice(0, frames.indexOf(scene.state));
  const frame = [...past, scene].findLast(({ players }) => players.some(isThem));
  return frame?.players.find(isThem)?.position ?? { x: 0, y: 0 };
}

/** For each floor, the frame in which the player first saw each tile, as far as the film has been shown. */
interface Sightings {
  readonly playerId: string;
  readonly firstFrames: Map<GameMap | null, Map<string, number>>;
  framesRead: number;
}

const sightingsByFilm = new WeakMap<Film, Sightings>();

function seenTest(film: Film, index: number, playerId: string): (x: number, y: number) => boolean {
  const kept = sightingsByFilm.get(film);
  const sightings: Sightings = kept?.playerId === playerId ? kept : { playerId, firstFrames: new Map(), framesRead: 0 };
  sightingsByFilm.set(film, sightings);
  for (; sightings.framesRead <= index; sightings.framesRead++) {
    const state = film.frames[sightings.framesRead];
    const ofFloor = sightings.firstFrames.get(state.map) ?? new Map<string, number>();
    sightings.firstFrames.set(state.map, ofFloor);
    for (const { position } of viewIn(state, playerId)?.tiles ?? []) {
      const key = `${position.x},${position.y}`;
      if (!ofFloor.has(key)) ofFloor.set(key, sightings.framesRead);
    }
  }
  const ofFloor = sightings.firstFrames.get(film.frames[index].map);
  return (x, y) => (ofFloor?.get(`${x},${y}`) ?? Number.POSITIVE_INFINITY) <= index;
}
