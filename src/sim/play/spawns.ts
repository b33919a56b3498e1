import type { Action, GameState, Position, Terrain } from "../../index.js";
import { openStream, rollBetween } from "../../kernel/random.js";
import { scenarioFault } from "../scenario/faults.js";
import type { Scenario, ScenarioMonster } from "../scenario/scenario.js";
import { type Entry, placesOf } from "./places.js";

const SOLID: readonly Terrain[] = ["wall", "window", "closedDoor", "lockedDoor"];

/** An entry with the number of its actors, and the tiles that they may start on. */
export interface SpawnGroup extends Entry {
  readonly entry: ScenarioMonster;
  readonly count: number;
  places(): readonly Position[];
}

export function entriesOf(scenario: Scenario): Entry[] {
  return (["monsters", "entities"] as const).flatMap((list) =>
    scenario[list].map((entry, index): Entry => ({ path: [list, index], entry })),
  );
}

/**
 * On the floor where the game has begun, which a ruleset may have chosen. Those with a place of their own come first,
 * so that no scattered monster takes it.
 */
export function spawnGroupsOf(scenario: Scenario, { map, players }: GameState): SpawnGroup[] {
  const starts = players.map(({ position }) => position);
  const entries = entriesOf(scenario);
  const allPlaces = placesOf(map ?? scenario.map, starts, entries);
  const groups = entries.map(({ path, entry }, index): SpawnGroup => {
    const places = (): readonly Position[] => allPlaces()[index];
    const count = entry.count ?? (entry.marker === undefined ? 1 : Math.max(1, places().length));
    if (count > 1 && entry.id !== undefined) {
      throw scenarioFault([...path, "id"], `${count} actors cannot share one id. Remove it, or give each an entry.`);
    }
    return { path, entry, count, places };
  });
  return groups.sort((a, b) => freedomOf(a.entry) - freedomOf(b.entry));
}

function freedomOf({ position, marker, room }: ScenarioMonster): number {
  return [position, marker, room, "anywhere"].findIndex((given) => given !== undefined);
}

/** The spawns of one run, each with the group that it is for. */
export function spawnsOf(groups: readonly SpawnGroup[], state: GameState): { group: SpawnGroup; action: Action }[] {
  const { players, monsters, terrainChanges, seed } = state;
  const keyOf = ({ x, y }: Position): string => `${Math.round(x)},${Math.round(y)}`;
  const taken = new Set([...players, ...monsters].map(({ position }) => keyOf(position)));
  // A ruleset's `onFloor` may have built on ground that the map has as free.
  const builtOn = new Set(terrainChanges.filter(({ terrain }) => SOLID.includes(terrain)).map(keyOf));
  return groups.flatMap((group) => {
    const { path, entry, count, places } = group;
    const { id, kind, alerted, pocketConsumable, hp, facing, patrol, data } = entry;
    const isMonster = path[0] === "monsters";
    // A stream for each entry, so that more of one kind leave the others where they were.
    const roller = { random: openStream(seed, `scatter ${path[0]}`, path[1]) };
    const draw = drawWithoutReplacement(places(), (min, max) => rollBetween(roller, min, max));
    const isBarred = (key: string): boolean => builtOn.has(key) || (isMonster && taken.has(key));
    return Array.from({ length: count }, () => {
      let position = entry.position ?? draw();
      while (entry.position === undefined && position !== undefined && isBarred(keyOf(position))) position = draw();
      if (position === undefined) {
        throw scenarioFault(
          path,
          `there are too few free tiles for ${count}. Lower count or minDistanceTiles, or give them more room.`,
        );
      }
      if (isMonster) taken.add(keyOf(position));
      const action: Action = isMonster
        ? { type: "spawnMonster", id, kind, position, alerted, pocketConsumable, hp, facing, patrol, data }
        : { type: "spawnEntity", id, kind, position, data };
      return { group, action };
    });
  });
}

/** A Fisher–Yates shuffle that notes only its swaps, so that its cost follows the draws and not the map. */
function drawWithoutReplacement(
  places: readonly Position[],
  roll: (min: number, max: number) => number,
): () => Position | undefined {
  const swapped = new Map<number, Position>();
  let drawn = 0;
  return () => {
    if (drawn === places.length) return undefined;
    const index = roll(drawn, places.length - 1);
    const place = swapped.get(index) ?? places[index];
    swapped.set(index, swapped.get(drawn) ?? places[drawn]);
    drawn++;
    return place;
  };
}
