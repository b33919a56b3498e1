import type { PlayerAction } from "../../../index.js";
import { BLANK_ATLAS, chart } from "../atlas.js";
import type { Bot } from "../bot.js";
import { hasLitTorch, strike } from "../habits.js";
import { followRoute } from "../routes.js";
import { leavingRoute, type NoviceMemory, randomBearing } from "./route.js";

/** Feels its way to the exit, silent and unlit. It steps round monsters, and fights one that has found it. */
export const sneaker: Bot<NoviceMemory> = (view, memory, random) => {
  const { self, monsters } = view;
  const atlas = chart(memory?.atlas ?? BLANK_ATLAS, view);
  const bearing = memory?.bearing ?? randomBearing(random);
  const actions: PlayerAction[] = [];
  if (!self.sneaking) actions.push({ type: "updatePlayer", sneaking: true });
  if (hasLitTorch(view)) actions.push({ type: "douseTorch" });

  const blow = strike(view, monsters);
  if (blow) actions.push(blow);
  const isBarred = (x: number, y: number): boolean =>
    monsters.some(({ position }) => position.x === x && position.y === y);
  const route =
    leavingRoute(atlas, self.position, { bearing, isBarred }) ?? leavingRoute(atlas, self.position, { bearing });
  return { actions: [...actions, ...followRoute(route)], memory: { atlas, bearing } };
};
