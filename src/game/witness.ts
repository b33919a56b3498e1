import type { Position } from "../grid/position.js";
import type { ActorId } from "../model/actors.js";
import type { GameEvent } from "../model/events.js";
import type { GameState } from "../model/state.js";
import { actorFinder } from "../world/ids.js";
import { isInvisible, type SightTarget, targetOf, type ViewOptions, type Vision, visionOf } from "./vision.js";

/** What one player sees of one step. They see whatever is in their sight before the step or after it. */
export interface Witness {
  readonly id: string;
  /** Whether they see what an event is about at `position`. */
  sees(event: GameEvent, position: Position): boolean;
  seesByUv(position: Position): boolean;
  /** Whether they see the salt of an event, or the place of the entity that crossed it, even an invisible one. */
  seesCrossing(event: GameEvent<"saltTriggered" | "saltIgnored" | "entitySlowed">): boolean;
  /**
   * Whether they may be told the `by` of a wound or a death.
   * They may, unless it is the id of an actor whom they do not see.
   */
  mayKnowOf(cause: string): boolean;
}

/** `states` are those in which the player looks around, and `events` are all the events of the step. */
export function witnessOf(
  id: string,
  states: readonly GameState[],
  events: readonly GameEvent[],
  options: ViewOptions,
): Witness {
  const moments = states.map((state) => {
    const player = state.players.find((each) => each.id === id);
    return { state, vision: player && visionOf(state, player, options), findActor: actorFinder(state) };
  });
  const ever = (holds: (vision: Vision, findActor: ReturnType<typeof actorFinder>) => boolean): boolean =>
    moments.some(({ vision, findActor }) => vision !== undefined && holds(vision, findActor));
  const isEverInvisible = (actor: ActorId): boolean => states.some((state) => isInvisible(state, actor));
  const seesPlaceOf = (actor: ActorId): boolean =>
    ever((vision, findActor) => {
      const position = findActor(actor)?.position;
      return position !== undefined && vision.sees(position, targetOf(actor));
    });

  let holders: Map<string, ActorId> | undefined;
  const subjectOf = (event: GameEvent): ActorId | undefined => {
    // An announcement's position need not be its player's.
    if (!("lightId" in event)) return event.type === "announced" ? undefined : actorOf(event);
    holders ??= new Map(
      states.flatMap(({ lights }) => lights.flatMap(({ id, holder }) => (holder ? [[id, holder] as const] : []))),
    );
    return holders.get(event.lightId);
  };

  // An actor may come and go within one step, and then only its events show that a name is an actor's.
  let named: Set<string> | undefined;
  const isActor = (actor: ActorId): boolean => {
    named ??= new Set(events.map((event) => JSON.stringify(actorOf(event))));
    return named.has(JSON.stringify(actor)) || moments.some(({ findActor }) => findActor(actor) !== undefined);
  };

  return {
    id,
    sees(event, position) {
      const actor = subjectOf(event);
      if (actor !== undefined && isEverInvisible(actor)) return false;
      return ever((vision) => vision.sees(position, actor ? targetOf(actor) : thingOf(event)));
    },
    seesByUv: (position) => ever((vision) => vision.seesByUv(position)),
    seesCrossing: (event) =>
      ever((vision) => vision.sees(event.position, thingOf(event))) || seesPlaceOf({ entityId: event.entityId }),
    mayKnowOf: (cause) =>
      [...(cause === id ? [] : [{ playerId: cause }]), { monsterId: cause }, { entityId: cause }].every(
        (actor) => !isActor(actor) || (!isEverInvisible(actor) && seesPlaceOf(actor)),
      ),
  };
}

/** The actor at an event's position. An event of a fight names two, and its position is the monster's. */
function actorOf(event: GameEvent): ActorId | undefined {
  const { monsterId, entityId, playerId } = event as { monsterId?: string; entityId?: string; playerId?: string };
  return monsterId ? { monsterId } : entityId ? { entityId } : playerId ? { playerId } : undefined;
}

function thingOf(event: GameEvent): SightTarget {
  if ("lightId" in event) return { type: "light", id: event.lightId };
  return "itemId" in event ? { type: "item", id: event.itemId } : { type: "place" };
}
