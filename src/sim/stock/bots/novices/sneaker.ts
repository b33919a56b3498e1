import { chebyshev, sameTile } from "../../../../grid/position.js";
import type { PlayerAction, PlayerView, Position } from "../../../../index.js";
import type { Bot } from "../../../bots/bot.js";
import { followRoute, type Route, routeOut } from "../../../bots/routes.js";
import { atlasOf, rememberTiles, type TileMemory } from "../../../bots/tile-memory.js";
import { hasLitTorch, strike } from "../habits.js";

interface Memory {
  readonly tiles: TileMemory;
  readonly route: Route | null;
}

/** Feels its way to the exit, silent and unlit. It steps round monsters, and strikes one that is beside it. */
export const sneaker: Bot<Memory> = (view, memory) => {
  const actions: PlayerAction[] = [];
  if (!view.self.sneaking) actions.push({ type: "updatePlayer", sneaking: true });
  if (hasLitTorch(view)) actions.push({ type: "douseTorch" });
  actions.push(...strike(view, view.monsters));

  const tiles = rememberTiles(memory?.tiles, view);
  // Sneaking is slow, so most thoughts reveal nothing new. The old route is then kept, which saves most of the cost.
  const hasNews = memory === undefined || atlasOf(memory.tiles) !== atlasOf(tiles) || view.monsters.length > 0;
  const route = (hasNews ? null : restOf(memory.route ?? [], view.self.position)) ?? wayOut(view, tiles);
  return { actions: [...actions, ...followRoute(route)], memory: { tiles, route } };
};

function wayOut({ self, monsters }: PlayerView, tiles: TileMemory): Route | null {
  const extraCost = (tile: Position): number =>
    monsters.some(({ position }) => sameTile(position, tile)) ? Number.POSITIVE_INFINITY : 0;
  const roundMonsters = monsters.length > 0 ? routeOut(tiles, self.position, { extraCost }) : null;
  return roundMonsters ?? routeOut(tiles, self.position);
}

/** What is left to walk from here, or `null` if the route has ended or lies elsewhere. */
function restOf(route: Route, here: Position): Route | null {
  const rest = route.slice(route.findIndex((tile) => sameTile(tile, here)) + 1);
  return rest.length > 0 && chebyshev(rest[0], here) === 1 ? rest : null;
}
