import { describe, expect, it } from "vitest";
import { createGame, parseMap, parsePlayerAction, soundsFor } from "../../src/index.js";
import { dungeon, MONSTER_TURN, teleport, torch } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { haunting, moveGhost, START_HUNT, wait } from "../support/haunting.js";
import { after, at, eventsOf, gameOn, openFloor, play } from "../support/scene.js";

const [EAST, WEST, NORTH, SOUTH, HERE] = [at(1, 0), at(-1, 0), at(0, -1), at(0, 1), at(0, 0)];
const SOUTH_EAST = at(Math.SQRT1_2, Math.SQRT1_2);

const heard = (state, ...actions) => soundsFor(state, play(state, ...actions), "player-1");
const kinds = (state, ...actions) => heard(state, ...actions).map(({ kind }) => kind);
const ways = (state, ...actions) => heard(state, ...actions).map(({ direction }) => direction);
const noise = (position, volume = 9) => ({ type: "emitNoise", position, volume });
const walk = (to, playerId = "player-1") => ({ type: "movePlayer", playerId, to });
const sneak = (playerId) => ({ type: "updatePlayer", playerId, sneaking: true });
const stepTo = (to, fields) => ({ type: "moveMonster", monsterId: "a", to, ...fields });
const VANISH = { type: "updateEntity", entityId: "ghost", visible: false };

describe("a sound", () => {
  it("has a kind, a time, a loudness and a direction, and no more", () => {
    expect(heard(gameOn("@...."), wait(250), noise(at(3, 0), 3))).toStrictEqual([
      { kind: "noise", atMs: 250, loudness: 0.25, direction: EAST },
    ]);
  });

  it("fades evenly, and ends at its volume", () => {
    const noises = [0, 1, 2, 3, 4].map((x) => noise(at(x, 0), 3));
    expect(heard(gameOn("@...."), ...noises).map(({ loudness }) => loudness)).toEqual([1, 0.75, 0.5, 0.25]);
    expect(heard(gameOn("@"), noise(at(0, 0), 0))).toEqual([]);
  });

  it("is stopped by a wall, and muffled by a door or a window", () => {
    const loudnessThrough = (symbol) => heard(gameOn(`@${symbol}.`), noise(at(2, 0), 3))[0]?.loudness;
    expect([..."'+*=#"].map(loudnessThrough)).toEqual([0.5, 0.25, 0.25, 0.25, undefined]);
  });

  it("comes straight across open ground, from the nearest of eight directions", () => {
    const state = gameOn(openFloor(11, 11), { players: [{ position: at(5, 5) }] });
    const places = [at(10, 6), at(10, 9), at(4, 10), at(0, 5), at(6, 0), at(5, 5)];
    expect(ways(state, ...places.map((place) => noise(place)))).toEqual([EAST, SOUTH_EAST, SOUTH, WEST, NORTH, HERE]);
  });

  it("comes from the doorway, and not through the wall", () => {
    expect(ways(gameOn("@....\n####+\n....."), noise(at(0, 2), 20))).toEqual([EAST]);
  });

  it("leaves a wall that it starts in", () => {
    expect(ways(gameOn("@.#"), noise(at(2, 0)))).toEqual([EAST]);
  });

  it("goes straight without a map, where height counts", () => {
    const sounds = heard(
      createGame({ seed: 1, players: [{}] }),
      noise(at(-2.5, 0), 3),
      noise(at(0, 0, 2), 3),
      noise(at(3, 0, 1), 3),
    );
    expect(sounds).toMatchObject([
      { loudness: 0.25, direction: WEST },
      { loudness: 0.5, direction: HERE },
    ]);
  });
});

