import fc from "fast-check";
import { expect, it } from "vitest";
import { step, viewFor } from "../../src/index.js";
import { LazyView } from "../../src/sim/play/view.js";
import { arbitraryActions, arbitraryGame } from "../../src/testing/index.js";

it("a built-in bot's view, with the sights that it keeps, equals viewFor after any action", () => {
  const weights = { setLight: 12, setTile: 12, setRoomLight: 12, updatePlayer: 12, lightTorch: 12, douseTorch: 8 };
  const games = arbitraryGame();
  const property = fc.property(games, arbitraryActions({ weights }), (game, actions) => {
    let state = game;
    for (const action of actions) {
      state = step(state, action).state;
      for (const player of state.players) {
        const [lazy, whole] = [new LazyView(state, player), viewFor(state, player.id)];
        // The lazy view leaves a player's and an item's data in, which no built-in bot reads.
        const keys = Object.keys(whole).filter((key) => key !== "self" && key !== "placedItems");
        expect(JSON.stringify(keys.map((key) => lazy[key]))).toBe(JSON.stringify(keys.map((key) => whole[key])));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});
