import { chebyshev, groundDistance } from "../../../../grid/position.js";
import type { PlayerAction, PlayerView } from "../../../../index.js";
import type { Bot } from "../../../bots/bot.js";
import { followRoute, type Route, routeNear, routeOut, routeTo } from "../../../bots/routes.js";
import { rememberTiles, type TileMemory } from "../../../bots/tile-memory.js";
import { keepTorchLit, strike } from "../habits.js";

/** The fighter charges an alerted monster within this distance, which covers a slinger's full range. */
const CHARGE_TILES = 6;

/** Walks to the exit by torchlight, fights what comes for it, and picks up a spare torch if it sees one. */
export const fighter: Bot<TileMemory> = (view, memory) => {
  const tiles = rememberTiles(memory, view);
  const blow = strike(view, view.monsters);
  return { actions: [...keepTorchLit(view), ...(blow.length > 0 ? blow : advanceOn(view, tiles))], memory: tiles };
};

function advanceOn(view: PlayerView, tiles: TileMemory): PlayerAction[] {
  const { self, groundItems } = view;
  const charge = chargingRoute(view, tiles);
  if (charge) return followRoute(charge);

  const needsTorch = self.inventory.filter(({ type }) => type === "torch").length < 2;
  const loot = needsTorch ? groundItems.find(({ item }) => item.type === "torch") : undefined;
  const toLoot = loot && routeNear(tiles, self.position, loot.position);
  if (loot && toLoot) return [...followRoute([...toLoot, loot.position]), { type: "pickUpItem", itemId: loot.item.id }];
  return followRoute(routeOut(tiles, self.position));
}

function chargingRoute({ self, monsters }: PlayerView, tiles: TileMemory): Route | null {
  const foes = monsters.filter(
    ({ alerted, position }) => alerted && groundDistance(position, self.position) <= CHARGE_TILES,
  );
  if (foes.length === 0) return null;
  return routeTo(tiles, self.position, (tile) => foes.some(({ position }) => chebyshev(position, tile) <= 1), {
    extraCost: (tile) => (groundDistance(tile, self.position) > CHARGE_TILES ? Number.POSITIVE_INFINITY : 0),
  });
}
