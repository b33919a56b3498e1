import { describe, expect, it } from "vitest";
import { dungeon, litTorch, monsterOf, TURN, times } from "../support/dungeon.js";
import { after, at, eventsOf, expectRefusal, play } from "../support/scene.js";

const lit = (drawing, setup) => dungeon(drawing.replaceAll("/", "\n"), { depth: 1, ...setup });
const wolf = { monsters: { a: { kind: "wolf" } } };
const victims = (state, turns) => [
  ...new Set(eventsOf(play(state, ...times(turns, TURN)), "monsterAttacked").map(({ playerId }) => playerId)),
];
const trailAfter = (state, ...actions) => monsterOf(after(state, ...actions)).lastKnownPosition;
const trailTo = (trail) => ({ type: "updateMonster", monsterId: "a", trail });
const noise = (position) => ({ type: "emitNoise", position, volume: 9 });

describe("between two players who stand still", () => {
  const MAZE = ".#.#..#/#....../..@#..@/..#..../#...#../#.a.#..";

  it("a monster reaches one, though each step changes whom it sees", () => {
    expect(victims(lit(MAZE, wolf), 10)).toHaveLength(1);
  });

  it("looking ahead moves neither the monster nor its torch", () => {
    const state = dungeon(MAZE.replaceAll("/", "\n"), { monsters: { a: { pocketConsumable: litTorch() } } });
    const { events, state: end } = play(state, ...times(10, TURN));
    const moves = events.filter(({ type }) => type === "monsterMoved");
    expect(moves.map(({ from }) => from)).toEqual([at(2, 5), ...moves.slice(0, -1).map(({ position }) => position)]);
    expect(monsterOf(end).position).toEqual(moves.at(-1).position);
    expect(events.some(({ type }) => type === "monsterAttacked")).toBe(true);
  });

  it("it still turns to a nearer one whom it can reach", () => {
    expect(victims(lit("@......a/#####.##/#####.##/#####@##", wolf), 8)).toEqual(["player-2"]);
  });

  it.each([at(1, 0), undefined])("looking ahead leaves it the facing %j", (facing) => {
    const state = lit("a.@@", { monsters: { a: { kind: "wolf", facing } } });
    const monster = monsterOf(after(state, trailTo(at(3, 0)), TURN));
    expect(monster.lastKnownPosition).toEqual(at(2, 0));
    expect(monster.facing).toEqual(facing);
  });

  it("it turns to one whom it will lose from sight on the way", () => {
    const state = lit("#a./@#+/..@", {
      config: { monsters: { wolf: { sightDegrees: 180 } } },
      monsters: { a: { kind: "wolf", facing: at(1, 0) } },
    });
    expect(trailAfter(state, trailTo(at(2, 2)), TURN)).toEqual(at(0, 1));
    expect(victims(after(state, trailTo(at(2, 2))), 5)).toHaveLength(1);
  });

  it("it turns to one behind a closed door, since no circle leads through that", () => {
    const state = after(lit("+...=../...a+../.#=.#../@..=..+/=..@...", wolf), trailTo(at(0, 3)));
    expect(trailAfter(state, TURN)).toEqual(at(3, 4));
    expect(victims(state, 15)).toHaveLength(1);
  });

  it("it leaves a trail that ends at nobody for the first whom it sees", () => {
    const state = after(lit("@.....#/.....+@/.+.#.../#a..++#", wolf), trailTo(at(6, 2)));
    expect(trailAfter(state, TURN, TURN)).toEqual(at(6, 1));
  });
});

describe("a player whom a monster cannot reach", () => {
  it("does not keep it from one farther off", () => {
    expect(victims(lit("#@=.a....@#", wolf), 6)).toEqual(["player-2"]);
  });

  it("does not draw it off a trail, nor deafen it", () => {
    const state = lit("#@=.a....#@", wolf);
    expect(trailAfter(state, noise(at(8, 0)))).toEqual(at(8, 0));
    expect(monsterOf(after(state, noise(at(8, 0)), ...times(4, TURN)))).toMatchObject({
      position: at(8, 0),
      trailTurns: 0,
    });
  });

  it("is watched when there is nothing else to do", () => {
    const state = lit("#@=.a....#@", wolf);
    expect(trailAfter(state, TURN)).toEqual(at(1, 0));
    expect(trailAfter(state, noise(at(8, 0)), ...times(5, TURN))).toEqual(at(1, 0));
    expect(trailAfter(state, noise(at(2, 0)), TURN, TURN)).toEqual(at(1, 0));
    expect(trailAfter(state, noise(at(1, 0)))).toBeNull();
  });

  it("holds its attention if they are the only one, or if the host steers it", () => {
    expect(trailAfter(lit("#@=.a....#", wolf), noise(at(8, 0)))).toBeNull();
    expect(trailAfter(lit("#@=.a....@#", { monsters: { a: { control: "host" } } }), TURN)).toEqual(at(1, 0));
  });

  it("is shot through the window by a monster that can", () => {
    const config = { monsters: { koboldSlinger: { needsClearShot: false } } };
    expect(victims(lit("#@=.a....@#", { config, monsters: { a: { kind: "koboldSlinger" } } }), 3)).toEqual([
      "player-1",
    ]);
  });
});

it("a monster that sees a player it can reach ignores noise, with others about too", () => {
  expect(trailAfter(lit("#@..a....#@", wolf), noise(at(8, 0)))).toBeNull();
});

describe("the crack between two corners", () => {
  const strike = { type: "attackMonster", playerId: "player-1", monsterId: "a" };

  it.each(["@#/#a", "@=/=a", "@#/=a"])("stops blows both ways in %s", (drawing) => {
    expect(victims(lit(drawing), 3)).toEqual([]);
    expectRefusal(lit(drawing), strike, "blocked");
  });

  it("makes a monster open one of two doors before it strikes", () => {
    const types = play(lit("@+/+a"), TURN, TURN).events.map(({ type }) => type);
    expect(types).toEqual(["monsterAlerted", "doorOpened", "monsterAttacked", "playerDamaged", "noiseEmitted"]);
  });

  it("does not keep a monster from a player beside it on another side", () => {
    expect(victims(lit("@#./#a@"), 1)).toEqual(["player-2"]);
    expect(victims(lit(".../.@#/.#a/..@"), 1)).toEqual(["player-2"]);
  });

  it("does not keep a monster from walking to a player farther off", () => {
    expect(victims(lit("@#../#a.@", wolf), 2)).toEqual(["player-2"]);
  });

  it("is not made by one corner", () => {
    expect(victims(lit("@#/.a"), 1)).toEqual(["player-1"]);
    expect(eventsOf(play(lit("@./#a"), strike), "monsterDamaged")).toHaveLength(1);
  });

  it.each([0, 1])("is not made by walling in the one at x = %i", (x) => {
    const state = after(lit("@a"), { type: "setTile", position: at(x, 0), terrain: "wall" });
    expect(victims(after(state, strike), 1)).toEqual(["player-1"]);
  });
});