describe("steps", () => {
  it("of a player sound once for each tile, however small the moves", () => {
    const frames = Array.from({ length: 30 }, (_, frame) => walk(at(4 - (frame + 1) / 10, 0), "player-2"));
    expect(kinds(gameOn("@...@"), ...frames)).toEqual(["step", "step", "step"]);
  });

  it("of a client who walks at 20 Hz sound once for each tile, unless they sneak, and not only at its edges", () => {
    const send = (action) => parsePlayerAction(action, "player-2");
    const stepsOf = (sneaksAt) => {
      const frames = Array.from({ length: 60 }, (_, frame) => [
        send({ type: "updatePlayer", sneaking: sneaksAt(frame % 20) }),
        send({ type: "walkPlayer", by: at(-0.05, 0) }),
        wait(50),
      ]);
      return kinds(gameOn("@...@"), ...frames.flat());
    };
    expect(stepsOf(() => false)).toEqual(["step", "step", "step"]);
    expect(stepsOf(() => true)).toEqual([]);
    expect(stepsOf((frame) => frame >= 8 && frame <= 12)).toEqual(["step", "step", "step"]);
  });

  it("of the listener come from their own place", () => {
    expect(heard(gameOn("@.."), walk(at(1.2, 0)))).toEqual([{ kind: "step", atMs: 0, loudness: 1, direction: HERE }]);
  });

  it("are not made by one who sneaks, though their door and a creaking board are heard", () => {
    const state = after(gameOn("@.+..@"), sneak("player-2"));
    const actions = [walk(at(4, 0), "player-2"), noise(at(4, 0), 7), walk(at(1, 0), "player-2")];
    expect(kinds(state, ...actions)).toEqual(["noise", "door"]);
  });

  it("of a monster are heard in the dark", () => {
    const state = after(dungeon("@...a"), { type: "updateMonster", monsterId: "a", goal: at(2, 0) });
    expect(heard(state, MONSTER_TURN)).toMatchObject([{ kind: "step", loudness: 0.5, direction: EAST }]);
  });

  it("of an entity sound once for each tile, and not at all while it is invisible", () => {
    const state = haunting({ drawing: "@...G" });
    const frames = Array.from({ length: 20 }, (_, frame) => moveGhost(at(4 - (frame + 1) / 10, 0)));
    expect(kinds(state, ...frames)).toEqual(["step", "step"]);
    expect(kinds(after(state, VANISH), ...frames)).toEqual([]);
    expect(kinds(state, VANISH, ...frames)).toEqual([]);
  });

  it("of an entity that covers several tiles in a tick are heard", () => {
    const state = haunting({ drawing: "@....G", config: { world: { tickMs: 2000 } } });
    expect(kinds(state, moveGhost(at(2, 0)))).toEqual(["step"]);
  });

  it("are not made by a teleport", () => {
    expect(heard(gameOn("@...@"), teleport(at(3, 0), "player-2"))).toEqual([]);
    expect(heard(dungeon("@...a"), stepTo(at(1, 0), { teleport: true }))).toEqual([]);
    expect(heard(haunting({ drawing: "@...G" }), moveGhost(at(1, 0), { teleport: true }))).toEqual([]);
  });
});

describe("a door", () => {
  it("is heard as it opens and as it shuts", () => {
    const close = { type: "closeDoor", playerId: "player-2", position: at(2, 0) };
    const door = { kind: "door", atMs: 0, loudness: 1 - 2 / 6, direction: EAST };
    expect(heard(gameOn("@.+@"), walk(at(2, 0), "player-2"), close)).toEqual([door, door]);
  });

  it("that an invisible entity opens is silent, in long steps and in short ones", () => {
    const detect = { type: "updateEntity", entityId: "ghost", detects: ["player-1"] };
    const hunt = after(haunting({ drawing: "@..+.G", control: "auto" }), detect, ...START_HUNT);
    const doorsHeard = (start, frameMs) => {
      const tally = { opened: 0, heard: 0 };
      for (let state = start, ms = 0; ms < 3000; ms += frameMs) {
        const step = play(state, wait(frameMs));
        tally.opened += eventsOf(step, "doorOpened").length;
        tally.heard += soundsFor(state, step).filter(({ kind }) => kind === "door").length;
        state = step.state;
      }
      return tally;
    };
    for (const frameMs of [50, 3000]) {
      expect(doorsHeard(hunt, frameMs)).toEqual({ opened: 1, heard: 1 });
      expect(doorsHeard(after(hunt, VANISH), frameMs)).toEqual({ opened: 1, heard: 0 });
    }
  });

  it("that a player opens beside an invisible entity is heard, so that silence does not betray it", () => {
    const state = after(haunting({ drawing: "@+G." }), VANISH);
    expect(kinds(state, walk(at(1, 0)), wait(100), moveGhost(at(3, 0)))).toEqual(["door"]);
  });
});

