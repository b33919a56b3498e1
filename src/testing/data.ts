import type { Action, Data, DataOwner, WithData } from "../index.js";
import type { Aim } from "./aim.js";
import { belongingsOf } from "./belongings.js";
import type { Dice } from "./dice.js";

/** For keys and announcements. No game uses these, so what a ruleset keeps or listens for is left alone. */
const NAMES = ["generated-1", "generated-2", "generated-3"];

const DEEPEST = 3;

export function someData(dice: Dice, depth = 1): Data {
  return Object.fromEntries(someNames(dice).map((key) => [key, someJson(dice, depth)]));
}

/** The thing as it is, or half the time with data. */
export function perhapsWithData<Thing extends object>(dice: Dice, thing: Thing): Thing & WithData {
  return dice.chance(0.5) ? { ...thing, data: someData(dice) } : thing;
}

export function someDataChange(aim: Aim): Omit<Action<"setData">, "type"> {
  const { dice } = aim;
  const of = someOwner(aim);
  return {
    ...(of && { of }),
    ...(dice.chance(0.75) && { data: someData(dice) }),
    ...(dice.chance(0.4) && { remove: someNames(dice) }),
  };
}

export function someAnnouncement({ dice, player, near }: Aim): Omit<Action<"announce">, "type"> {
  const audience = dice.pick([undefined, "nobody", "player", "witnesses", "everyone"] as const);
  const position = dice.chance(0.5) ? near(player.position, 4) : undefined;
  const needsPlayer = audience === "player" || (audience === "witnesses" && position === undefined);
  return {
    name: dice.pick(NAMES),
    ...(dice.chance(0.5) && { data: someJson(dice, 1) }),
    ...(position && { position }),
    ...((needsPlayer || dice.chance(0.5)) && { playerId: player.id }),
    ...(audience && { audience }),
  };
}

/** Nothing for the game itself. */
function someOwner({ state, dice, player, monster, entity }: Aim): DataOwner | undefined {
  const idOf = (things: readonly { readonly id: string }[]): string =>
    things.length > 0 ? dice.pick(things).id : "nothing";
  return dice.pick([
    undefined,
    { playerId: player.id },
    { monsterId: monster.id },
    { entityId: entity.id },
    { itemId: idOf(belongingsOf(state).map(({ item }) => item)) },
    { lightId: idOf(state.lights) },
  ]);
}

function someNames(dice: Dice): string[] {
  return NAMES.filter(() => dice.chance(0.5));
}

function someJson(dice: Dice, depth: number): unknown {
  if (depth >= DEEPEST || dice.chance(0.7)) return dice.pick([null, true, false, 0, -1.5, 7, "", 'a "word" é\n']);
  if (dice.chance(0.5)) return someData(dice, depth + 1);
  return Array.from({ length: dice.between(0, 2) }, () => someJson(dice, depth + 1));
}
