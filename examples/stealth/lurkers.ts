import { fieldOfView, lightAt, type Monster, type Position, type RulesetAnswer, terrainAt } from "wardlight";
import type { Context } from "./schema.js";
import { nearestFirst } from "./tiles.js";

const REFUGE_TILES = 12;

/**
 * In the light a lurker makes for the nearest dark that it sees and that is not towards a thief, or cowers if there is
 * none. A goal comes before an attack, so it bites nobody meanwhile.
 */
export function shunLight({ state, knobs }: Context, { id: monsterId, position, goal }: Monster): RulesetAnswer {
  const isDark = (tile: Position) => lightAt(state, tile) < knobs.fearBrightness;
  if (isDark(position)) return goal && [{ type: "updateMonster", monsterId, goal: null }];
  const thieves = state.players.filter(({ alive }) => alive).map((thief) => thief.position);
  const [thief = position] = nearestFirst(position, thieves);
  const isAway = ({ x, y }: Position) =>
    (x - position.x) * (thief.x - position.x) + (y - position.y) * (thief.y - position.y) <= 0;
  const refuge = nearestFirst(position, fieldOfView(state, position, REFUGE_TILES).filter(isAway)).find(
    (tile) => terrainAt(state, tile) === "floor" && isDark(tile),
  );
  return [{ type: "updateMonster", monsterId, goal: refuge ?? position }];
}
