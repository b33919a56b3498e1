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

export function probe(casesText) {
  const { replays, games } = JSON.parse(casesText);
  return JSON.stringify({
    replays: replays.map(verifyReplay).map(({ ok, state }) => ({ ok, hash: hashState(state) })),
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
