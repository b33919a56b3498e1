import { type GameEvent, hasLineOfSight, type Monster, type RulesetAnswer } from "wardlight";
import { shuffled } from "./dice.js";
import type { Context } from "./schema.js";
import { footOf, reaches, sconcesOf } from "./sconces.js";
import { marked, nearestFirst, tilesBetween } from "./tiles.js";

/** Each guard starts on a post of its own, and walks round that and the two nearest. */
export function postGuards({ state, knobs, random }: Context): RulesetAnswer {
  const posts = shuffled(random, marked(state, "post"));
  return posts.slice(0, knobs.guards).map((position) => ({
    type: "spawnMonster",
    kind: "guard",
    position,
    patrol: nearestFirst(position, posts).slice(0, 3),
  }));
}

/** A reaction, so that a guard whom a scenario or a test spawns gets one too. */
export function handLantern({ knobs }: Context, { monsterId, kind }: GameEvent<"monsterSpawned">): RulesetAnswer {
  if (kind !== "guard") return [];
  const beam = { radius: knobs.lanternTiles, intensity: 240, coneDegrees: 70 };
  return [{ type: "setLight", id: `lantern-${monsterId}`, holder: { monsterId }, ...beam, color: [110, 96, 56] }];
}

export function countAlarm({ state, data }: Context, { monsterId }: GameEvent<"monsterAlerted">): RulesetAnswer {
  const isGuard = state.monsters.some(({ id, kind }) => id === monsterId && kind === "guard");
  return isGuard && [{ type: "setData", data: { alarms: data.alarms + 1 } }];
}

/** A calm guard leaves its round to light a dark sconce. Its `goal` is all the memory that this takes. */
export function tendSconces({ state, knobs, random }: Context, guard: Monster): RulesetAnswer {
  const { id: monsterId, position, alerted, goal } = guard;
  const dark = alerted ? [] : sconcesOf(state).filter(({ on }) => !on);
  if (goal === undefined) {
    const { sightTiles } = state.config.monsters[guard.kind];
    const [noticed] = nearestFirst(position, dark.map(footOf)).filter(
      (foot) => tilesBetween(position, foot) <= sightTiles && hasLineOfSight(state, position, foot),
    );
    return noticed && random() < knobs.relightChance && [{ type: "updateMonster", monsterId, goal: noticed }];
  }
  const sconce = dark.find((each) => tilesBetween(footOf(each), goal) === 0);
  if (sconce && !reaches(position, sconce)) return [];
  return [sconce && [{ type: "heist/relight", lightId: sconce.id }], { type: "updateMonster", monsterId, goal: null }];
}
