import { describe, expect, test } from "vitest";
import { computeLightMap, lightAt, monsterSees } from "../../src/index.js";
import { corridor, dungeon, lamp, litTorch, MONSTER_TURN, monsterOf, TURN, times, torch } from "../support/dungeon.js";
import { after, at, eventsOf, openFloor, play, typesOf } from "../support/scene.js";

const SEARCHER = { alerted: true, pocketConsumable: torch({ id: "brand" }) };
const EAGER = { goblin: { torch: { lightChance: 1 } } };

const eager = ({ a, config, ...setup } = {}) => ({
  monsters: { a: { ...SEARCHER, ...a } },
  config: { monsters: EAGER, ...config },
  ...setup,
});
const lights = (state) => eventsOf(play(state, MONSTER_TURN), "torchLit").length === 1;

describe("a monster lights its torch", () => {
  test("when the nearest player stands unlit 3 to 10 tiles away", () => {
    const distances = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
    const behindWall = (tiles) => dungeon(`@${"#".repeat(tiles - 1)}a`, eager());
    expect(distances.filter((tiles) => lights(behindWall(tiles)))).toEqual([3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test("counting a diagonal as one tile", () => {
    expect(lights(dungeon(`a${openFloor(11, 11).slice(1)}`, eager({ players: [{ position: at(10, 10) }] })))).toBe(
      true,
    );
  });

  test("under the host's control too", () => {
    expect(lights(corridor(5, eager({ a: { control: "host" } })))).toBe(true);
  });

  test("not on a lit floor, even where the host says that the player is in the dark", () => {
    expect(lights(corridor(5, eager({ depth: 3, players: [{ brightness: 0 }] })))).toBe(false);
  });

  test("not while it is calm", () => {
    expect(lights(corridor(5, eager({ a: { alerted: false } })))).toBe(false);
  });

  test("not while it sees a player, the nearest or another", () => {
    const config = { monsters: { goblin: { ...EAGER.goblin, seesInDark: true } } };
    expect(lights(corridor(5, eager({ config })))).toBe(false);
    expect(lights(dungeon("@...a.....@", eager({ players: [{}, { brightness: 20 }] })))).toBe(false);
  });

  test("not when the nearest player stands in enough light, by the map or by the host's word", () => {
    const hidden = (player) => dungeon("@.#..a", eager({ players: [player] }));
    expect(lights(after(hidden({}), lamp(at(0, 0), 1, 20)))).toBe(false);
    expect(lights(hidden({ brightness: 20 }))).toBe(false);
    expect(lights(hidden({ brightness: 19 }))).toBe(true);
    expect(lights(after(hidden({ brightness: 0 }), lamp(at(0, 0), 1, 255)))).toBe(true);
  });

  test("for the nearest living player alone", () => {
    expect(lights(dungeon("@#a....@", eager()))).toBe(false);
    expect(lights(dungeon("@#a....@", eager({ players: [{ hp: 0 }, {}] })))).toBe(true);
    expect(lights(corridor(5, eager({ players: [{ hp: 0 }] })))).toBe(false);
  });

  test.each([[null], [litTorch()], [{ type: "other", name: "key" }]])(
    "not with %j in its pocket: it walks on",
    (item) => {
      const state = corridor(9, eager({ a: { pocketConsumable: item } }));
      expect(typesOf(play(state, MONSTER_TURN))).toEqual(["monsterMoved"]);
    },
  );

  test("and when it does not, by rule or by luck, it walks on", () => {
    const unlucky = { torches: { freshTrailChance: 0 }, monsters: { goblin: { torch: { lightChance: 1e-12 } } } };
    for (const state of [corridor(11, eager()), corridor(9, eager({ config: unlucky }))]) {
      expect(typesOf(play(state, MONSTER_TURN))).toEqual(["monsterMoved"]);
    }
  });

  test("never with a chance of 0, whatever a fresh trail adds, and never if its kind bears none", () => {
    const config = { torches: { freshTrailChance: 1 }, monsters: { goblin: { torch: { lightChance: 0 } } } };
    expect(lights(corridor(5, eager({ config })))).toBe(false);
    expect(lights(corridor(5, eager({ config, a: { kind: "wolf" } })))).toBe(false);
  });

  test("more readily while its trail is at most 3 turns old", () => {
    const config = { torches: { freshTrailChance: 1 }, monsters: { goblin: { torch: { lightChance: 1e-12 } } } };
    const onTurn = (turn) =>
      after(
        corridor(5, eager({ config, a: { control: "host", pocketConsumable: null } })),
        ...times(turn - 1, MONSTER_TURN),
        {
          type: "addItem",
          item: torch(),
          to: { monsterId: "a" },
        },
      );
    expect([1, 2, 3, 4, 5].filter((turn) => lights(onTurn(turn)))).toEqual([1, 2, 3]);
  });
});

describe("lighting a torch", () => {
  test("takes the whole turn and makes noise 4", () => {
    const { state, events } = play(corridor(5, eager()), MONSTER_TURN);
    expect(events).toEqual([
      { type: "torchLit", atMs: 0, itemId: "brand", monsterId: "a", position: at(5, 0) },
      { type: "noiseEmitted", atMs: 0, position: at(5, 0), volume: 4 },
    ]);
    expect(monsterOf(state)).toMatchObject({ position: at(5, 0), pocketConsumable: litTorch({ id: "brand" }) });
  });

  test("draws those within earshot, and does not distract the lighter", () => {
    const state = after(dungeon("@.......a...bc", eager()), { ...MONSTER_TURN, monsterId: "a" });
    expect(state.monsters.map(({ lastKnownPosition }) => lastKnownPosition)).toEqual([at(0, 0), at(8, 0), null]);
  });

  test("is silent when the knob is 0", () => {
    const state = dungeon("@.......ab", eager({ config: { torches: { lightNoise: 0 } } }));
    expect(typesOf(play(state, MONSTER_TURN))).toEqual(["torchLit"]);
  });

  test("counts at once for every query", () => {
    const state = after(corridor(5, eager()), MONSTER_TURN);
    expect([lightAt(state, at(5, 0)), computeLightMap(state).brightness[0]]).toEqual([220, 21]);
    expect(monsterSees(state, "a")).toBe(true);
  });

  test("spares the next monster in the same turn the trouble", () => {
    const state = dungeon("b....@....a", {
      ...eager(),
      monsters: { a: SEARCHER, b: { ...SEARCHER, pocketConsumable: torch() } },
    });
    const turn = play(state, MONSTER_TURN);
    expect(eventsOf(turn, "torchLit")).toMatchObject([{ monsterId: "a" }]);
    expect(monsterOf(turn.state, "b").position).toEqual(at(1, 0));
  });

  test("costs fuel from that same turn on", () => {
    expect(monsterOf(after(corridor(5, eager()), TURN)).pocketConsumable.fuel).toBe(99);
  });
});
