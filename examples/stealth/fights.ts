import type { GameEvent, InterceptedAction, RulesetAnswer } from "wardlight";
import { roll } from "./dice.js";
import type { Context } from "./schema.js";
import { has } from "./tools.js";

/** A thief's blow is one die, or several against a monster that is not alerted. */
export function rollBlow(context: Context, blow: InterceptedAction<"attackMonster">): RulesetAnswer {
  const { state, knobs, random } = context;
  const isAmbush = state.monsters.some(({ id, alerted }) => id === blow.monsterId && !alerted);
  const edge = has(context, "dagger") ? knobs.daggerDamage : 0;
  return [{ ...blow, damage: blow.damage ?? roll(random, isAmbush ? knobs.ambushDice : 1, knobs.thiefDie) + edge }];
}

/** The config gives both kinds a `damage` of 0, so this roll is all the harm that they do. */
export function rollWound(context: Context, attack: GameEvent<"monsterAttacked">): RulesetAnswer {
  const { state, knobs, random } = context;
  const { monsterId, playerId } = attack;
  const kind = state.monsters.find(({ id }) => id === monsterId)?.kind;
  if (kind !== "guard" && kind !== "lurker") return [];
  const soaked = has(context, "jerkin") ? knobs.jerkinSoaks : 0;
  const amount = roll(random, 1, kind === "guard" ? knobs.guardDie : knobs.lurkerDie) - soaked;
  return amount > 0 && [{ type: "damagePlayer", playerId, amount, by: monsterId }];
}
