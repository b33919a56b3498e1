import { describe, expect, it } from "vitest";
import { advance, createGame, createMap, lightAt, run } from "../../src/index.js";
import { summon } from "../support/haunting.js";
import { after, at } from "../support/scene.js";

// Work must grow with the input, and not with its square. These tests count how often the library reads the state that
// it is given, which is the same on any machine. The benchmark has the times and the memory.

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const tile = (index) => at(index % 100, Math.floor(index / 100));
const rooms = many(2000, (index) => ({ id: `id-${index}`, ...tile(index), width: 1, height: 1 }));
const field = createGame({
  seed: 1,
  map: createMap(100, 100, () => "floor", { rooms }),
  players: [{ position: at(99, 99) }],
});

const tally = { reads: 0 };
const counted = (target) =>
  new Proxy(target, {
    get(inner, key) {
      tally.reads++;
      return inner[key];
    },
  });

function readsIn(work) {
  tally.reads = 0;
  work();
  return tally.reads;
}

describe("a run of 2,000 actions reads each of 2,000 records a few dozen times at most, and not once for each action:", () => {
  const id = (index) => `id-${index}`;
  const spawn = (index) => ({ type: "spawnMonster", kind: "orc", id: id(index), position: tile(index) });
  const lay = (index) => ({ type: "addItem", item: { type: "torch", id: id(index) }, to: { position: tile(index) } });
  const give = (index) => ({ ...lay(index), to: {} });
  const shine = (index) => ({ type: "setLight", id: id(index), position: tile(index), radius: 1, intensity: 1 });
  const build = (index) => ({ type: "setTile", position: tile(index), terrain: "wall" });
  const remove = (index) => ({ type: "removeItem", itemId: id(index) });
  const watched = (state) => ({
    ...state,
    ...Object.fromEntries(
      ["monsters", "groundItems", "lights", "terrainChanges"].map((list) => [list, state[list].map(counted)]),
    ),
    players: state.players.map((player) => ({ ...player, inventory: player.inventory.map(counted) })),
    map: { ...state.map, rooms: state.map.rooms.map(counted) },
  });

  it.each([
    [
      "monsters",
      spawn,
      (index) => [
        { type: "removeMonster", monsterId: id(index) },
        { ...spawn(index), pocketConsumable: { type: "torch" } },
      ],
    ],
    ["items on the ground", lay, remove],
    ["an inventory that empties", give, remove],
    ["an inventory that fills", give, (index) => give(index + 2000)],
    ["items that are dropped", give, (index) => ({ type: "dropItem", itemId: id(index) })],
    ["lights", shine, (index) => [shine(index), { type: "removeLight", id: id(index) }]],
    ["tiles", build, (index) => ({ ...build(index), terrain: "window" })],
    ["rooms", () => [], (index) => ({ type: "setRoomLight", roomId: id(index), on: false })],
  ])("%s", (_what, prepare, act) => {
    const state = watched(run(field, many(2000, prepare).flat()).state);
    const actions = many(2000, act).reverse().flat();
    expect(readsIn(() => expect(run(state, actions).refusal).toBeUndefined())).toBeLessThan(2000 * 100);
  });
});

it("mares gather the monsters' lights once between two turns, however many they are", () => {
  const config = { world: { turnMs: null }, sanity: { start: 0 }, hunt: { attemptChancePerSecond: 0 } };
  const crowd = many(500, (index) => ({ type: "spawnMonster", kind: "orc", position: tile(index) }));
  const game = createGame({ seed: 1, map: field.map, config, players: [{ position: at(99, 99) }] });
  const state = after(
    game,
    ...crowd,
    ...many(100, (index) => summon(`mare-${index}`, "mare", tile(5000 + index), "auto")),
  );
  expect(readsIn(() => advance({ ...state, monsters: state.monsters.map(counted) }, { ms: 1000 }))).toBeLessThan(
    500 * 5,
  );
});

it("lightAt goes through a crowd once, however many tiles a renderer asks about", () => {
  const { state } = run(
    field,
    many(500, (index) => ({ type: "spawnMonster", kind: "orc", position: tile(index) })),
  );
  const watched = { ...state, monsters: state.monsters.map(counted) };
  expect(readsIn(() => many(100, (index) => lightAt(watched, tile(index))))).toBeLessThan(500 * 5);
});
