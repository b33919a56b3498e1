import { TOLERANCE } from "../grid/position.js";
import type { MonsterKind } from "../model/config.js";
import type { Draft } from "../world/draft.js";
import { indexesOf } from "../world/lists.js";
import { type PlayerTile, tileOfPlayer } from "../world/party.js";
import { gridOf } from "../world/terrain.js";
import { ageTrail, alertTo } from "./alertness.js";
import { attack } from "./combat.js";
import { beginAct, followTrail, wander } from "./movement.js";
import { countDownWait } from "./orders.js";
import { nearestSeen, type Scene, sceneOf } from "./senses.js";
import { canStrike, chooseTarget } from "./target.js";
import { tryLightingTorch } from "./torch.js";
import { headFor, walkPatrol } from "./traffic.js";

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
      countDownWait(draft, index, actsOf === undefined ? 1 : 1 / kind.speed);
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
  const target = seen && chooseTarget(draft, scene, index, seen);
  if (seen === undefined) {
    ageTrail(draft, index, kind);
    if (tryLightingTorch(draft, scene, index, kind)) return undefined;
  } else {
    alertTo(draft, index, target === undefined ? lastKnownPosition : tileOfPlayer(target));
  }
  if (control === "host") return undefined;

  if (goal === undefined && target !== undefined && canStrike(draft, scene, draft.monsters[index], target)) {
    attack(draft, scene, index, target);
    return target;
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
