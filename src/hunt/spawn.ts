import type { Position } from "../grid/position.js";
import { dataOf, type WithData } from "../kernel/data.js";
import { openStream } from "../kernel/random.js";
import type { Control } from "../model/actors.js";
import { sagePreventionLeftMs } from "../protection/wards.js";
import { append, type Draft, editEntity, emit } from "../world/draft.js";
import { defaultId, indexOfId, takeSerial } from "../world/ids.js";
import { NOT_FOUND } from "../world/list-draft.js";
import { preventHunts } from "./effects.js";

/** The input of `spawnEntity`. */
export interface SpawnEntityInput extends WithData {
  /** A key of `config.entities`. */
  readonly kind: string;
  readonly position: Position;
  readonly id?: string;
  /** Under `host` control it never moves, attempts a hunt or kills by itself. The default, `auto`, needs a map. */
  readonly control?: Control;
}

export function createEntity(draft: Draft, input: SpawnEntityInput): void {
  const { kind, position, control = "auto" } = input;
  const serial = takeSerial(draft, "entity");
  const id = input.id ?? defaultId("entity", serial, (candidate) => indexOfId(draft.entities, candidate) !== NOT_FOUND);
  append(draft, "entities", {
    id,
    kind,
    control,
    position,
    home: position,
    brightness: null,
    huntPhase: "idle",
    phaseUntilMs: null,
    heldUntilMs: null,
    blindUntilMs: null,
    slowedUntilMs: null,
    hunt: null,
    errand: null,
    random: openStream(draft.seed, "entity", serial),
    ...dataOf(input),
  });
  emit(draft, { type: "entitySpawned", atMs: draft.timeMs, entityId: id, position, kind });
  const preventedForMs = sagePreventionLeftMs(draft, draft.config.entities[kind]);
  if (preventedForMs > 0) preventHunts(draft, editEntity(draft, draft.entities.length - 1), preventedForMs);
}
