import { expect, it } from "vitest";
import { monsterSees, run, terrainAt, watchedTiles } from "../../src/index.js";
import { allTiles } from "../fast-paths/plain.js";
import { arbitraryConfig, arbitraryGame, forAll } from "./games.js";

it("a player without a light is seen exactly on the tiles that a monster watches", () => {
  let seen = 0;
  const config = arbitraryConfig({ pinned: { lighting: { maxCarriedLights: null } } });
  forAll(arbitraryGame({ config, players: 0, monsters: 2, entities: 0 }), 25, (game) => {
    const standsAt = (position) => run(game, [{ type: "addPlayer", player: { position } }]);
    for (const { id } of game.monsters) {
      const free = allTiles(game.map).filter((tile) => terrainAt(game, tile) !== "wall" && !standsAt(tile).refusal);
      const watched = watchedTiles(game, id).filter(
        (tile) => !game.monsters.some(({ position }) => `${[position.x, position.y]}` === `${[tile.x, tile.y]}`),
      );
      expect(watched).toEqual(free.filter((tile) => monsterSees(standsAt(tile).state, id)));
      seen += watched.length;
    }
  });
  expect(seen).toBeGreaterThan(200);
});
