import type { Position } from "../grid/position.js";
import { openStream } from "../kernel/random.js";
import type { Control } from "../model/actors.js";
import type { ItemInput } from "../model/items.js";
import { dropToGround } from "../torches/drop.js";
import { makeItem, monsterFuelRange, rollPocket } from "../torches/make.js";
import { fillPocket } from "../world/belongings.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { defaultId, takeSerial } from "../world/ids.js";
import { NOBODY } from "../world/list-draft.js";
import { indexOfMonster } from "../world/lookup.js";
import { addMonster, deleteMonster } from "../world/occupancy.js";
import { provoke } from "./trail.js";

export interface SpawnMonsterInput {
  /** A key of `config.monsters`. */
  readonly kind: string;
  /** The monster stands on the centre of this position's tile. */
  readonly position: Position;
  readonly id?: string;
  /** Starts it on a fresh trail to the nearest living player. */
  readonly alerted?: boolean;
  /** Under `host` control it senses and lights its torch, and leaves moving and attacking to you. */
  readonly control?: Control;
  /** What it carries. Leave this out to roll for a torch; `null` is an empty pocket. */
  readonly pocketConsumable?: ItemInput | null;
}

export function createMonster(draft: Draft, input: SpawnMonsterInput, position: Position): void {
  const kind = draft.config.monsters[input.kind];
  const serial = takeSerial(draft, "monster");
  const id = input.id ?? defaultId("monster", serial, (candidate) => indexOfMonster(draft, candidate) !== NOBODY);
  const given = input.pocketConsumable;
  const item =
    given === undefined
      ? rollPocket(draft, kind, position, serial)
      : given && makeItem(draft, given, monsterFuelRange(draft, kind));
  const index = addMonster(draft, {
    id,
    kind: input.kind,
    control: input.control ?? "auto",
    position,
    hp: kind.hp,
    alerted: false,
    lastKnownPosition: null,
    trailTurns: 0,
    provoked: false,
    pocketConsumable: null,
    random: openStream(draft.seed, "monster", serial),
  });
  if (item !== null) fillPocket(draft, index, item);
  emit(draft, { type: "monsterSpawned", atMs: draft.timeMs, monsterId: id, position, kind: input.kind });
  if (input.alerted) provoke(draft, index);
}

export function hurtMonster(draft: Draft, index: number, amount: number): void {
  const monster = editMonster(draft, index);
  monster.hp = Math.max(0, monster.hp - amount);
  const { id: monsterId, kind, position, hp, pocketConsumable } = monster;
  emit(draft, { type: "monsterDamaged", atMs: draft.timeMs, monsterId, position, amount, hp });
  if (hp > 0) {
    provoke(draft, index);
    return;
  }
  deleteMonster(draft, index);
  emit(draft, { type: "monsterDied", atMs: draft.timeMs, monsterId, position, kind });
  if (pocketConsumable !== null) dropToGround(draft, pocketConsumable, position, { monsterId });
}
