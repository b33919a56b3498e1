import { samePosition } from "../grid/position.js";
import { rollChance } from "../kernel/random.js";
import type { Entity, Hunt, Player } from "../model/actors.js";
import { isWithinMeters, nearestOf } from "../world/distance.js";
import { type Draft, type Editable, editEntity } from "../world/draft.js";
import { indexOfId } from "../world/lookup.js";
import { requireGrid } from "../world/terrain.js";
import { detectPlayers } from "./detection.js";
import { walk } from "./movement.js";
import { attempt, kill } from "./phases.js";
import { chancePerTick, isReadyToHunt } from "./readiness.js";

export function tickEntities(draft: Draft): void {
  for (let index = 0; index < draft.entities.length; index++) {
    const { control, huntPhase, hunt } = draft.entities[index];
    // A host's hunter detects too: being found costs sanity, whoever steers.
    const detected = hunt === null ? [] : detectPlayers(draft, index, hunt);
    if (control === "host" || huntPhase === "warning") continue;
    if (hunt === null) haunt(draft, editEntity(draft, index));
    else pursue(draft, editEntity(draft, index), hunt, detected);
  }
}

function haunt(draft: Draft, entity: Editable<Entity>): void {
  const { hunt, world } = draft.config;
  if (isReadyToHunt(draft, entity) && rollChance(entity, chancePerTick(hunt.attemptChancePerSecond, world.tickMs))) {
    attempt(draft, entity);
  } else {
    walk(draft, requireGrid(draft, "An auto entity"), entity);
  }
}

function pursue(draft: Draft, entity: Editable<Entity>, hunt: Hunt, detected: readonly Player[]): void {
  const quarry = nearestOf(draft, entity.position, detected);
  const { errand } = entity;
  if (quarry !== undefined && !(errand?.purpose === "chase" && samePosition(errand.destination, quarry.position))) {
    entity.errand = { purpose: "chase", destination: quarry.position, waypoint: null };
  }
  walk(draft, requireGrid(draft, "An auto entity"), entity);

  const { graceMs, killMeters } = draft.config.hunt;
  const victim = nearestOf(draft, entity.position, detected);
  if (victim === undefined || draft.timeMs < hunt.startedAtMs + graceMs) return;
  if (isWithinMeters(draft, entity.position, victim.position, killMeters))
    kill(draft, entity, indexOfId(draft.players, victim.id));
}
