import type { Action, ActionType, Entity, GameState, Monster, Player, Position } from "../index.js";
import type { Move } from "../moves/index.js";
import type { Dice } from "./dice.js";
import { allItemsOf } from "./invariants/item-tracking.js";

// What a recipe is, and the parts that the recipes in recipes.ts and player-recipes.ts share.

export type Input<Type extends ActionType> = Omit<Action<Type>, "type">;

/** How to generate actions of one type. */
export interface Recipe<Type extends ActionType = ActionType> {
  /** How often this type is tried, relative to the others. */
  readonly weight: number;
  /** A well-formed input that the rules may still refuse, or `undefined` if it would throw or be pointless. */
  propose(aim: Aim): Input<Type> | undefined;
  /** If the action is not legal where the player stands, this says whether the move's walk might make it legal. */
  readonly isUsefulWalk?: (move: Move, state: GameState) => boolean;
}

/** What a recipe builds one action from: the present state, dice, and the actors that were picked as its targets. */
export interface Aim {
  readonly state: GameState;
  readonly dice: Dice;
  /** A number from 0 to 99 that scales a duration, a distance or an amount. It shrinks towards 0. */
  readonly size: number;
  readonly player: Pick<Player, "id" | "position" | "inventory" | "loadout">;
  readonly monster: Pick<Monster, "id" | "position" | "kind">;
  readonly entity: Pick<Entity, "id" | "position">;
  /** A random tile of the map. In a game without a map, it is a position near the player. */
  anywhere(): Position;
  /** A position up to `tiles` away in x and in y. It is usually the centre of a tile, and sometimes has a height. */
  near(position: Position, tiles: number): Position;
}

/** Spawning stops at these counts, so that a long game stays quick and far from the library's limits. */
export const MOST_ACTORS = { players: 4, monsters: 12, entities: 4 };

const ORIGIN: Position = { x: 0, y: 0 };
/** Stands in for an actor that does not exist, which makes the rules refuse the action. */
const NOBODY = { id: "nobody", position: ORIGIN, inventory: [], loadout: [], kind: "goblin" };

export function aimAt(state: GameState, dice: Dice, size: number, allowsRefusal: boolean): Aim {
  // The first actor is favoured, so that enough actions happen to one actor to reach the rarer rules.
  const pickActor = <Actor>(actors: readonly Actor[]): Actor | typeof NOBODY => {
    if (actors.length === 0 || (allowsRefusal && dice.chance(0.1))) return NOBODY;
    return dice.chance(0.5) ? actors[0] : dice.pick(actors);
  };
  const near = ({ x, y }: Position, tiles: number): Position => {
    const parts = dice.chance(0.7) ? 1 : 4;
    const shifted = (from: number): number => Math.round(from) + dice.between(-tiles * parts, tiles * parts) / parts;
    return { x: shifted(x), y: shifted(y), ...(dice.chance(0.05) && { z: dice.between(1, 6) / 2 }) };
  };
  const living = state.players.filter(({ alive }) => alive);
  const player = pickActor(living.length === 0 || (allowsRefusal && dice.chance(0.2)) ? state.players : living);
  const { map } = state;
  return {
    state,
    dice,
    size,
    player,
    monster: pickActor(state.monsters),
    entity: pickActor(state.entities),
    near,
    anywhere: () =>
      map === null
        ? near(player.position, 8)
        : { x: dice.between(0, map.width - 1), y: dice.between(0, map.height - 1) },
  };
}

export function someMove(
  { dice, near, size, anywhere }: Aim,
  from: Position,
  target: Position,
): Omit<Action<"moveEntity">, "type" | "entityId"> {
  if (dice.chance(0.1)) return { to: anywhere(), teleport: true };
  return { to: dice.chance(0.4) ? near(target, dice.between(0, 1)) : near(from, 1 + (size >> 5)) };
}

/** The input of an attack between a player and a monster, in either direction. */
export function someBlow({ dice, player, monster, size }: Aim): Input<"attackPlayer"> {
  return { playerId: player.id, monsterId: monster.id, ...dice.some({ damage: size >> 3 }) };
}

export function someHarm({ dice, player, monster, entity, size }: Aim): Pick<Input<"damagePlayer">, "amount" | "by"> {
  return { amount: size >> 2, ...dice.some({ by: dice.pick(["trap", player.id, monster.id, entity.id]) }) };
}

/** The input that removes an actor. The first player and first entity are spared, so that a rule can name them. */
export function unlessFirst<Key extends string>(
  actors: readonly { readonly id: string }[],
  { id }: { readonly id: string },
  key: Key,
): Record<Key, string> | undefined {
  return actors[0]?.id === id ? undefined : ({ [key]: id } as Record<Key, string>);
}

export function itemIdsOf(state: GameState): string[] {
  return allItemsOf(state).map(({ item }) => item.id);
}
