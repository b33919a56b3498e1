import { tileKey, tileOf } from "../../grid/position.js";
import type { Action, GameMap, GameState, Position, Terrain } from "../../index.js";
import { openStream, rollBetween } from "../../kernel/random.js";
import { scenarioFault } from "../scenario/faults.js";
import type { Draws } from "../scenario/metrics.js";
import type { Placement, Scatter, Scenario } from "../scenario/scenario.js";
import { kindPath } from "./draws.js";
import { type Entry, patrolsOf, placesOf } from "./places.js";

const SOLID: readonly Terrain[] = ["wall", "window", "closedDoor", "lockedDoor"];

/** An action that sets a run up, with the entry of the scenario that it is for. */
interface Spawn {
  readonly path: Entry["path"];
  readonly action: Action;
}

interface Group extends Entry {
  readonly id: string | undefined;
  /** The action for the entry's `serial`th thing, counted from 1. */
  readonly spawn: (position: Position, serial: number) => Action;
}

/** The actions that place the scenario's actors, items and lights, on a floor that a ruleset may have chosen. */
export function spawnsOf(scenario: Scenario, state: GameState, draws: Draws = {}): Spawn[] {
  const { players, monsters, terrainChanges, seed } = state;
  const map = state.map ?? scenario.map;
  const groups = groupsOf(scenario, map, draws, players[0].position);
  const places = placesOf(
    map,
    players.map(({ position }) => position),
    groups,
  );
  const keyOf = (position: Position): number => tileKey(tileOf(position));
  const taken = new Set([...players, ...monsters].map(({ position }) => keyOf(position)));
  // A ruleset's `onFloor` may have put walls or doors on tiles that are free on the map.
  const builtOn = new Set(terrainChanges.filter(({ terrain }) => SOLID.includes(terrain)).map(keyOf));

  return groups.flatMap((group, index) => {
    const { path, entry, spawn } = group;
    const count = countOf(group, places[index]);
    const isMonster = path[0] === "monsters";
    // Each entry has its own random stream, so raising one entry's count leaves the other entries where they were.
    const roller = { random: openStream(seed, `scatter ${path[0]}`, path[1]) };
    const draw = drawWithoutReplacement(places[index], (min, max) => rollBetween(roller, min, max));
    const isBarred = (key: number): boolean => builtOn.has(key) || (isMonster && taken.has(key));
    return Array.from({ length: count }, (_, before) => {
      let position = entry.position ?? draw();
      while (entry.position === undefined && position !== undefined && isBarred(keyOf(position))) position = draw();
      if (position === undefined) {
        throw scenarioFault(
          path,
          `there are too few free tiles for ${count}. Lower count or minDistanceTiles, or give them more room.`,
        );
      }
      if (isMonster) taken.add(keyOf(position));
      return { path, action: spawn(position, before + 1) };
    });
  });
}

/**
 * The scenario's entries, in the order of spawning. Actors with a fixed place come first, so that no scattered monster
 * takes it. Lights come last, since an actor may hold one. A held light is given `anyPlace`, which the core replaces
 * with the holder's position.
 */
function groupsOf(
  { monsters, entities, groundItems = [], lights = [] }: Scenario,
  map: GameMap,
  draws: Draws,
  anyPlace: Position,
): Group[] {
  const kindOf = ({ kind }: Placement, list: string, index: number): string =>
    typeof kind === "string" ? kind : draws[kindPath(list, index)];
  const actors = [
    ...monsters.map((entry, index): Group => {
      const { patrol: _, ...fields } = { ...withoutPlace(entry), kind: kindOf(entry, "monsters", index) };
      const path = ["monsters", index] as const;
      const patrolFrom = patrolsOf(map, { path, entry });
      return {
        path,
        entry,
        id: entry.id,
        spawn(position) {
          const patrol = patrolFrom(position);
          return { type: "spawnMonster", ...fields, position, ...(patrol && { patrol }) };
        },
      };
    }),
    ...entities.map((entry, index): Group => {
      const fields = { ...withoutPlace(entry), kind: kindOf(entry, "entities", index) };
      return {
        path: ["entities", index],
        entry,
        id: entry.id,
        spawn: (position) => ({ type: "spawnEntity", ...fields, position }),
      };
    }),
  ];
  return [
    ...actors.sort((a, b) => freedomOf(a.entry) - freedomOf(b.entry)),
    ...groundItems.map(
      ({ item, ...entry }, index): Group => ({
        path: ["groundItems", index],
        entry,
        id: item.id,
        spawn: (position) => ({ type: "addItem", item, to: { position } }),
      }),
    ),
    ...lights.map(
      (light, index): Group => ({
        path: ["lights", index],
        entry: light.holder ? { ...light, position: anyPlace } : light,
        id: light.id,
        spawn: (position, serial) => ({
          type: "setLight",
          id: `light-${index + 1}-${serial}`,
          ...withoutPlace(light),
          position,
        }),
      }),
    ),
  ];
}

function withoutPlace<Given extends Scatter>({
  count,
  position,
  marker,
  room,
  minDistanceTiles,
  ...fields
}: Given): Omit<Given, keyof Scatter> {
  return fields;
}

function countOf({ path, entry, id }: Group, places: readonly Position[]): number {
  const count = entry.count ?? (entry.marker === undefined ? 1 : Math.max(1, places.length));
  if (count <= 1 || id === undefined) return count;
  const [things, idPath] =
    path[0] === "groundItems" ? ["items", ["item", "id"]] : [path[0] === "lights" ? "lights" : "actors", ["id"]];
  throw scenarioFault(
    [...path, ...idPath],
    `${count} ${things} cannot share one id. Remove it, or give each an entry.`,
  );
}

/** Ranks how freely an entry is placed, from 0 for a fixed position to 3 for anywhere. */
function freedomOf({ position, marker, room }: Scatter): number {
  return [position, marker, room, "anywhere"].findIndex((given) => given !== undefined);
}

/** A Fisher–Yates shuffle that stores only its swaps, so that its cost grows with the draws and not with the map. */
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
