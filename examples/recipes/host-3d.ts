// A 3D game with its own physics and no Wardlight map. The host moves the bodies and says where they are.
// Wardlight runs the hunt's timers and judges crucifixes, salt and sage.
import assert from "node:assert/strict";
import { type Action, createGame, entityStatus, type GameEvent, type Position, step, viewFor } from "wardlight";

/** The engine's vector, in metres, with y up. */
interface Vector {
  x: number;
  y: number;
  z: number;
}

const FRAME_MS = 1000 / 60;
const STOREY_METERS = 2.5;
const GHOST_METERS_PER_SECOND = 2;

/** Wardlight's height is z. */
const toPosition = ({ x, y, z }: Vector): Position => ({ x, y: z, z: y });
/** Stands in for the engine's raycast: nobody sees through a ceiling. */
const canSee = (from: Position, to: Position): boolean => Math.abs((from.z ?? 0) - (to.z ?? 0)) < STOREY_METERS;

const player: Vector = { x: 0, y: 0, z: 0 };
const ghost: Vector = { x: 1, y: STOREY_METERS, z: 0 };

let state = createGame({
  seed: "attic",
  players: [{ position: toPosition(player), loadout: ["crucifix", "salt", "sage"] }],
});
const story: string[] = [];

function tell(action: Action): string | undefined {
  const result = step(state, action);
  state = result.state;
  for (const event of result.events) {
    const words = wordsFor(event);
    if (words === undefined) continue;
    story.push(event.type);
    console.log(`${(event.atMs / 1000).toFixed(1).padStart(4)} s  ${words}`);
  }
  return result.refusal?.code;
}

function wordsFor(event: GameEvent): string | undefined {
  if (event.type === "huntPrevented") return `The ${event.by} stops a hunt, through the ceiling.`;
  if (event.type === "huntStarted") return "Far down the hall, it hunts.";
  if (event.type === "entitySlowed") return "It crosses the salt, and slows.";
  if (event.type === "entityBlinded") return "Sage blinds it at arm's length.";
  if (event.type === "playerDied") return "The smoke wears off, and it catches the player, who should have run.";
  return undefined;
}

/** One frame of the host's own physics. Returns how far the ghost still is from the player. */
function chase(): number {
  const { huntPhase, speedFactor } = entityStatus(state, "ghost");
  const gap = Math.hypot(player.x - ghost.x, player.z - ghost.z);
  if (huntPhase !== "hunting" || gap < 1) return gap;
  const share = (GHOST_METERS_PER_SECOND * speedFactor * FRAME_MS) / 1000 / gap;
  ghost.x += (player.x - ghost.x) * share;
  ghost.z += (player.z - ghost.z) * share;
  tell({ type: "moveEntity", entityId: "ghost", to: toPosition(ghost) });
  return gap;
}

tell({ type: "spawnEntity", id: "ghost", kind: "spirit", position: toPosition(ghost), control: "host" });
tell({ type: "applyProtection", itemType: "crucifix" });
tell({
  type: "applyProtection",
  itemType: "salt",
  position: toPosition({ x: 1.7, y: 0, z: -1 }),
  lineEnd: toPosition({ x: 1.7, y: 0, z: 1 }),
});
assert.deepEqual(viewFor(state, undefined, { canSee }).entities, [], "upstairs, it is out of sight");
tell({ type: "attemptHunt", entityId: "ghost" });

Object.assign(ghost, { x: 9, y: 0 });
tell({ type: "moveEntity", entityId: "ghost", to: toPosition(ghost), teleport: true });
tell({ type: "attemptHunt", entityId: "ghost", force: true });

let blindFrames = 0;
while (state.players[0].alive && state.timeMs < 20_000) {
  tell({ type: "advance", ms: FRAME_MS });
  if (chase() >= 1) continue;
  if (state.players[0].loadout.length > 0) tell({ type: "applyProtection", itemType: "sage" });
  // The host's collision only asks for the kill. The rules may refuse it.
  if (tell({ type: "catchPlayer", entityId: "ghost" }) === "blinded") blindFrames++;
}

assert.deepEqual(story, ["huntPrevented", "huntStarted", "entitySlowed", "entityBlinded", "playerDied"]);
assert.equal(Math.round((blindFrames * FRAME_MS) / 1000), 5, "sage bought five seconds");
