import { type GameState, loadGame, type PlayerEvent, saveGame } from "wardlight";
import * as z from "zod";
import { scenes } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { mapOf } from "./map.js";
import { TONES } from "./narration.js";
import { Session } from "./session.js";

/** Far more than any game here comes to. */
const MOST_BYTES = 5_000_000;

// `loadGame` checks the game. The rest is the frontend's own memory, so the frontend checks it.
const fileSchema = z.object({
  scene: z.string(),
  game: z.looseObject({}),
  remembered: z.array(
    z.enum(["floor", "litFloor", "wall", "closedDoor", "openDoor", "lockedDoor", "window", "hidingSpot"]).nullable(),
  ),
  log: z.array(z.object({ atMs: z.number(), tone: z.enum(TONES), text: z.string(), topic: z.string().optional() })),
  clues: z.array(z.looseObject({ type: z.string(), atMs: z.number() })),
  guess: z.string().nullable(),
});

export function writeSave({ scene, now: { state, ...memory } }: Session): string {
  return JSON.stringify({ scene: scene.id, game: JSON.parse(saveGame(state)), ...memory });
}

/** Throws an error whose message is for the player. */
export async function readSave(file: Blob): Promise<Session> {
  if (file.size > MOST_BYTES) throw new Error("It is too large to be a save. Choose a file that Save made.");
  const parsed = fileSchema.safeParse(parseJson(await file.text()));
  if (!parsed.success) {
    const place = parsed.error.issues[0].path.join(".") || "content";
    throw new Error(`Its "${place}" is missing or wrong. Choose a file that Save made.`);
  }
  const { scene: sceneId, game, clues, ...memory } = parsed.data;
  const state = loadGame(game);
  const scene = scenes.find(({ id }) => id === sceneId);
  if (!scene || !belongsTo(scene, state) || memory.remembered.length !== mapOf(state).width * mapOf(state).height) {
    throw new Error("It holds a game that is not one of these scenes. Choose a file that Save made.");
  }
  return new Session(scene, { state: scene.rules.loadGame(game), clues: clues as PlayerEvent[], ...memory });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`It is cut off, or is not JSON (${(error as SyntaxError).message}). Choose a file that Save made.`);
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
