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

/** Only those who see the crossing learn of these. */
const SALT_EVENTS: ReadonlySet<EventType> = new Set(["saltTriggered", "saltIgnored", "entitySlowed"]);
/** All else that `possibleKinds` reads, which every player knows of. */
const OPEN_EVENTS: ReadonlySet<EventType> = new Set([
  "configChanged",
  "floorEntered",
  "smokeReleased",
  "entitySpawned",
  "entityRemoved",
  "huntWarningStarted",
  "huntStarted",
  "huntPrevented",
]);

/** The events of a step that bear on a kind, and that some living player knows of. */
export function cluesIn(before: GameState, step: Step): GameEvent[] {
  let witnessed: Set<string> | undefined;
  return step.events.filter((event) => {
    if (!SALT_EVENTS.has(event.type)) return OPEN_EVENTS.has(event.type);
    // `eventsFor` gives copies, so an event is known by what it says.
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
  /** Whether there are entities, and no clue could tell more of any. */
  readonly isComplete: boolean;
  /** Of the first entity that is not identified, or else of the first. */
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

/** An event that is absent proves nothing, so a kind that salt does not slow never rules out one that it does. */
function canRuleOut(truth: EntityKind, other: EntityKind, preventionMs: number): boolean {
  const holdMs = ({ sagePreventionFactor }: EntityKind): number => Math.round(preventionMs * sagePreventionFactor);
  const bySalt = truth.salt === "unslowed" ? other.salt === "ignored" : other.salt !== truth.salt;
  return bySalt || holdMs(truth) < holdMs(other);
}
