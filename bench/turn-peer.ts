import { createRequire } from "node:module";
import type { Game } from "boardgame.io";
import type * as Internal from "boardgame.io/internal";
import type { Contender } from "./measure.js";

// boardgame.io checks every state for serialisability unless this is set when it loads.
process.env.NODE_ENV = "production";
const { CreateGameReducer, InitializeGame, ProcessGameConfig }: typeof Internal = createRequire(import.meta.url)(
  "boardgame.io/internal",
);

/** Plays one move `count` times through boardgame.io's bare reducer, with no client, log or undo to slow it. */
export function boardgameMoves<Board>(setup: () => Board, move: (board: Board) => void, count: number): Contender {
  const definition: Game<Board> = { setup, disableUndo: true, moves: { play: ({ G }) => void move(G) } };
  const game = ProcessGameConfig(definition);
  const reducer = CreateGameReducer({ game });
  const action = {
    type: "MAKE_MOVE",
    payload: { type: "play", args: [], playerID: "0", credentials: undefined },
  } as const;
  return () => {
    let state = InitializeGame({ game, numPlayers: 1 });
    return () => {
      for (let played = 0; played < count; played++) state = reducer(state, action);
      if (state._stateID !== count) throw new Error("boardgame.io refused a move.");
    };
  };
}
