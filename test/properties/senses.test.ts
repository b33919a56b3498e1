import { describe, expect, it } from "vitest";
import { computeLightMap, hashState, lightSources, run, soundsFor, step, terrainAt, viewFor } from "../../src/index.js";
import { anyActions, anyGame, anyPlay, arbitraryGame, checkRule, forAll, freeze, throughJson } from "./games.js";

const ME = "player-1";
const tileOf = ({ x, y }) => ({ x: Math.floor(x + 0.5), y: Math.floor(y + 0.5) });
const keyOf = (position) => JSON.stringify(tileOf(position));
const isIn = (state) => state.players.some(({ id }) => id === ME);

/** The steps that a sound needs to each tile within its volume, by relaxing until nothing changes. */
function plainSpread(state, origin, volume) {
  const isWall = (x, y) => terrainAt(state, { x, y }) === "wall";
  const steps = new Map([[keyOf(origin), 0]]);
  for (const open = [tileOf(origin)]; open.length > 0; ) {
    const from = open.shift();
    for (const x of [from.x - 1, from.x, from.x + 1]) {
      for (const y of [from.y - 1, from.y, from.y + 1]) {
        const cutsCorner = x !== from.x && y !== from.y && (isWall(x, from.y) || isWall(from.x, y));
        if (isWall(x, y) || cutsCorner) continue;
        const isBarrier = ["closedDoor", "lockedDoor", "window"].includes(terrainAt(state, { x, y }));
        const total = steps.get(keyOf(from)) + (isBarrier ? state.config.noise.barrierSteps : 1);
        if (total > volume || total >= steps.get(keyOf({ x, y }))) continue;
        steps.set(keyOf({ x, y }), total);
        open.push({ x, y });
      }
    }
  }
  return steps;
}

describe("sounds", () => {
  it("are as loud as a plain search says, from a direction that is a unit long unless they are on the spot", () => {
    const tally = { heard: 0, unheard: 0 };
    checkRule({
      actions: anyActions({ weights: { emitNoise: 40, setTile: 10 } }),
      runs: 15,
      when: (_before, { type }) => type === "emitNoise",
      holds(before, { position, volume }, result) {
        if (result.refusal || volume === 0) return;
        const spread = plainSpread(before, position, volume);
        for (const player of before.players) {
          const steps = spread.get(keyOf(player.position));
          const sounds = soundsFor(before, result, player.id);
          expect(sounds.map(({ loudness }) => loudness)).toEqual(steps === undefined ? [] : [1 - steps / (volume + 1)]);
          for (const { direction } of sounds)
            expect(Math.hypot(direction.x, direction.y)).toBeCloseTo(steps === 0 ? 0 : 1, 12);
          tally[steps === undefined ? "unheard" : "heard"]++;
        }
      },
    });
    expect(Math.min(tally.heard, tally.unheard)).toBeGreaterThan(20);
  });

  it("are plain JSON of a kind that fits the action, hold no id or place, and change nothing", () => {
    const counts = { step: 0, door: 0, torch: 0, fight: 0, noise: 0 };
    checkRule({
      game: anyGame,
      actions: anyActions({ weights: { lightTorch: 10, closeDoor: 10, emitNoise: 8 } }),
      runs: 40,
      when: isIn,
      holds(before, action, result) {
        const sounds = soundsFor(freeze(before), freeze(result), ME);
        expect(throughJson(sounds)).toStrictEqual(sounds);
        for (const { kind, atMs, loudness, direction, ...others } of sounds) {
          expect([others, Object.keys(direction)]).toEqual([{}, ["x", "y"]]);
          expect(loudness > 0 && loudness <= 1 && atMs >= before.timeMs && atMs <= result.state.timeMs).toBe(true);
          expect(kind === "noise").toBe(action.type === "emitNoise");
          counts[kind]++;
        }
      },
    });
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(3);
  });

  it("of a run are those of its steps, one after the other, and asking for them leaves the game as it was", () => {
    // Across these a long step hears less, or cannot know the config or the visibility of each moment.
    const breaks = [
      "enterFloor",
      "addPlayer",
      "removePlayer",
      "setConfig",
      "updateEntity",
      "spawnEntity",
      "removeEntity",
    ];
    let heard = 0;
    forAll(anyPlay, 25, ({ game, actions }) => {
      if (!isIn(game)) return;
      const kept = actions.filter(({ type }) => !breaks.includes(type));
      const whole = run(game, kept, { onRefusal: "skip" });
      let state = game;
      const oneByOne = kept.flatMap((action) => {
        const [before, result] = [state, step(state, action)];
        state = result.state;
        return soundsFor(before, result, ME);
      });
      expect(soundsFor(game, whole, ME)).toEqual(oneByOne);
      expect(hashState(state)).toBe(hashState(whole.state));
      heard += oneByOne.length;
    });
    expect(heard).toBeGreaterThan(200);
  });
});

