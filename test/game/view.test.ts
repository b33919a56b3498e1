import { describe, expect, it } from "vitest";
import { computeLightMap, createGame, viewFor } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";
import { busyGame } from "./busy-game.js";

const ids = (things) => things.map(({ id }) => id);
const monster = (id, x, pocketConsumable = null) => ({
  type: "spawnMonster",
  id,
  kind: "goblin",
  position: at(x, 0),
  pocketConsumable,
});
const entity = (id, position) => ({ type: "spawnEntity", id, kind: "demon", position, control: "host" });
const corridor = gameOn(`@${".".repeat(29)}`);

describe("viewFor", () => {
  it("is plain JSON that names no secret", () => {
    const view = viewFor(busyGame, "ada");
    const text = JSON.stringify(view);
    expect(JSON.parse(text)).toStrictEqual(view);
    expect(ids(view.entities)).toContain("ghost");
    expect(text).not.toMatch(/busy|seed|random|spirit|wraith|UntilMs|lastKnown|pocket/);
  });

  it("gives the player's own record whole, and of another only what shows", () => {
    const { self, players } = viewFor(busyGame, "bob");
    expect(self).toEqual(busyGame.players[1]);
    expect(players).toEqual([
      { id: "ada", position: at(0, 0), hp: 20, alive: true, sneaking: false, uvLight: false, hasLitTorch: true },
    ]);
  });

  it("shows only the tiles beside a player in the dark", () => {
    const state = gameOn(openFloor(9, 9), { players: [{ position: at(4.4, 3.6) }] });
    expect(
      viewFor(state)
        .tiles.map(({ position: { x, y } }) => `${x}${y}`)
        .join(" "),
    ).toBe("33 43 53 34 44 54 35 45 55");
  });

  it("gives each floor tile the light map's brightness and colour", () => {
    const { brightness, rgba, width } = computeLightMap(busyGame);
    const { tiles } = viewFor(busyGame, "ada");
    expect(tiles.length).toBeGreaterThan(8);
    for (const { position, ...tile } of tiles) {
      const index = position.y * width + position.x;
      expect(tile).toMatchObject({
        brightness: brightness[index],
        color: [...rgba.subarray(4 * index, 4 * index + 3)],
      });
    }
    expect(tiles[4]).toMatchObject({ position: at(4, 0), terrain: "openDoor" });
  });

  it("shows a torchbearer from far off, with whoever is in its light, and not an unlit monster nearer by", () => {
    const state = after(
      corridor,
      monster("lurker", 3),
      monster("bearer", 14, { type: "torch", lit: true }),
      monster("friend", 15),
      monster("past range", 17),
    );
    expect(viewFor(state).monsters).toEqual([
      { id: "bearer", kind: "goblin", position: at(14, 0), hp: 7, alerted: false, hasLitTorch: true },
      { id: "friend", kind: "goblin", position: at(15, 0), hp: 7, alerted: false, hasLitTorch: false },
    ]);
  });

  it("hides actors, items, smoke and markers behind a wall, but never a placed item or a hunt", () => {
    const state = after(
      gameOn("@.#.....@>", {
        depth: 1,
        players: [{ id: "ada" }, { id: "bob", loadout: ["crucifix", "sage"], inventory: [{ type: "torch" }] }],
      }),
      monster("imp", 5),
      entity("ghost", at(4, 0)),
      { type: "attemptHunt", entityId: "ghost" },
      { type: "advance", ms: 3000 },
      { type: "dropItem", playerId: "bob" },
      { type: "applyProtection", playerId: "bob", itemType: "crucifix" },
      { type: "applyProtection", playerId: "bob", itemType: "sage" },
    );
    const counts = (view) =>
      ["monsters", "entities", "groundItems", "smoke", "markers"].map((list) => view[list].length);
    expect(counts(viewFor(state, "bob"))).toEqual([1, 1, 1, 1, 2]);
    expect(counts(viewFor(state, "ada"))).toEqual([0, 0, 0, 0, 1]);
    expect(viewFor(state, "ada")).toMatchObject({
      players: [],
      hunts: [{ entityId: "ghost", huntPhase: "hunting" }],
      placedItems: [{ type: "crucifix", position: at(8, 0), charges: 2 }],
    });
  });

  it("shows a footprint only by UV, within 4 m and in line of sight, however dark", () => {
    const trodden = after(
      gameOn("@.......", { players: [{ loadout: ["salt"] }] }),
      { type: "applyProtection", itemType: "salt" },
      entity("ghost", at(2, 0)),
      { type: "moveEntity", entityId: "ghost", to: at(0, 0) },
    );
    const seenFrom = (x, uvLight, ...more) =>
      viewFor(after(trodden, { type: "movePlayer", to: at(x, 0) }, { type: "updatePlayer", uvLight }, ...more))
        .footprints;
    expect(seenFrom(4, true)).toMatchObject([{ position: at(0, 0), heading: at(-1, 0) }]);
    expect(seenFrom(4.01, true)).toEqual([]);
    expect(seenFrom(0, false)).toEqual([]);
    expect(seenFrom(4, true, { type: "setTile", position: at(2, 0), terrain: "wall" })).toEqual([]);
  });

  it("has no tiles without a map, and sees 16 tiles in every direction", () => {
    const state = after(
      createGame({ seed: 1, players: [{}] }),
      entity("near", at(0, 0, 16)),
      entity("far", at(16.1, 0)),
    );
    expect(viewFor(state)).toMatchObject({ tiles: [], entities: [{ id: "near", position: at(0, 0, 16) }] });
  });

  it("lets the host's own sight decide, from the player's position", () => {
    const state = after(corridor, entity("beside", at(1, 0)), entity("far", at(25, 0)));
    expect(ids(viewFor(state).entities)).toEqual(["beside"]);
    expect(ids(viewFor(state, "player-1", { canSee: (from, to) => to.x - from.x === 25 }).entities)).toEqual(["far"]);
  });

  it.each([
    [() => viewFor(busyGame, "adda"), "unknownId", /Did you mean "ada"/],
    [() => viewFor(busyGame), "invalidInput", /this one has 2/],
    [() => viewFor(busyGame, "ada", { canSee: true }), "invalidInput", /canSee: got true\. Use a function/],
  ])("explains the bad call %#", (call, code, message) => {
    expectError(call, code, message);
  });
});
