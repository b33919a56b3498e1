import { TOLERANCE } from "../grid/position.js";
import type { MonsterKind } from "../model/config.js";
import type { Draft } from "../world/draft.js";
import { indexesOf } from "../world/lists.js";
import { type PlayerTile, tileOfPlayer } from "../world/party.js";
import { gridOf } from "../world/terrain.js";
import { attack } from "./attack.js";
import { beginAct, followTrail, wander } from "./movement.js";
import { walkPatrol } from "./orders.js";
import { passWait } from "./patrol.js";
import { chooseQuarry } from "./quarry.js";
import { canStrike } from "./reach.js";
import { nearestSeen, type Scene, sceneOf } from "./senses.js";
import { tryLightingTorch } from "./torch.js";
import { headFor } from "./traffic.js";
import { ageTrail, takeUpTrail } from "./trail.js";

/** One turn of the clock, in which each monster acts as often as its speed gives. A fraction adds up over the turns. */
export function passTurn(draft: Draft): void {
  const actsBy = (turns: number, speed: number): number => Math.floor(turns * speed + TOLERANCE);
  const actsOf = ({ speed }: MonsterKind): number =>
    speed === 1 ? 1 : actsBy(draft.turn + 1, speed) - actsBy(draft.turn, speed);
  takeTurns(draft, indexesOf(draft.monsters), actsOf);
}

/** Lets the monsters at these indexes act in order: each once, or as often as `actsOf` says. */
export function takeTurns(draft: Draft, indexes: readonly number[], actsOf?: (kind: MonsterKind) => number): void {
  const grid = gridOf(draft);
  if (grid === null) return;
  let scene = sceneOf(draft, grid);
  for (const index of indexes) {
    const kind = draft.config.monsters[draft.monsters[index].kind];
    for (let acts = actsOf?.(kind) ?? 1; acts > 0; acts--) {
      passWait(draft, index, actsOf === undefined ? 1 : 1 / kind.speed);
      const victim = act(draft, scene, index, kind);
      if (victim !== undefined && !draft.players[victim.playerIndex].alive) scene = sceneOf(draft, grid);
    }
  }
}

/** Returns the player that it attacked, if it did. */
function act(draft: Draft, scene: Scene, index: number, kind: MonsterKind): PlayerTile | undefined {
  const { control, lastKnownPosition, goal, patrol, gaveWay } = draft.monsters[index];
  beginAct(draft, index);
  const seen = nearestSeen(draft, scene, draft.monsters[index], kind);
  const quarry = seen && chooseQuarry(draft, scene, index, seen);
  if (seen === undefined) {
    ageTrail(draft, index, kind);
    if (tryLightingTorch(draft, scene, index, kind)) return undefined;
  } else {
    takeUpTrail(draft, index, quarry === undefined ? lastKnownPosition : tileOfPlayer(quarry));
  }
  if (control === "host") return undefined;

  if (goal === undefined && quarry !== undefined && canStrike(draft, scene, draft.monsters[index], quarry)) {
    attack(draft, scene, index, quarry);
    return quarry;
  }
  if (gaveWay) return undefined;

  if (goal !== undefined) {
    headFor(draft, scene, index, goal);
  } else if (patrol !== undefined && !draft.monsters[index].alerted) {
    walkPatrol(draft, scene, index, patrol);
  } else if (!followTrail(draft, scene, index, kind)) {
    wander(draft, scene, index, kind);
  }
  return undefined;
}
