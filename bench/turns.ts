import assert from "node:assert/strict";
import * as wardlight from "wardlight";
import { type GameState, parseMap, terrainAt } from "wardlight";
import { crowdedGame, type Game, shufflePlayers } from "./crowd.js";
import { cave } from "./floors.js";
import { type Contender, type Row, race, speedRow } from "./measure.js";
import { boardgameMoves } from "./turn-peer.js";

/** A monster stays alerted for longer than this without seeing anyone. */
const TURNS = 10;
export const HAUNTING_TICKS = 20 * 60 * 10;

export function* turnRows(): Generator<Row> {
  yield crowdRow();
  yield hauntingRow();
}

/** The first turns of a game. Each round gets its own copy of the map, so it inherits no search from the last. */
export function firstTurns(game: GameState, rules: Game = wardlight): Contender {
  return () => {
    let state = { ...game, map: game.map && { ...game.map } };
    // Compiling the map happens once in a game, and is not part of a turn.
    terrainAt(state, { x: 0, y: 0 });
    return () => {
      for (let turn = 0; turn < TURNS; turn++)
        state = rules.step(shufflePlayers(state, rules), { type: "endTurn" }).state;
      assert.ok(state.monsters.every((monster) => monster.alerted));
    };
  };
}

function crowdRow(): Row {
  const floor = cave(256, 256);
  const game = crowdedGame(floor, 4, 1000);
  const peer = boardgameMoves(
    () => ({ monsters: game.monsters.map(({ id, position }) => ({ id, x: position.x, y: position.y, fuel: 200 })) }),
    ({ monsters }) => {
      for (const monster of monsters) {
        monster.x += 1;
        monster.fuel -= 1;
      }
    },
    TURNS,
  );
  const work = `\`endTurn\`: ${floor.name}, 4 players, 1,000 alerted monsters with torches`;
  return speedRow(
    work,
    "a boardgame.io move that only shifts them and lowers their fuel",
    race(firstTurns(game), peer),
    TURNS,
    3,
  );
}

/** The players watch through a window, so the entity finds and chases them and can never reach them. */
const HOUSE = parseMap(`
  ###########################
  #.......#.......#.........#
  #.......+.......+.........#
  #.......#.......#.........#
  ####+####.......#####+#####
  #.......#.......#.........#
  #.......+.......+.........#
  #.......#.......#.........#
  #########=======###########
  #.........@.@@.@..........#
  ###########################
`);

export function haunting({ createGame, step }: Game): Contender {
  const house = createGame({ seed: 1, map: HOUSE, config: { sanity: { start: 80 } } });
  const start = step(house, { type: "spawnEntity", kind: "spirit", position: { x: 12, y: 3 } }).state;
  return () => () => {
    let state = start;
    let hunts = 0;
    for (let tick = 0; tick < HAUNTING_TICKS; tick++) {
      const next = step(state, { type: "advance", ms: 100 });
      for (const event of next.events) if (event.type === "huntStarted") hunts++;
      state = next.state;
    }
    assert.ok(hunts >= 5 && state.players.every((player) => player.alive));
  };
}

function hauntingRow(): Row {
  const peer = boardgameMoves(
    () => ({}),
    () => {},
    HAUNTING_TICKS,
  );
  const work = "a 20-minute haunting, one `advance` a tick: an auto entity, 4 players, 5 hunts or more";
  return speedRow(work, "as many empty boardgame.io moves", race(haunting(wardlight), peer, 9), HAUNTING_TICKS, 5);
}
