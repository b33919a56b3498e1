import { chebyshev, type Position, sameTile } from "../grid/position.js";
import type { Entity } from "../model/actors.js";
import type { Config } from "../model/config.js";
import type { GameEvent } from "../model/events.js";
import type { GameState } from "../model/state.js";
import type { Step } from "../model/step.js";

/** What made a sound. A `noise` is one from `emitNoise`. */
export type SoundKind = "step" | "door" | "torch" | "fight" | "noise";

/** A sound at the place where it is made. */
export interface Noise {
  readonly kind: SoundKind;
  readonly position: Position;
  readonly volume: number;
}

/** A function that gives the noise of an event, if it has one. It must be shown the step's events in order. */
export function noiseReader(before: GameState, step: Step): (event: GameEvent, config: Config) => Noise | undefined {
  // Each entity as it is after the step, unless it was invisible before: then it stays silent for the whole step.
  const entities = new Map<string, Entity>();
  for (const entity of [...before.entities, ...step.state.entities])
    if (entities.get(entity.id)?.visible !== false) entities.set(entity.id, entity);
  const isOpenedByInvisible = invisibleDoorTest(before, step, entities);

  // A `noiseEmitted` does not say what made it. It follows the event that did, which is kept here until it comes.
  let awaited: (Omit<Noise, "position"> & { readonly position?: Position; readonly atMs: number }) | undefined;
  const kindOf = ({ position, volume, atMs }: GameEvent<"noiseEmitted">): SoundKind => {
    const cause = awaited;
    awaited = undefined;
    const fits = cause?.volume === volume && cause.atMs === atMs && sameTile(cause.position ?? position, position);
    return fits ? cause.kind : "noise";
  };

  return (event, config) => {
    const { stepVolume, combatVolume } = config.noise;
    const { atMs } = event;
    switch (event.type) {
      case "noiseEmitted":
        return { kind: kindOf(event), position: event.position, volume: event.volume };
      case "playerMoved":
        if (!sameTile(event.from, event.position))
          awaited = { kind: "step", position: event.position, volume: stepVolume, atMs };
        return undefined;
      case "playerAttacked":
      case "monsterAttacked":
        awaited = { kind: "fight", volume: combatVolume, atMs };
        return undefined;
      case "torchLit": {
        const flare: Noise = { kind: "torch", position: event.position, volume: config.torches.lightNoise };
        if (event.monsterId === undefined) return flare;
        awaited = { ...flare, atMs };
        return undefined;
      }
      case "monsterMoved":
        return footstep(event, 1, stepVolume);
      case "entityMoved": {
        const entity = entities.get(event.entityId);
        return entity && entity.visible !== false ? footstep(event, strideOf(entity, config), stepVolume) : undefined;
      }
      case "doorOpened":
      case "doorClosed":
        if (event.type === "doorOpened" && isOpenedByInvisible(event, config)) return undefined;
        return { kind: "door", position: event.position, volume: stepVolume };
      default:
        return undefined;
    }
  };
}

/** A walker sounds once for each tile that it enters. A move of more than `stride` tiles is a jump, which is silent. */
function footstep(
  { from, position }: GameEvent<"monsterMoved" | "entityMoved">,
  stride: number,
  volume: number,
): Noise | undefined {
  const tiles = chebyshev(from, position);
  return tiles > 0 && tiles <= stride ? { kind: "step", position, volume } : undefined;
}

/** The most tiles that an entity can walk in one tick. */
function strideOf({ kind, speedFactor = 1 }: Entity, { entities, world }: Config): number {
  // Its kind may have come or gone with a change of config within the step.
  if (!Object.hasOwn(entities, kind)) return 1;
  const { roamMetersPerSecond, searchMetersPerSecond, chaseMetersPerSecond } = entities[kind];
  const metersPerSecond = speedFactor * Math.max(roamMetersPerSecond, searchMetersPerSecond, chaseMetersPerSecond);
  return Math.max(1, Math.ceil((metersPerSecond * world.tickMs) / 1000 / world.metersPerTile));
}

/**
 * Tells whether an invisible entity opened a door, which must then make no sound. `doorOpened` names nobody. But the
 * opener holds the door for one tick, and on the next it walks on from beside it, and either gives it away.
 */
function invisibleDoorTest(
  before: GameState,
  { state, events }: Step,
  entities: ReadonlyMap<string, Entity>,
): (event: GameEvent<"doorOpened">, config: Config) => boolean {
  const invisible = (id: string): Entity | undefined =>
    entities.get(id)?.visible === false ? entities.get(id) : undefined;
  let movesByTime: Map<number, GameEvent<"entityMoved">[]> | undefined;
  const movesAt = (atMs: number): GameEvent<"entityMoved">[] => {
    if (movesByTime === undefined) {
      movesByTime = new Map();
      for (const event of events) {
        if (event.type !== "entityMoved" || !invisible(event.entityId)) continue;
        const moves = movesByTime.get(event.atMs) ?? [];
        moves.push(event);
        movesByTime.set(event.atMs, moves);
      }
    }
    return movesByTime.get(atMs) ?? [];
  };
  return ({ position: door, atMs }, config) =>
    // Entities act only as time passes.
    atMs > before.timeMs &&
    (state.entities.some(({ id, openedDoor }) => invisible(id) && openedDoor && sameTile(openedDoor, door)) ||
      movesAt(atMs + config.world.tickMs).some(
        ({ entityId, from }) => chebyshev(from, door) <= strideOf(invisible(entityId) as Entity, config),
      ));
}
