import { chebyshev } from "../../../grid/position.js";
import type { PlayerAction, PlayerView, SeenMonster } from "../../../index.js";

// What more than one bot does.

/** Strikes the weakest of these monsters that is beside the player, if any is. */
export function strike({ self }: PlayerView, monsters: readonly SeenMonster[]): PlayerAction | undefined {
  let weakest: SeenMonster | undefined;
  for (const monster of monsters) {
    const isBeside = chebyshev(monster.position, self.position) <= 1;
    if (isBeside && (weakest === undefined || monster.hp < weakest.hp)) weakest = monster;
  }
  return weakest && { type: "attackMonster", monsterId: weakest.id };
}

/** Lights a torch if the player has one and none is lit. */
export function keepTorchLit(view: PlayerView): PlayerAction[] {
  return view.self.inventory.some(({ type }) => type === "torch") && !hasLitTorch(view) ? [{ type: "lightTorch" }] : [];
}

export function hasLitTorch({ self }: PlayerView): boolean {
  return self.inventory.some((item) => item.type === "torch" && item.lit);
}
