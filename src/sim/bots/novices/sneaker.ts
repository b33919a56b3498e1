import type { PlayerAction } from "../../../index.js";
import { type Atlas, BLANK_ATLAS, chart } from "../atlas.js";
import type { Bot } from "../bot.js";
import { strike } from "../habits.js";
import { leavingRoute, randomBearing, walk } from "./route.js";

interface Memory {
  readonly atlas: Atlas;
  readonly bearing: number;
}

/** Feels its way to the exit, silent and unlit. It steps round monsters, and fights one that has found it. */
export const sneaker: Bot<Memory> = (view, memory, random) => {
  const { self, monsters } = view;
  const atlas = chart(memory?.atlas ?? BLANK_ATLAS, view);
  const bearing = memory?.bearing ?? randomBearing(random);
  const actions: PlayerAction[] = [];
  if (!self.sneaking) actions.push({ type: "updatePlayer", sneaking: true });
  if (self.inventory.some((item) => item.type === "torch" && item.lit)) actions.push({ type: "douseTorch" });

  const blow = strike(view);
  if (blow) actions.push(blow);
  const isBarred = (x: number, y: number): boolean =>
    monsters.some(({ position }) => position.x === x && position.y === y);
  const route =
    leavingRoute(atlas, self.position, { bearing, isBarred }) ?? leavingRoute(atlas, self.position, { bearing });
  return { actions: [...actions, ...walk(route)], memory: { atlas, bearing } };
};
