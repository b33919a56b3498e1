import * as wardlight from "wardlight";
import { type Action, createGame, findPath, type GameState, type Position, terrainAt } from "wardlight";
import { type Floor, sample } from "./floors.js";

/** The plain functions, or a ruleset's. */
export type Game = Pick<typeof wardlight, "createGame" | "step" | "run">;

const CROWD_TILES = 24;

/** Players who cannot die, far apart, each with an equal share of alerted torchbearers that have a way to them. */
export function crowdedGame(floor: Floor, playerCount: number, monsterCount: number): GameState {
  return crowd(floor, playerCount, monsterCount)(wardlight);
}

/** The same crowd under any rules. */
export function crowd(floor: Floor, playerCount: number, monsterCount: number): (rules: Game) => GameState {
  const empty = createGame({ seed: 1, map: floor.map });
  const share = monsterCount / playerCount;
  const players: Position[] = [];
  const spawns: Action[] = [];
  while (players.length < playerCount) {
    const [spot] = sample(floor.openTiles, 1);
    if (players.some((other) => kingMoves(other, spot) <= 2 * CROWD_TILES)) continue;
    const near = floor.openTiles.filter((tile) => tile !== spot && kingMoves(tile, spot) <= CROWD_TILES);
    if (near.length < 2 * share) continue;
    const picked = sample(near, 2 * share).filter(
      (tile) => (findPath(empty, tile, spot)?.cost ?? Number.POSITIVE_INFINITY) < 2 * CROWD_TILES,
    );
    if (picked.length < share) continue;
    players.push(spot);
    for (const [index, position] of picked.slice(0, share).entries()) {
      spawns.push({
        type: "spawnMonster",
        kind: "goblin",
        position,
        alerted: true,
        pocketConsumable: { type: "torch", lit: index % 2 === 0 },
      });
    }
  }
  // The default cap for four players, and the same share for more, so that as many of them stand in light.
  const config = { lighting: { maxCarriedLights: Math.max(24, 6 * playerCount) } };
  const setup = { seed: 1, map: floor.map, config, players: players.map((position) => ({ position, hp: 1e9 })) };
  // Shuffled, so that no cache is helped by neighbours taking their turns together.
  const shuffled = sample(spawns, spawns.length);
  return (rules) => rules.run(rules.createGame(setup), shuffled).state;
}

/** Moves each player to a tile beside them, so that the trails to them change from turn to turn. */
export function shufflePlayers(state: GameState, rules: Game): GameState {
  const moves = state.players.flatMap(({ id, position: { x, y } }): Action[] => {
    const beside = [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ].filter((tile) => terrainAt(state, tile) === "floor");
    return sample(beside, Math.min(1, beside.length)).map((to) => ({
      type: "movePlayer",
      playerId: id,
      to,
      teleport: true,
    }));
  });
  return rules.run(state, moves).state;
}

function kingMoves(a: Position, b: Position): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}
