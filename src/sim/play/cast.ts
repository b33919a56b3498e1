import type { Action, Fault, GameMap, GameState, Position } from "../../index.js";
import { openStream, rollBetween } from "../../kernel/random.js";
import { show, suggest } from "../../kernel/text.js";
import { tileUnder } from "../bots/atlas.js";
import { apart } from "../bots/route.js";
import { scenarioFault } from "../scenario/faults.js";
import type { Scenario, ScenarioMonster } from "../scenario/scenario.js";

/** One entry of a scenario's monsters or entities, with the tiles that it may start on. */
export interface Troop {
  readonly path: readonly ["monsters" | "entities", number];
  readonly entry: ScenarioMonster;
  readonly count: number;
  readonly places: readonly Position[];
}

const STANDING_ROOM = ".,'_";

export function markersNamed(map: GameMap, name: string, path: Fault["path"]): Position[] {
  const positions = map.markers.filter((marker) => marker.name === name).map(({ position }) => position);
  if (positions.length > 0) return positions;
  const names = [...new Set(map.markers.map((marker) => marker.name))];
  throw scenarioFault(
    [...path, "marker"],
    `got ${show(name)}, which is not a marker of the map. ${suggest(name, names)}`,
  );
}

/** Those with a place of their own come first, so that no scattered monster takes it. */
export function musterTroops(scenario: Scenario, { players }: GameState): Troop[] {
  const starts = players.map(({ position }) => position);
  let reachable: Position[] | undefined;
  const anywhere = (): Position[] => (reachable ??= reachableGround(scenario.map, starts));
  const troops = (["monsters", "entities"] as const).flatMap((list) =>
    scenario[list].map((entry, index): Troop => {
      const path = [list, index] as const;
      const all = placesFor(scenario.map, entry, path) ?? anywhere();
      const places = all.filter((place) =>
        starts.every((start) => apart(start, place) >= (entry.minDistanceTiles ?? 0)),
      );
      const count = entry.count ?? (entry.marker === undefined ? 1 : Math.max(1, places.length));
      if (count > 1 && entry.id !== undefined) {
        throw scenarioFault([...path, "id"], `${count} actors cannot share one id. Remove it, or give each an entry.`);
      }
      return { path, entry, count, places };
    }),
  );
  return troops.sort((a, b) => freedomOf(a.entry) - freedomOf(b.entry));
}

function freedomOf({ position, marker, room }: ScenarioMonster): number {
  return [position, marker, room, "anywhere"].findIndex((given) => given !== undefined);
}

function placesFor(
  map: GameMap,
  { position, marker, room }: ScenarioMonster,
  path: Fault["path"],
): Position[] | undefined {
  if (position !== undefined) return [position];
  if (marker !== undefined) return markersNamed(map, marker, path);
  if (room === undefined) return undefined;
  const found = map.rooms.find(({ id }) => id === room);
  if (found === undefined) {
    const ids = map.rooms.map(({ id }) => id);
    throw scenarioFault([...path, "room"], `got ${show(room)}, which is not a room of the map. ${suggest(room, ids)}`);
  }
  const places: Position[] = [];
  for (let y = Math.max(0, found.y); y < Math.min(map.height, found.y + found.height); y++) {
    for (let x = Math.max(0, found.x); x < Math.min(map.width, found.x + found.width); x++) {
      if (STANDING_ROOM.includes(map.rows[y][x])) places.push({ x, y });
    }
  }
  return places;
}

/** No corner may be cut, so whatever can be reached can be reached by straight steps. */
function reachableGround({ width, height, rows }: GameMap, starts: readonly Position[]): Position[] {
  const reached = new Uint8Array(width * height);
  const queue: Position[] = [];
  const visit = (x: number, y: number): void => {
    if (x < 0 || y < 0 || x >= width || y >= height || reached[y * width + x] || "#=".includes(rows[y][x])) return;
    reached[y * width + x] = 1;
    queue.push({ x, y });
  };
  for (const { x, y } of starts.map(tileUnder)) visit(x, y);
  for (const { x, y } of queue) {
    visit(x + 1, y);
    visit(x, y + 1);
    visit(x - 1, y);
    visit(x, y - 1);
  }
  return queue.filter(({ x, y }) => STANDING_ROOM.includes(rows[y][x]));
}

/** The spawns of one run, each with the troop that it is for. */
export function castActors(troops: readonly Troop[], { players, seed }: GameState): { troop: Troop; action: Action }[] {
  const keyOf = ({ x, y }: Position): string => `${Math.round(x)},${Math.round(y)}`;
  const taken = new Set(players.map(({ position }) => keyOf(position)));
  return troops.flatMap((troop) => {
    const { path, entry, count, places } = troop;
    const { id, kind, alerted, pocketConsumable } = entry;
    const isMonster = path[0] === "monsters";
    // A stream for each entry, so that more of one kind leave the others where they were.
    const roller = { random: openStream(seed, `scatter ${path[0]}`, path[1]) };
    const draw = drawWithoutReplacement(places, (min, max) => rollBetween(roller, min, max));
    return Array.from({ length: count }, () => {
      let position = entry.position ?? draw();
      while (isMonster && entry.position === undefined && position !== undefined && taken.has(keyOf(position)))
        position = draw();
      if (position === undefined) {
        throw scenarioFault(
          path,
          `there are too few free tiles for ${count}. Lower count or minDistanceTiles, or give them more room.`,
        );
      }
      if (isMonster) taken.add(keyOf(position));
      const action: Action = isMonster
        ? { type: "spawnMonster", id, kind, position, alerted, pocketConsumable }
        : { type: "spawnEntity", id, kind, position };
      return { troop, action };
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
