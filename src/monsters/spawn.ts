import type { Facing } from "../grid/cone.js";
import type { Position } from "../grid/position.js";
import { dataOf, type WithData } from "../kernel/data.js";
import { openStream } from "../kernel/random.js";
import type { Control, Monster, PatrolTile } from "../model/actors.js";
import type { ItemInput } from "../model/items.js";
import { monsterFuelRange, rollPocket } from "../torches/pocket.js";
import { addMonster } from "../world/actors.js";
import { setPocket } from "../world/belongings.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { defaultId, indexOfMonster, takeSerial } from "../world/ids.js";
import { NOT_FOUND } from "../world/list-draft.js";
import { makeItem } from "../world/make-item.js";
import { provoke } from "./alertness.js";
import { giveOrders, stopAtTile } from "./orders.js";

/** The input of `spawnMonster`. */
export interface SpawnMonsterInput extends WithData {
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
  /** Its kind's by default. */
  readonly hp?: number;
  readonly facing?: Facing;
  /** The tiles that it walks round while it is calm. One tile is a post. */
  readonly patrol?: readonly PatrolTile[];
}

export function createMonster(draft: Draft, input: SpawnMonsterInput, position: Position): void {
  const kind = draft.config.monsters[input.kind];
  const serial = takeSerial(draft, "monster");
  const id = input.id ?? defaultId("monster", serial, (candidate) => indexOfMonster(draft, candidate) !== NOT_FOUND);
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
    hp: input.hp ?? kind.hp,
    alerted: false,
    lastKnownPosition: null,
    trailTurns: 0,
    provoked: false,
    pocketConsumable: null,
    random: openStream(draft.seed, "monster", serial),
  });
  const { facing, patrol, data } = input;
  if (facing || patrol) giveOrders(draft, index, { facing, patrol });
  if (data) setOptional<Monster>(editMonster(draft, index), { ...dataOf(input) });
  if (item !== null) setPocket(draft, index, item);
  emit(draft, { type: "monsterSpawned", atMs: draft.timeMs, monsterId: id, position, kind: input.kind });
  if (input.alerted) provoke(draft, index);
  stopAtTile(draft, index);
}
