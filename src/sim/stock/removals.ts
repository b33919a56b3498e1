import type { GameScenario, Removal } from "../play/game.js";
import { kindsOf, type Scenario } from "../scenario/scenario.js";

// The scenario without each kind of monster, and without the monsters' torches.

export function removalsOf(given: GameScenario): Removal[] {
  const { scenario } = given;
  const kinds = [...new Set(scenario.monsters.filter(({ count }) => count !== 0).flatMap(kindsOf))];
  const removals: Removal[] = [
    ...kinds.map((kind) => ({ kind: "monsters" as const, subject: kind, changes: withoutKind(scenario, kind) })),
    { kind: "torches", subject: "torches", changes: withoutTorches(given, kinds) },
  ];
  return removals.filter(({ changes }) => Object.keys(changes).length > 0);
}

/** The entries stay in their list, so that the other monsters start where they did. */
function withoutKind({ monsters, lights }: Scenario, unwanted: string): Removal["changes"] {
  const changes: Record<string, unknown> = {};
  const goneIds = new Set<string | undefined>();
  for (const [index, entry] of monsters.entries()) {
    const others = kindsOf(entry).filter((kind) => kind !== unwanted);
    if (others.length === 0) {
      changes[`monsters.${index}.count`] = 0;
      goneIds.add(entry.id);
    } else if (others.length < kindsOf(entry).length) changes[`monsters.${index}.kind.oneOf`] = others;
  }
  for (const [index, { holder }] of lights?.entries() ?? []) {
    if (holder && "monsterId" in holder && goneIds.has(holder.monsterId)) changes[`lights.${index}.count`] = 0;
  }
  return changes;
}

function withoutTorches(
  { scenario, config, sampleOpenings }: GameScenario,
  placed: readonly string[],
): Removal["changes"] {
  const changes: Record<string, unknown> = {};
  const spawned = sampleOpenings.flatMap(({ monsters }) => monsters.map(({ kind }) => kind));
  for (const kind of new Set([...placed, ...spawned])) {
    if (config.monsters[kind].torch?.spawnChance) changes[`monsters.${kind}.torch.spawnChance`] = 0;
  }
  for (const [index, { pocketConsumable }] of scenario.monsters.entries()) {
    if (pocketConsumable?.type === "torch") changes[`monsters.${index}.pocketConsumable`] = null;
  }
  return changes;
}
