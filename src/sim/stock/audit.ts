import type { ItemType, PlayerAction } from "../../index.js";
import type { Camps, GameScenario, Removal, StandIn } from "../play/game.js";
import { isStock } from "../scenario/rules.js";
import { everyPlayer, kindsOf, type Scenario, type ScenarioPick } from "../scenario/scenario.js";
import { campsOf } from "./camps.js";
import { mustIdentify } from "./objectives.js";

// What an audit may try in the stock game: loadouts, things to remove, knobs to tune, and bots to put in a
// player's place.

const ITEMS: readonly ItemType[] = ["crucifix", "sage", "salt"];
const MOST_KINDS_TUNED = 2;

export const USES: readonly PlayerAction[] = [
  { type: "lightTorch" },
  ...ITEMS.map((itemType) => ({ type: "applyProtection", itemType }) as const),
];

/** Offers the loadout as a pick if the scenario has entities or protection items, and no pick for it already. */
export function picksOf({ scenario, config, sampleOpenings }: GameScenario): Record<string, ScenarioPick> {
  const { slots } = config.protection;
  const usesProtection =
    sampleOpenings.some(({ entities }) => entities.length > 0) ||
    scenario.players.some(({ loadout = [] }) => loadout.length > 0);
  const isPicked = Object.keys(scenario.picks ?? {}).some((path) => /^players\b.*\.loadout$/.test(path));
  if (slots === 0 || !usesProtection || isPicked) return {};
  return { [`${everyPlayer(scenario)}.loadout`]: { of: ITEMS, choose: slots, repeats: true } };
}

export function missedPurposeOf({ scenario, rules }: GameScenario, value: string): string | undefined {
  return value === "salt" && isStock(rules) && !mustIdentify(scenario)
    ? "it is for telling an entity's kind and the objective is not to identify"
    : undefined;
}

/** The scenario without each kind of monster, and without the monsters' torches. */
export function removalsOf(given: GameScenario): Removal[] {
  const { scenario } = given;
  const kinds = [...new Set(scenario.monsters.filter(({ count }) => count !== 0).flatMap(kindsOf))];
  const removals: Removal[] = [
    ...kinds.map((kind) => ({ kind: "monsters" as const, subject: kind, changes: withoutKind(scenario, kind) })),
    { kind: "torches", subject: "torches", changes: withoutTorches(given, kinds) },
  ];
  return removals.filter(({ changes }) => Object.keys(changes).length > 0);
}

/** The entries stay in the list with a count of 0, so that the other monsters start where they did. */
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

export function difficultyKnobsOf({ scenario }: GameScenario): string[] {
  // A field in a player's entry overrides the knob, so where the field is set, it is the one to tune.
  const ofPlayers = (field: "sanity" | "hp", knob: string): string =>
    scenario.players[0][field] === undefined ? knob : `${everyPlayer(scenario)}.${field}`;
  const hunts = [
    ofPlayers("sanity", "sanity.start"),
    "hunt.attemptChancePerSecond",
    "hunt.cooldownMs",
    "hunt.detectMeters",
  ];
  const fights = [...new Set(scenario.monsters.flatMap(kindsOf))]
    .slice(0, MOST_KINDS_TUNED)
    .flatMap((kind) => [`monsters.${kind}.damage`, `monsters.${kind}.darkSightTiles`]);
  return [
    ...(scenario.entities.length > 0 ? hunts : []),
    ...(fights.length > 0 ? [ofPlayers("hp", "players.hp"), ...fights] : []),
  ];
}

export function expertFor(given: GameScenario, metric: string): StandIn {
  const hasEntities = given.sampleOpenings.some(({ entities }) => entities.length > 0);
  const name = hasEntities || given.scenario.objective !== undefined ? "warden" : "thief";
  return { name, canMeetGoal: isStockGoal(given, metric) || undefined };
}

export function camperFor(given: GameScenario, metric: string): StandIn & Camps {
  const { scenario } = given;
  // A camper uses no item, so it finds no clue. Without an objective it leaves only at `leaveAtMs`.
  const leaves =
    scenario.objective === undefined
      ? scenario.players.some(({ leaveAtMs }) => leaveAtMs !== undefined)
      : !mustIdentify(scenario);
  const canMeetGoal = isStockGoal(given, metric) ? metric === "survived" || leaves : undefined;
  return { name: "camper", canMeetGoal, ...campsOf(given) };
}

function isStockGoal({ rules, scenario }: GameScenario, metric: string): boolean {
  const goals = ["survived", "escaped", ...(scenario.objective === undefined ? [] : ["won"])];
  return isStock(rules) && goals.includes(metric);
}
