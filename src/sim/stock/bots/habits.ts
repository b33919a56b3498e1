import { chebyshev } from "../../../grid/position.js";
import type { PlayerAction, PlayerView, SeenMonster } from "../../../index.js";
import type { Teammate } from "../../bots/bot.js";
import { rememberTiles, type TileMemory } from "../../bots/tile-memory.js";

// What more than one bot does.

/** Strikes the weakest of these monsters that is next to the player. Returns no action if none is. */
export function strike({ self }: PlayerView, monsters: readonly SeenMonster[]): PlayerAction[] {
  let weakest: SeenMonster | undefined;
  for (const monster of monsters) {
    const isBeside = chebyshev(monster.position, self.position) <= 1;
    if (isBeside && (weakest === undefined || monster.hp < weakest.hp)) weakest = monster;
  }
  return weakest ? [{ type: "attackMonster", monsterId: weakest.id }] : [];
}

/** Strikes only an alerted monster. A calm one may be peaceful, and a blow would provoke it. */
export function strikeAlerted(view: PlayerView): PlayerAction[] {
  return strike(
    view,
    view.monsters.filter(({ alerted }) => alerted),
  );
}

/** Adds the player's own view to a memory of tiles, and then each teammate's view. */
export function rememberWithTeam(
  memory: TileMemory | undefined,
  view: PlayerView,
  team: readonly Teammate[],
): TileMemory {
  return team.reduce((all, mate) => rememberTiles(all, mate.view), rememberTiles(memory, view));
}

/** Lights a torch if the player has one and none is lit. */
export function keepTorchLit(view: PlayerView): PlayerAction[] {
  return view.self.inventory.some(({ type }) => type === "torch") && !hasLitTorch(view) ? [{ type: "lightTorch" }] : [];
}

export function hasLitTorch({ self }: PlayerView): boolean {
  return self.inventory.some((item) => item.type === "torch" && item.lit);
}
