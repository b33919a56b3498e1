import { rollChance } from "../kernel/random.js";
import type { Entity } from "../model/actors.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editEntity } from "../world/draft.js";
import { pursue } from "./chase.js";
import { detectPlayers } from "./detection.js";
import { walk } from "./movement.js";
import { attemptToHunt } from "./phases.js";
import { chancePerTick, isReadyToHunt } from "./readiness.js";

export function tickEntities(draft: Draft): void {
  for (let index = 0; index < draft.entities.length; index++) {
    const { control, huntPhase, hunt, openedDoor } = draft.entities[index];
    if (openedDoor !== undefined) setOptional<Entity>(editEntity(draft, index), { openedDoor: null });
    // An entity that the host steers detects players too, since being found costs them sanity.
    const detected = detectPlayers(draft, index);
    if (control === "host" || huntPhase === "warning") continue;
    if (hunt === null) haunt(draft, index);
    else pursue(draft, index, detected);
  }
}

function haunt(draft: Draft, index: number): void {
  const entity = editEntity(draft, index);
  const { hunt, world } = draft.config;
  if (isReadyToHunt(draft, entity) && rollChance(entity, chancePerTick(hunt.attemptChancePerSecond, world.tickMs))) {
    attemptToHunt(draft, entity);
  } else {
    walk(draft, index);
  }
}
