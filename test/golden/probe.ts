// Bundled, and run on each engine. It takes text and returns text, which every engine can pass in and out.
import {
  computeLightMap,
  eventsFor,
  flickerAt,
  hashState,
  loadGame,
  step,
  verifyReplay,
  viewFor,
} from "../../src/index.js";
import { hashJson } from "../../src/kernel/hash.js";
import { tollRoad } from "./toll-road.js";

export function probe(casesText) {
  const { replays, tollRoadReplays, games } = JSON.parse(casesText);
  const verdicts = [...replays.map(verifyReplay), ...tollRoadReplays.map(tollRoad.verifyReplay)];
  return JSON.stringify({
    replays: verdicts.map(({ ok, state }) => ({ ok, hash: hashState(state) })),
    games: games.map(playOut),
  });
}

function playOut({ save, actions }) {
  const start = loadGame(save);
  let state = start;
  const events = actions.flatMap((action) => {
    const result = step(state, action);
    state = result.state;
    return result.events;
  });
  const [{ id, position }] = state.players;
  return {
    state: hashState(state),
    events: hashJson(events),
    view: hashJson([viewFor(state, id), eventsFor(start, { state, events }, id)]),
    light: state.map && hashJson([[...computeLightMap(state).rgba], flickerAt(state, position, 1234.5)]),
  };
}
