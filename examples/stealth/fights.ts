import type { GameEvent, InterceptedAction, RulesetAnswer } from "wardlight";
import { roll } from "./dice.js";
import type { Context } from "./schema.js";

/** A thief's blow is one die, or several against a monster that is not alerted. */
export function rollBlow({ state, knobs, random }: Context, blow: InterceptedAction<"attackMonster">): RulesetAnswer {
  const isAmbush = state.monsters.some(({ id, alerted }) => id === blow.monsterId && !alerted);
  return [{ ...blow, damage: blow.damage ?? roll(random, isAmbush ? knobs.ambushDice : 1, knobs.thiefDie) }];
}

/** The config gives both kinds a `damage` of 0, so this roll is all the harm that they do. */
export function rollWound({ state, knobs, random }: Context, attack: GameEvent<"monsterAttacked">): RulesetAnswer {
  const { monsterId, playerId } = attack;
  const kind = state.monsters.find(({ id }) => id === monsterId)?.kind;
  if (kind !== "guard" && kind !== "lurker") return [];
  const amount = roll(random, 1, kind === "guard" ? knobs.guardDie : knobs.lurkerDie);
  return [{ type: "damagePlayer", playerId, amount, by: monsterId }];
}
