import { type Action, entityStatus, type RulesetAnswer, roomAt, terrainAt } from "wardlight";
import type { Context, QueryContext } from "./data.js";
import { kinds } from "./knobs.js";
import { middleOf, placesOf } from "./places.js";
import { flipSwitch, rewire } from "./power.js";

/** Ids reach clients, so this one says nothing of the kind. */
export const GHOST = "ghost";

/** The ghost with its kind's knobs, while the case is open. */
export function ghostOf({ state, knobs }: QueryContext) {
  const entity = state.entities.find(({ id }) => id === GHOST);
  const kind = kinds.find((each) => each === entity?.kind);
  return entity && kind && { entity, traits: knobs.ghosts[kind] };
}

export function summonGhost({ state, knobs, random }: Context): Action[] {
  const rooms = state.map?.rooms ?? [];
  if (rooms.length === 0) throw new Error("A haunting needs a map with at least one room.");
  const room = rooms[Math.floor(random() * rooms.length)];
  const kind = knobs.fixedKind ?? kinds[Math.floor(random() * kinds.length)];
  return [
    { type: "spawnEntity", id: GHOST, kind, position: middleOf(room) },
    { type: "updateEntity", entityId: GHOST, roomId: room.id, visible: false },
  ];
}

/** The ghost shows itself, and the front door is locked, exactly while it hunts. A warning is the time to get out. */
export function followHunt(context: Context): RulesetAnswer {
  const { state } = context;
  const ghost = ghostOf(context);
  const hunts = ghost?.entity.huntPhase === "hunting";
  const doors = placesOf(state.map, "frontDoor").filter((door) => hunts !== (terrainAt(state, door) === "lockedDoor"));
  return [
    ghost && { type: "updateEntity", entityId: GHOST, visible: hunts },
    doors.map((position) => ({ type: "setTile", position, terrain: hunts ? "lockedDoor" : "closedDoor" })),
  ];
}

/** All that it has gained is lost once it detects nobody, so a corner or a hiding spot is the way to shake it off. */
export function gatherSpeed(context: Context): RulesetAnswer {
  const { state, knobs } = context;
  const ghost = ghostOf(context);
  if (ghost === undefined) return [];
  const old = ghost.entity.speedFactor ?? 1;
  const gain = (ghost.traits.speedGainPerSecond * state.config.world.tickMs) / 1000;
  const detectsSomeone = entityStatus(state, GHOST).detectedPlayerIds.length > 0;
  const speedFactor = detectsSomeone ? Math.min(old + gain, knobs.topSpeedFactor) : 1;
  return speedFactor !== old && [{ type: "updateEntity", entityId: GHOST, speedFactor }];
}

export function snuffLight(context: Context): RulesetAnswer {
  const ghost = ghostOf(context);
  if (ghost === undefined) return [];
  const room = roomAt(context.state, ghost.entity.position);
  return room !== null && context.random() < ghost.traits.snuffChance && flipSwitch(context, room.id, false);
}

export function cutPower(context: Context): RulesetAnswer {
  const ghost = ghostOf(context);
  return ghost?.entity.huntPhase === "hunting" && ghost.traits.cutsPower && rewire(context, { powerOn: false });
}
