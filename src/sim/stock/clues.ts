import {
  type EntityKind,
  type EventType,
  eventsFor,
  type GameEvent,
  type GameState,
  possibleKinds,
  type Step,
} from "../../index.js";

// What the team has learnt of each entity's kind.

/** Only players who see an entity cross salt learn of these events. */
const SALT_EVENTS: ReadonlySet<EventType> = new Set(["saltTriggered", "saltIgnored", "entitySlowed"]);
/** The other events that `possibleKinds` reads. Every player learns of these. */
const PUBLIC_EVENTS: ReadonlySet<EventType> = new Set([
  "configChanged",
  "floorEntered",
  "smokeReleased",
  "entitySpawned",
  "entityRemoved",
  "huntWarningStarted",
  "huntStarted",
  "huntPrevented",
]);

/** The events of a step that are clues to a kind, and that some living player knows of. */
export function cluesIn(before: GameState, step: Step): GameEvent[] {
  let witnessed: Set<string> | undefined;
  return step.events.filter((event) => {
    if (!SALT_EVENTS.has(event.type)) return PUBLIC_EVENTS.has(event.type);
    // `eventsFor` returns copies, so events are compared by their JSON.
    witnessed ??= new Set(
      before.players.flatMap(({ id, alive }) => (alive ? eventsFor(before, step, id).map(textOf) : [])),
    );
    return witnessed.has(textOf(event));
  });
}

function textOf(event: object): string {
  return JSON.stringify(event);
}

export interface Identification {
  /** Whether there is at least one entity, and no further clue could narrow down the kind of any. */
  readonly isComplete: boolean;
  /** The possible kinds of the first unidentified entity, or of the first entity if all are identified. */
  readonly possibleKinds: readonly string[];
}

export function identificationOf({ config, entities }: GameState, clues: readonly GameEvent[]): Identification {
  const everyKind = Object.keys(config.entities);
  let firstKinds: string[] | undefined;
  for (const { id, kind } of entities) {
    const kinds = possibleKinds(config, clues, id);
    const hasClue =
      kinds.length < everyKind.length ||
      clues.some((clue) => SALT_EVENTS.has(clue.type) && "entityId" in clue && clue.entityId === id);
    const mayNarrow = kinds.some((other) =>
      canRuleOut(config.entities[kind], config.entities[other], config.protection.sage.preventionMs),
    );
    if (!hasClue || mayNarrow) return { isComplete: false, possibleKinds: kinds };
    firstKinds ??= kinds;
  }
  return { isComplete: firstKinds !== undefined, possibleKinds: firstKinds ?? everyKind };
}

/**
 * Whether some clue from an entity of the kind `truth` could rule out the kind `other`. A missing event proves nothing,
 * so an `"unslowed"` entity never rules out a `"slowed"` kind.
 */
function canRuleOut(truth: EntityKind, other: EntityKind, preventionMs: number): boolean {
  const holdMs = ({ sagePreventionFactor }: EntityKind): number => Math.round(preventionMs * sagePreventionFactor);
  const bySalt = truth.salt === "unslowed" ? other.salt === "ignored" : other.salt !== truth.salt;
  return bySalt || holdMs(truth) < holdMs(other);
}
