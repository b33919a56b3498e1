import type { PlayerAction, PlayerView, SeenMonster } from "../../index.js";
import { tileUnder } from "./atlas.js";

// What more than one bot does.

/** Strikes the weakest monster beside the player, if there is one. */
export function strike({ self, monsters }: PlayerView): PlayerAction | undefined {
  const { x, y } = tileUnder(self.position);
  let weakest: SeenMonster | undefined;
  for (const monster of monsters) {
    const isBeside = Math.abs(monster.position.x - x) <= 1 && Math.abs(monster.position.y - y) <= 1;
    if (isBeside && (weakest === undefined || monster.hp < weakest.hp)) weakest = monster;
  }
  return weakest && { type: "attackMonster", monsterId: weakest.id };
}

/** Lights a torch if the player has one and none is lit. */
export function keepTorchLit({ self }: PlayerView): PlayerAction[] {
  const torches = self.inventory.filter((item) => item.type === "torch");
  return torches.length > 0 && !torches.some(({ lit }) => lit) ? [{ type: "lightTorch" }] : [];
}
