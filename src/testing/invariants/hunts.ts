import { distance } from "../../grid/position.js";
import type { Config, EventType, GameEvent, GameState, HuntPhase, Position, Step } from "../../index.js";
import { show } from "../../kernel/text.js";

/** Half of the rules' own tolerance, so that rounding at the very edge of a radius never counts as a violation. */
const EDGE_METERS = 5e-10;

interface EventInContext {
  readonly event: GameEvent;
  /** The config is unknown between two changes of config within one step. */
  readonly config: Config | undefined;
  readonly kinds: ReadonlyMap<string, string>;
}

/** Each event, with the config and the entities' kinds as they were then. */
function* eventsInContext(before: GameState, { state, events }: Step): Generator<EventInContext> {
  const kinds = new Map(before.entities.map(({ id, kind }) => [id, kind]));
  let changesLeft = events.filter(({ type }) => type === "configChanged").length;
  let config: Config | undefined = before.config;
  for (const event of events) {
    if (event.type === "configChanged") config = --changesLeft === 0 ? state.config : undefined;
    if (event.type === "entitySpawned") kinds.set(event.entityId, event.kind);
    yield { event, config, kinds };
  }
}

function beginsHunt(event: GameEvent): event is GameEvent<"huntWarningStarted" | "huntStarted"> {
  return event.type === "huntWarningStarted" || event.type === "huntStarted";
}

export function* noHuntUnderSage(before: GameState, step: Step): Generator<string> {
  const heldUntilMs = new Map(before.entities.map((entity) => [entity.id, entity.heldUntilMs ?? 0]));
  for (const { event, config, kinds } of eventsInContext(before, step)) {
    if (event.type === "entitySpawned") heldUntilMs.delete(event.entityId);
    if (event.type === "huntPreventionStarted") heldUntilMs.set(event.entityId, event.atMs + event.durationMs);
    // The duration is computed here and not taken from an event, to catch an entity that the sage wrongly missed.
    if (event.type === "smokeReleased" && config !== undefined) {
      for (const [id, kind] of kinds) {
        const preventionMs = config.protection.sage.preventionMs * config.entities[kind].sagePreventionFactor;
        heldUntilMs.set(id, event.atMs + Math.round(preventionMs));
      }
    }
    if (beginsHunt(event) && event.atMs < (heldUntilMs.get(event.entityId) ?? 0)) {
      yield `${show(event.entityId)} began a hunt at ${event.atMs} ms, and sage holds it until ${heldUntilMs.get(event.entityId)} ms.`;
    }
  }
}

export function* noHuntNearCrucifix(before: GameState, step: Step): Generator<string> {
  const crucifixes = new Map<string, Position>();
  for (const { id, type, position } of before.placedItems) if (type === "crucifix") crucifixes.set(id, position);
  for (const { event, config, kinds } of eventsInContext(before, step)) {
    if ((event.type === "protectionItemPlaced" || event.type === "itemMoved") && event.itemType === "crucifix")
      crucifixes.set(event.itemId, event.position);
    if (event.type === "protectionItemDepleted" || event.type === "itemPickedUp" || event.type === "itemRemoved") {
      crucifixes.delete(event.itemId);
    }
    if (event.type === "floorEntered") crucifixes.clear();
    if (!beginsHunt(event) || config === undefined) continue;
    if (event.type === "huntStarted" && !config.protection.crucifix.stopsWarnings) continue;
    const factor = config.entities[kinds.get(event.entityId) ?? ""]?.crucifixRadiusFactor ?? 1;
    for (const [id, position] of crucifixes) {
      const meters = distance(position, event.position) * config.world.metersPerTile;
      if (meters <= config.protection.crucifix.radiusMeters * factor + EDGE_METERS) {
        yield `${show(event.entityId)} began a hunt ${meters} m from the charged crucifix ${show(id)}.`;
      }
    }
  }
}

/** `attempting` lasts from `huntStarting` to the event that says how the attempt went. */
type TrackedPhase = HuntPhase | "attempting";

const TRANSITIONS: Partial<Record<EventType, { readonly from: readonly TrackedPhase[]; readonly to: TrackedPhase }>> = {
  huntStarting: { from: ["idle", "cooldown"], to: "attempting" },
  huntWarningStarted: { from: ["attempting"], to: "warning" },
  huntStarted: { from: ["warning"], to: "hunting" },
  huntEnded: { from: ["warning", "hunting"], to: "cooldown" },
  huntPrevented: { from: ["attempting", "warning"], to: "cooldown" },
  cooldownEnded: { from: ["cooldown"], to: "idle" },
};

/**
 * An entity goes from idle to warning, hunting and cooldown. Each change has its event, and nothing prevents a hunt
 * that has begun.
 */
export function* huntPhasesKeepTheirOrder(before: GameState, step: Step): Generator<string> {
  const phases = new Map<string, TrackedPhase>(before.entities.map(({ id, huntPhase }) => [id, huntPhase]));
  let attemptedFrom: TrackedPhase = "idle";
  for (const event of step.events) {
    if (event.type === "entitySpawned") phases.set(event.entityId, "idle");
    const transition = TRANSITIONS[event.type];
    if (transition === undefined || !("entityId" in event)) continue;
    const phase = phases.get(event.entityId) ?? "idle";
    if (!transition.from.includes(phase)) yield `${event.type} came while ${show(event.entityId)} was ${phase}.`;
    if (event.type === "huntStarting") attemptedFrom = phase;
    // A hunt that sage prevents is not followed by a cooldown.
    const bySage = event.type === "huntPrevented" && event.by === "sage";
    const afterSage = phase === "attempting" ? attemptedFrom : "idle";
    phases.set(event.entityId, bySage ? afterSage : transition.to);
  }
  for (const { id, huntPhase } of step.state.entities) {
    if (phases.get(id) !== huntPhase)
      yield `${show(id)} is ${huntPhase}, and by the events ${phases.get(id) ?? "absent"}.`;
  }
}

/** A blind entity neither detects nor kills. */
export function* blindEntitiesAreHarmless(before: GameState, { events }: Step): Generator<string> {
  const blindUntilMs = new Map(before.entities.map((entity) => [entity.id, entity.blindUntilMs ?? 0]));
  let caught = false;
  for (const [index, event] of events.entries()) {
    if (event.type === "entitySpawned") blindUntilMs.delete(event.entityId);
    if (event.type === "entityBlinded") blindUntilMs.set(event.entityId, event.atMs + event.durationMs);
    // A death that follows no damage or update is a catch, and the next hunt to end is the killer's.
    if (event.type === "playerDied") caught = !isDeadly(events[index - 1], event.playerId);
    const deed = event.type === "playerDetected" ? "detected" : event.type === "huntEnded" && caught && "killed";
    if (event.type === "huntEnded") caught = false;
    if (deed && "entityId" in event && event.atMs < (blindUntilMs.get(event.entityId) ?? 0)) {
      yield `${show(event.entityId)} ${deed} a player at ${event.atMs} ms, while sage blinded it.`;
    }
  }
}

function isDeadly(event: GameEvent | undefined, playerId: string): boolean {
  if (event?.type === "playerDamaged") return event.playerId === playerId && event.hp === 0;
  return event?.type === "playerUpdated" && event.playerId === playerId;
}