/** The game in which only those of its present lights shine that pass `shines`. */
function litOnlyBy(state, shines) {
  const ids = new Set(lightSources(state).flatMap((light) => (shines(light) ? light.id : [])));
  const torch = (item) => (item?.lit && !ids.has(`torch:${item.id}`) ? { ...item, lit: false } : item);
  return {
    ...state,
    lights: state.lights.filter(({ id }) => ids.has(`light:${id}`)),
    players: state.players.map((player) => ({ ...player, inventory: player.inventory.map(torch) })),
    monsters: state.monsters.map((monster) => ({ ...monster, pocketConsumable: torch(monster.pocketConsumable) })),
    groundItems: state.groundItems.map((lying) => ({ ...lying, item: torch(lying.item) })),
  };
}

const lookOf = ({ id: _id, holder: _holder, ...look }) => JSON.stringify(look);

describe("a view's lights", () => {
  const actions = anyActions({ weights: { setLight: 15, lightTorch: 10, dropItem: 10, pickUpItem: 10 } });

  it("explain all of its tiles but for an invisible entity's glow, and each that is out of sight changes one", () => {
    const tally = { roundCorner: 0, unlisted: 0 };
    checkRule({
      game: arbitraryGame(),
      actions,
      runs: 12,
      when: isIn,
      holds(state) {
        const { tiles, lights } = viewFor(state, ME);
        const isListed = (light) => lights.some((listed) => lookOf(listed) === lookOf(light));
        const isGhostly = ({ holder }) =>
          state.entities.some(({ id, visible }) => id === holder?.entityId && visible === false);
        const explained = litOnlyBy(state, (light) => isListed(light) || isGhostly(light));
        expect(JSON.stringify(viewFor(explained, ME).tiles)).toBe(JSON.stringify(tiles));
        tally.unlisted += lightSources(state).length - lights.length;

        const seenColors = (game) => {
          const { rgba, brightness, width } = computeLightMap(game);
          return tiles
            .map(({ position: { x, y } }) => y * width + x)
            .map((at) => [brightness[at], ...rgba.slice(4 * at, 4 * at + 3)])
            .join();
        };
        for (const light of lights.filter(
          ({ position }) => !tiles.some((tile) => keyOf(tile.position) === keyOf(position)),
        )) {
          expect(light).not.toHaveProperty("holder");
          const alone = litOnlyBy(state, (each) => lookOf(each) === lookOf(light));
          expect(seenColors(alone)).not.toBe(seenColors(litOnlyBy(state, () => false)));
          tally.roundCorner++;
        }
      },
    });
    expect(Math.min(tally.roundCorner, tally.unlisted)).toBeGreaterThan(50);
  });

  it("each keep one id of their own through a game, for every player, as those of lightSources do", () => {
    let moved = 0;
    forAll(anyPlay, 12, ({ game, actions }) => {
      const known = new Map();
      let state = game;
      for (const action of actions) {
        state = step(state, action).state;
        const sources = lightSources(state);
        expect(new Set(sources.map(({ id }) => id)).size).toBe(sources.length);
        for (const light of state.players.flatMap(({ id }) => viewFor(state, id, { tiles: false }).lights)) {
          const [source, twin] = sources.filter((each) => lookOf(each) === lookOf(light));
          if (twin) continue;
          const earlier = known.get(source.id) ?? light;
          expect(light.id).toBe(earlier.id);
          if (lookOf(earlier) !== lookOf(light)) moved++;
          known.set(source.id, light);
        }
      }
      expect(new Set([...known.values()].map(({ id }) => id)).size).toBe(known.size);
    });
    expect(moved).toBeGreaterThan(30);
  });
});
