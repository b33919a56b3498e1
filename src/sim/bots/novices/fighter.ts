import { groundDistance } from "../../../grid/position.js";
import type { PlayerAction, PlayerView } from "../../../index.js";
import { type Atlas, BLANK_ATLAS, chart } from "../atlas.js";
import type { Bot } from "../bot.js";
import { keepTorchLit, strike } from "../habits.js";
import { followRoute, type Route } from "../routes.js";
import { findRoute, leavingRoute, type NoviceMemory, randomBearing, routeTowards } from "./route.js";

/** It turns on an alerted monster this near, which takes in a slinger at its full range. */
const CHARGE_TILES = 6;

/** Walks to the exit by torchlight, fights what comes for it, and takes a spare torch that it sees lying. */
export const fighter: Bot<NoviceMemory> = (view, memory, random) => {
  const atlas = chart(memory?.atlas ?? BLANK_ATLAS, view);
  const bearing = memory?.bearing ?? randomBearing(random);
  const blow = strike(view, view.monsters);
  const actions = blow ? [blow] : advanceOn(view, atlas, bearing);
  return { actions: [...keepTorchLit(view), ...actions], memory: { atlas, bearing } };
};

function advanceOn(view: PlayerView, atlas: Atlas, bearing: number): PlayerAction[] {
  const { self, groundItems } = view;
  const charge = chargingRoute(view, atlas);
  if (charge) return followRoute(charge);

  const needsTorch = self.inventory.filter(({ type }) => type === "torch").length < 2;
  const loot = needsTorch ? groundItems.find(({ item }) => item.type === "torch") : undefined;
  const toLoot = loot && routeTowards(atlas, self.position, loot.position, 0.75);
  if (loot && toLoot) return [...followRoute([...toLoot, loot.position]), { type: "pickUpItem", itemId: loot.item.id }];
  return followRoute(leavingRoute(atlas, self.position, { bearing }));
}

function chargingRoute({ self, monsters }: PlayerView, atlas: Atlas): Route | undefined {
  const foes = monsters.filter(
    ({ alerted, position }) => alerted && groundDistance(position, self.position) <= CHARGE_TILES,
  );
  if (foes.length === 0) return undefined;
  return findRoute(atlas, self.position, {
    isGoal: (x, y) => foes.some(({ position }) => Math.abs(position.x - x) <= 1 && Math.abs(position.y - y) <= 1),
    isBarred: (x, y) => groundDistance({ x, y }, self.position) > CHARGE_TILES,
  });
}
