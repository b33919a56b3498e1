import { describe, expect, test } from "vitest";
import { corridor, dungeon, MONSTER_TURN, monsterOf, teleport, times } from "../support/dungeon.js";
import { after, at, eventsOf, play, typesOf } from "../support/scene.js";

const HURT = { type: "damageMonster", monsterId: "a", amount: 1 };
const walledOff = (a) => dungeon("@#a.", { monsters: { a } });

describe("a monster's trail", () => {
  test("is absent at first, and stays so while nothing happens", () => {
    const { state, events } = play(walledOff(), ...times(20, MONSTER_TURN));
    expect(monsterOf(state)).toMatchObject({ alerted: false, lastKnownPosition: null });
    expect(events).toEqual([]);
  });

  test("is the tile where it last saw a player, and it is alerted once", () => {
    const state = corridor(5, { depth: 1, monsters: { a: { control: "host" } } });
    const watched = play(state, MONSTER_TURN, teleport(at(1.3, 0.2)), MONSTER_TURN);
    const lost = after(watched.state, { type: "updatePlayer", brightness: 0 }, teleport(at(0, 0)), MONSTER_TURN);
    expect(eventsOf(watched, "monsterAlerted")).toEqual([
      { type: "monsterAlerted", atMs: 0, monsterId: "a", position: at(5, 0) },
    ]);
    expect(monsterOf(lost)).toMatchObject({ alerted: true, lastKnownPosition: at(1, 0) });
  });

  test("leads to the nearest living player when it spawns alerted or is hurt, through any wall", () => {
    const players = [{ position: at(0, 0) }, { position: at(3, 0), hp: 0 }, { position: at(7.2, 0) }];
    const spawned = dungeon("....a#..", { players, monsters: { a: { alerted: true } } });
    const hurt = after(dungeon("....a#..", { players }), HURT);
    for (const state of [spawned, hurt]) {
      expect(monsterOf(state)).toMatchObject({ alerted: true, lastKnownPosition: at(7, 0) });
    }
  });

  test("leads nowhere when nobody is alive", () => {
    const state = dungeon("a.", { monsters: { a: { alerted: true } } });
    expect(monsterOf(after(state, MONSTER_TURN))).toMatchObject({ alerted: true, lastKnownPosition: null });
  });

  test("keeps it alerted until it is 16 turns old", () => {
    const state = after(walledOff({ alerted: true }), ...times(15, MONSTER_TURN));
    const calmed = play(state, MONSTER_TURN);
    expect(monsterOf(state).alerted).toBe(true);
    expect(monsterOf(calmed.state)).toMatchObject({ alerted: false, lastKnownPosition: null });
    expect(calmed.events).toEqual([{ type: "monsterCalmed", atMs: 0, monsterId: "a", position: at(2, 0) }]);
  });

  test.each([HURT, { type: "emitNoise", position: at(2, 0), volume: 1 }])("is fresh again after %j", (action) => {
    const state = after(walledOff({ alerted: true }), ...times(10, MONSTER_TURN), action, ...times(15, MONSTER_TURN));
    expect(typesOf(play(state, MONSTER_TURN))).toEqual(["monsterCalmed"]);
  });

  test("does not age while the player is in sight", () => {
    const state = corridor(2, { monsters: { a: { control: "host" } } });
    expect(typesOf(play(state, ...times(40, MONSTER_TURN)))).toEqual(["monsterAlerted"]);
  });

  test("ages by the monster's own turns, not by the clock or another's turns", () => {
    const monsters = { a: { alerted: true }, b: { alerted: true } };
    const state = after(
      dungeon("@#ab", { monsters, config: { world: { turnMs: null } } }),
      { type: "advance", ms: 60_000 },
      ...times(16, { ...MONSTER_TURN, monsterId: "a" }),
    );
    expect(state.monsters.map(({ alerted }) => alerted)).toEqual([false, true]);
  });
});
