import { inSight } from "../grid/field-of-view.js";
import { cellOf, drawnTraits, editGrid, type Grid, gridFor, isInside, positionIs } from "../grid/grid.js";
import type { GameMap } from "../grid/map.js";
import { type Position, tileKey, tileNumber, tileOf } from "../grid/position.js";
import { GROUND, TERRAIN, TERRAIN_OF_TRAITS, type Terrain } from "../grid/terrain.js";
import { WardlightError } from "../kernel/errors.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { append, type Draft, emit, indexIn, removeAt } from "./draft.js";
import { NOT_FOUND } from "./list-draft.js";

/** The part of a state that says what its terrain is. */
export type Floor = Pick<GameState, "map" | "terrainChanges">;

/** The state's present terrain, or `null` in the open, endless world of a game without a map. */
export function gridOf(state: Floor): Grid | null {
  return state.map === null ? null : gridFor(state.map, state.terrainChanges);
}

export function requireGrid(state: Floor, subject: string, fix = "Pass a map to createGame."): Grid {
  const grid = gridOf(state);
  if (grid === null) throw new WardlightError("mapRequired", `${subject} needs a map, and this game has none. ${fix}`);
  return grid;
}

export function terrainOf(state: Floor, position: Position): Terrain {
  const grid = gridOf(state);
  if (grid === null) return "floor";
  const { x, y } = tileOf(position);
  return isInside(grid, x, y) ? TERRAIN_OF_TRAITS[grid.cells[cellOf(grid, x, y)]] : "wall";
}

export function isInLineOfSight(state: GameState, from: Position, to: Position): boolean {
  const grid = gridOf(state);
  return grid === null || inSight(grid, tileNumber(from.x), tileNumber(from.y), tileNumber(to.x), tileNumber(to.y));
}

export function describePlace({ x, y }: Position): string {
  return `(${x}, ${y})`;
}

export function describeOutside(position: Position, { width, height }: GameMap): string {
  return `${describePlace(position)} is outside the ${width}×${height} map.`;
}

export function refuseOutsideMap(state: GameState, position: Position): Refusal | undefined {
  const grid = gridOf(state);
  if (grid === null || isInside(grid, tileNumber(position.x), tileNumber(position.y))) return undefined;
  return refuse("outsideMap", describeOutside(position, grid.map));
}

export function refuseAnyOutsideMap(
  state: GameState,
  positions: readonly (Position | null | undefined)[],
): Refusal | undefined {
  return positions.map((position) => (position ? refuseOutsideMap(state, position) : undefined)).find(Boolean);
}

export function refuseUnlessGround(state: GameState, position: Position): Refusal | undefined {
  const grid = gridOf(state);
  if (grid === null || positionIs(grid, position, GROUND)) return undefined;
  return (
    refuseOutsideMap(state, position) ??
    refuse(
      "blocked",
      `${describePlace(position)} is not walkable ground: its terrain is ${terrainOf(state, position)}.`,
    )
  );
}

export function changeTerrain(draft: Draft, grid: Grid, { x, y }: Position, terrain: Terrain): void {
  editGrid(grid.map, draft.terrainChanges, { x, y, terrain }, () => {
    const index = indexIn(draft, "terrainChanges", tileKey({ x, y }));
    if (index !== NOT_FOUND) removeAt(draft, "terrainChanges", index);
    if (TERRAIN[terrain].traits !== drawnTraits(grid.map, x, y)) append(draft, "terrainChanges", { x, y, terrain });
    return draft.terrainChanges;
  });
}

export function swingOpen(draft: Draft, grid: Grid, tile: Position): void {
  changeTerrain(draft, grid, tile, "openDoor");
  emit(draft, { type: "doorOpened", atMs: draft.timeMs, position: tile });
}
