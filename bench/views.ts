import { type Action, createGame, diffView, parseMap, run, viewFor } from "wardlight";
import type { Row } from "./measure.js";

const TICKS = 360;
const TICKS_EACH_WAY = 90;
const TILES_PER_TICK = 0.1;
const LARGEST_SHARE = 0.1;

const HOUSE = parseMap(
  `
  #######################
  #......#........#.....#
  #......#........#.....#
  #.@....'...@....'.....#
  #......#........#.....#
  ###'#######'#######'###
  #.....................#
  #.@........@..........#
  #.....................#
  #######################`,
  { rooms: [{ id: "house", x: 0, y: 0, width: 23, height: 10 }] },
);

export interface Traffic {
  /** The mean size of a client's view as JSON, and of its diff from the tick before. */
  readonly viewBytes: number;
  readonly diffBytes: number;
}

/** For each of four players who walk to and fro in a lit, haunted house, at twenty ticks a second. */
export function trafficInHouse(): Traffic[] {
  let { state } = run(createGame({ seed: 1, map: HOUSE }), [
    { type: "spawnEntity", kind: "spirit", position: { x: 19, y: 2 } },
  ]);
  const clients = state.players.map(({ id }) => ({ id, view: viewFor(state, id), viewBytes: 0, diffBytes: 0 }));
  for (let tick = 0; tick < TICKS; tick++) {
    const pace = Math.floor(tick / TICKS_EACH_WAY) % 2 === 0 ? TILES_PER_TICK : -TILES_PER_TICK;
    const moves = state.players.map(
      ({ id, position: { x, y } }): Action => ({ type: "movePlayer", playerId: id, to: { x: x + pace, y } }),
    );
    state = run(state, [...moves, { type: "advance", ms: 50 }]).state;
    for (const client of clients) {
      const view = viewFor(state, client.id);
      client.viewBytes += JSON.stringify(view).length / TICKS;
      client.diffBytes += JSON.stringify(diffView(client.view, view)).length / TICKS;
      client.view = view;
    }
  }
  return clients;
}

export function* viewRows(): Generator<Row> {
  const [{ viewBytes, diffBytes }] = trafficInHouse().sort(
    (a, b) => b.diffBytes / b.viewBytes - a.diffBytes / a.viewBytes,
  );
  yield {
    work: "`diffView`: the worst of 4 players who walk through a lit house at 20 Hz",
    against: `its view of ${Math.round(viewBytes)} bytes`,
    figure: `${((100 * diffBytes) / viewBytes).toFixed(1)}% (${Math.round(diffBytes)} bytes)`,
    target: `≤ ${100 * LARGEST_SHARE}%`,
    met: diffBytes <= LARGEST_SHARE * viewBytes,
  };
}
