import {
  type Action,
  createGame,
  diffView,
  eventsFor,
  parseMap,
  parsePlayerAction,
  run,
  soundsFor,
  viewFor,
} from "wardlight";
import { type Contender, formatMs, growthRow, type Row, race } from "./measure.js";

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
    const moves = state.players.map(
      ({ id, position: { x, y } }): Action => ({ type: "movePlayer", playerId: id, to: { x: x + strideAt(tick), y } }),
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

/**
 * A server's ticks for the same four walkers, with two guards who fight them: their actions are checked and run, and each client's
 * message is made. Without `pacedAndHeard` the pace is off and no sounds are sent. The walks are the same either way.
 */
function serveHouse(pacedAndHeard: boolean): Contender {
  const config = { pace: { enabled: pacedAndHeard }, players: { hp: 1000 } };
  const { state: start } = run(createGame({ seed: 1, map: HOUSE, config }), [
    { type: "spawnEntity", kind: "spirit", position: { x: 19, y: 2 } },
    { type: "spawnMonster", kind: "guard", position: { x: 11, y: 1 } },
    { type: "spawnMonster", kind: "guard", position: { x: 8, y: 8 } },
  ]);
  return () => {
    let state = start;
    const clients = state.players.map(({ id }) => ({ id, view: viewFor(state, id), message: "" }));
    return () => {
      for (let tick = 0; tick < TICKS; tick++) {
        const walk = { type: "walkPlayer", by: { x: strideAt(tick), y: 0 } };
        const step = run(state, [...clients.map(({ id }) => parsePlayerAction(walk, id)), { type: "advance", ms: 50 }]);
        if (step.refusal) throw new Error(`A walker was stopped: ${step.refusal.message}`);
        for (const client of clients) {
          const view = viewFor(step.state, client.id);
          client.message = JSON.stringify({
            diff: diffView(client.view, view),
            events: eventsFor(state, step, client.id),
            sounds: pacedAndHeard ? soundsFor(state, step, client.id) : undefined,
          });
          client.view = view;
        }
        state = step.state;
      }
    };
  };
}

function strideAt(tick: number): number {
  return Math.floor(tick / TICKS_EACH_WAY) % 2 === 0 ? TILES_PER_TICK : -TILES_PER_TICK;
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
  const ticks = race(serveHouse(false), serveHouse(true), 9);
  const work = "a server's tick for those 4 players, with views, diffs, events, sounds and the pace";
  yield growthRow(work, `the same without sounds and pace (${formatMs(ticks.firstMs / TICKS)})`, ticks, 1.5);
}
