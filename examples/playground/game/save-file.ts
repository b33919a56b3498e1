import {
  type FloorMemory,
  type GameState,
  loadGame,
  type PlayerEvent,
  remember,
  saveGame,
  type Terrain,
  terrainAt,
  viewFor,
} from "wardlight";
import * as z from "zod";
import { scenes } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { mapOf, tilesOf } from "./map.js";
import { TONES } from "./narration.js";
import { Session } from "./session.js";
import { changesFrom, isInGroup, type Settings, settingsOf } from "./settings.js";

/** Far more than any game here comes to. */
const MOST_BYTES = 5_000_000;

// `loadGame` checks the game. The rest is the frontend's own memory, so the frontend checks it.
const fileSchema = z.object({
  scene: z.string(),
  game: z.looseObject({}),
  /** Each tile as it was last seen, row by row. */
  remembered: z.array(
    z.enum(["floor", "litFloor", "wall", "closedDoor", "openDoor", "lockedDoor", "window", "hidingSpot"]).nullable(),
  ),
  log: z.array(z.object({ atMs: z.number(), tone: z.enum(TONES), text: z.string(), topic: z.string().optional() })),
  clues: z.array(z.looseObject({ type: z.string(), atMs: z.number() })),
  guess: z.string().nullable(),
  /** The knobs that the player has moved, and that the game is not played with yet. */
  waiting: z.record(z.string(), z.number()).optional(),
});

export function writeSave({ scene, settings, now: { state, memory, ...notes } }: Session): string {
  const remembered = tilesOf(mapOf(state)).map((tile) => terrainAt(memory, tile));
  const waiting = Object.fromEntries(changesFrom(state.config, settings));
  return JSON.stringify({ scene: scene.id, game: JSON.parse(saveGame(state)), remembered, ...notes, waiting });
}

/** Throws an error whose message is for the player. */
export async function readSave(file: Blob): Promise<Session> {
  if (file.size > MOST_BYTES) throw new Error("It is too large to be a save. Choose a file that Save made.");
  const parsed = fileSchema.safeParse(parseJson(await file.text()));
  if (!parsed.success) {
    const place = parsed.error.issues[0].path.join(".") || "content";
    throw new Error(`Its "${place}" is missing or wrong. Choose a file that Save made.`);
  }
  const { scene: sceneId, game, remembered, clues, waiting, ...notes } = parsed.data;
  const state = loadGame(game);
  const scene = scenes.find(({ id }) => id === sceneId);
  if (!scene || !belongsTo(scene, state) || remembered.length !== mapOf(state).width * mapOf(state).height) {
    throw new Error("It holds a game that is not one of these scenes. Choose a file that Save made.");
  }
  const moment = {
    state: scene.rules.loadGame(game),
    memory: memoryOf(state, remembered),
    clues: clues as PlayerEvent[],
    ...notes,
  };
  return new Session(scene, moment, waiting ?? paceOf(scene));
}

/** A file without `waiting` is from when the page kept the pace, so its game lacks the one that it was played at. */
function paceOf(scene: Scene): Settings {
  return Object.fromEntries(
    Object.entries(settingsOf(scene, scene.config)).filter(([name]) => isInGroup(name, "pace")),
  );
}

function memoryOf(state: GameState, remembered: readonly (Terrain | null)[]): FloorMemory {
  const tiles = tilesOf(mapOf(state)).flatMap((position, index) => {
    const terrain = remembered[index];
    return terrain ? { position, terrain, brightness: 0, color: [0, 0, 0] as const } : [];
  });
  return remember(undefined, { ...viewFor(state), tiles });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the file, which may be a picture.
    throw new Error("It is cut off, or is not JSON. Choose a file that Save made.");
  }
}

function belongsTo(scene: Scene, state: GameState): boolean {
  // A ruleset makes its own floors, so only their size is known.
  const outline = ({ ruleset, map, players, entities }: GameState): string =>
    JSON.stringify([
      ruleset ? [ruleset.name, map?.width, map?.height] : map?.rows,
      players.length,
      entities.map(({ id }) => id),
    ]);
  return outline(state) === outline(scene.create(state.seed, scene.config));
}
