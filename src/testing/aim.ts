import type { Entity, GameState, Monster, Player, Position } from "../index.js";
import type { Dice } from "./dice.js";

/** Whom and where one generated action is aimed at, in the game as it stands. */
export interface Aim {
  readonly state: GameState;
  readonly dice: Dice;
  /** 0 to 99: how long, how far or how much. It shrinks to 0. */
  readonly size: number;
  readonly player: Pick<Player, "id" | "position" | "inventory" | "loadout">;
  readonly monster: Pick<Monster, "id" | "position" | "kind">;
  readonly entity: Pick<Entity, "id" | "position">;
  /** A tile of the map, or one near the action in a game without a map. */
  anywhere(): Position;
  /** Up to `tiles` away in x and y. It is a tile's centre more often than not, and now and then has a height. */
  near(position: Position, tiles: number): Position;
}

const ORIGIN: Position = { x: 0, y: 0 };
const NOBODY = { id: "nobody", position: ORIGIN, inventory: [], loadout: [], kind: "goblin" };

export function aimAt(state: GameState, dice: Dice, size: number, careless: boolean): Aim {
  // The first is favoured, so that one actor's story goes on for long enough to get somewhere.
  const one = <Actor>(actors: readonly Actor[]): Actor | typeof NOBODY => {
    if (actors.length === 0 || (careless && dice.chance(0.1))) return NOBODY;
    return dice.chance(0.5) ? actors[0] : dice.pick(actors);
  };
  const near = ({ x, y }: Position, tiles: number): Position => {
    const parts = dice.chance(0.7) ? 1 : 4;
    const shifted = (from: number): number => Math.round(from) + dice.between(-tiles * parts, tiles * parts) / parts;
    return { x: shifted(x), y: shifted(y), ...(dice.chance(0.05) && { z: dice.between(1, 6) / 2 }) };
  };
  const living = state.players.filter(({ alive }) => alive);
  const player = one(living.length === 0 || (careless && dice.chance(0.2)) ? state.players : living);
  const { map } = state;
  return {
    state,
    dice,
    size,
    player,
    monster: one(state.monsters),
    entity: one(state.entities),
    near,
    anywhere: () =>
      map === null
        ? near(player.position, 8)
        : { x: dice.between(0, map.width - 1), y: dice.between(0, map.height - 1) },
  };
}
