import { firstObstacle } from "../grid/line.js";
import { atHeightOf, type Position, sameTile } from "../grid/position.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { refuseOccupied } from "./occupancy.js";
import { describePlace, gridOf, refuseOutsideMap, refuseUnlessGround } from "./terrain.js";

export interface Walk {
  readonly end: Position;
  /** The closed door that stopped the walk short, and that the walker opens. */
  readonly door?: Position;
}

/** Where a move that a host asks for would end. It changes nothing. */
export function planWalk(
  state: GameState,
  from: Position,
  { to, teleport }: { readonly to: Position; readonly teleport?: boolean },
  isOccupied: (x: number, y: number) => boolean,
): Walk | Refusal {
  if (teleport) return refuseOutsideMap(state, to) ?? { end: to };
  const grid = gridOf(state);
  const obstacle = grid === null ? undefined : firstObstacle(grid, from, to, isOccupied);
  if (obstacle === undefined) return { end: to };
  const { kind, tile, before } = obstacle;
  switch (kind) {
    case "closedDoor":
      return { end: sameTile(from, before) ? from : atHeightOf(from, before.x, before.y), door: tile };
    case "occupied":
      return refuseOccupied(tile);
    case "corner":
      return refuse("blocked", `The step from ${describePlace(before)} to ${describePlace(tile)} would cut a corner.`);
    case "solid":
      return refuse("blocked", (refuseUnlessGround(state, tile) as Refusal).message);
  }
}