describe("fights and torches", () => {
  it("a blow is heard once, where it lands, so a shot does not place the slinger", () => {
    const state = dungeon("@a", { depth: 1 });
    expect(heard(state, { type: "attackMonster", monsterId: "a" })).toMatchObject([{ kind: "fight", direction: EAST }]);
    expect(heard(state, { type: "attackPlayer", monsterId: "a" })).toMatchObject([{ kind: "fight", direction: HERE }]);
  });

  it("a torch is heard once as it is lit, by a monster or by a player", () => {
    const config = { monsters: { goblin: { torch: { lightChance: 1 } } } };
    const state = dungeon("@...a", { config, monsters: { a: { alerted: true, pocketConsumable: torch() } } });
    expect(heard(state, MONSTER_TURN)).toMatchObject([{ kind: "torch", direction: EAST }]);
    const holding = gameOn("@", { players: [{ inventory: [torch()] }] });
    expect(kinds(holding, { type: "lightTorch" }, { type: "douseTorch" })).toEqual(["torch"]);
  });

  it("a noise of the host's that follows a step or a blow is a noise", () => {
    const actions = [walk(at(1, 0)), noise(at(1, 0), 5), { type: "attackMonster", monsterId: "a" }, noise(at(2, 0), 4)];
    expect(kinds(dungeon("@.a"), ...actions)).toEqual(["step", "noise", "fight", "noise"]);
  });
});

describe("within one step", () => {
  it("a player hears from where they stand at each moment", () => {
    expect(ways(gameOn("@...."), noise(at(2, 0)), teleport(at(4, 0)), noise(at(2, 0)))).toEqual([EAST, WEST]);
  });

  it("a sound meets the terrain of its moment", () => {
    const set = (terrain) => ({ type: "setTile", position: at(1, 0), terrain });
    const ring = noise(at(2, 0), 3);
    const sounds = heard(gameOn("@.."), ring, set("wall"), ring, set("closedDoor"), ring, set("wall"));
    expect(sounds.map(({ loudness }) => loudness)).toEqual([0.5, 0.25]);
  });

  it("only the last floor is heard", () => {
    const descend = { type: "enterFloor", map: parseMap("..@") };
    const wall = { type: "setTile", position: at(1, 0), terrain: "wall" };
    expect(ways(gameOn("@.."), noise(at(2, 0)), wall, descend, noise(at(0, 0)))).toEqual([WEST]);
  });

  it("one who joins hears what follows, one who leaves nothing, and the dead hear on", () => {
    const state = gameOn("@@.");
    const join = { type: "addPlayer", player: { id: "new", position: at(2, 0) } };
    const [leave, die] = [
      { type: "removePlayer", playerId: "player-2" },
      { type: "damagePlayer", playerId: "player-1", amount: 99 },
    ];
    const step = play(state, noise(at(1, 0)), join, leave, die, noise(at(1, 0)));
    expect(["new", "player-2", "player-1"].map((id) => soundsFor(state, step, id).length)).toEqual([1, 0, 2]);
  });
});

it("soundsFor names a wrong argument", () => {
  const state = gameOn("@");
  expectError(() => soundsFor(state, state), "invalidInput", "soundsFor: step");
  expectError(() => soundsFor(state, play(state), "nobody"), "unknownId", "nobody");
});
