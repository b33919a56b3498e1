import assert from "node:assert/strict";
import {
  type Action,
  changedLightRegions,
  computeLightMap,
  createGame,
  type GameState,
  moveMonster,
  type Position,
  run,
  type SetLightInput,
} from "wardlight";
import { anyFacing, cave, dungeon, type Floor, sample } from "./floors.js";
import {
  blankPicture,
  clearPicture,
  type LightStyle,
  lightingPainter,
  type Painter,
  type Picture,
  shadowcastingPainter,
  TORCH,
} from "./light-peers.js";
import { type Contender, NO_TARGET, type Race, type Row, race, speedRow } from "./measure.js";

const SHADOWCASTING = "rot.js `RecursiveShadowcasting` into typed arrays";

type Frames = readonly (readonly Position[])[];

export function* lightRows(): Generator<Row> {
  yield* torchRows(dungeon(80, 50), 25, 400);
  yield* torchRows(cave(256, 256), 1000, 12, 3);
  yield* hostLightRows();
  yield repaintRow();
}

function* torchRows(floor: Floor, torches: number, frameCount: number, target?: number): Generator<Row> {
  const frames = Array.from({ length: frameCount }, () => sample(floor.openTiles, torches));
  const games = frames.map((frame) => litGame(floor, frame));
  const work = `\`computeLightMap\`: ${floor.name}, ${torches.toLocaleString("en")} torches`;
  yield speedRow(work, SHADOWCASTING, raceShadowcasting(floor, TORCH, frames, games), frameCount, target);
  const fewer = frameCount / 4;
  const peer = peerMaps(floor, lightingPainter(floor), frames.slice(0, fewer));
  yield speedRow(work, "`ROT.Lighting`", race(wholeMaps(games.slice(0, fewer)), peer), fewer);
}

function* hostLightRows(): Generator<Row> {
  const floor = cave(128, 128);
  const frames = Array.from({ length: 200 }, () => sample(floor.openTiles, 25));
  for (const radius of [6, 10, 16, 32]) {
    const style = { ...TORCH, radius };
    const round = movedLights(floor, frames, () => style);
    const work = `\`computeLightMap\`: ${floor.name}, 25 moving lights of radius ${radius}`;
    yield speedRow(work, SHADOWCASTING, raceShadowcasting(floor, style, frames, round), frames.length, 3);

    const cones = movedLights(floor, frames, () => ({ ...style, coneDegrees: 90, facing: anyFacing() }));
    const { ratio } = race(wholeMaps(round), wholeMaps(cones));
    yield {
      work: `${work}, as 90° cones that turn`,
      against: "the round lights",
      figure: `${ratio.toFixed(2)}× the time`,
      ...NO_TARGET,
    };
  }
}

function litGame({ map }: Floor, torches: readonly Position[]): GameState {
  const spawns = torches.map(
    (position): Action => ({
      type: "spawnMonster",
      kind: "goblin",
      position,
      pocketConsumable: { type: "torch", lit: true, fuel: 100 },
    }),
  );
  return run(createGame({ seed: 1, map, config: { lighting: { maxCarriedLights: null } } }), spawns).state;
}

/** The states of one game, in which `setLight` puts every light somewhere else for each frame. */
function movedLights({ map }: Floor, frames: Frames, shape: () => Omit<SetLightInput, "id" | "position">): GameState[] {
  let state = createGame({ seed: 1, map });
  return frames.map((frame) => {
    const moves = frame.map((position, index): Action => ({ type: "setLight", id: `${index}`, position, ...shape() }));
    state = run(state, moves).state;
    return state;
  });
}

function raceShadowcasting(floor: Floor, style: LightStyle, frames: Frames, games: readonly GameState[]): Race {
  const painter = shadowcastingPainter(floor, style);
  const theirs = blankPicture(floor);
  painter(frames[0], theirs);
  checkSameJob(theirs, computeLightMap(games[0]));
  return race(wholeMaps(games), peerMaps(floor, painter, frames));
}

function wholeMaps(games: readonly GameState[]): Contender {
  return () => {
    // A copy has a new identity, so nothing that the library remembers about a state or a light carries over from the
    // last round.
    const states = games.map((game) => ({ ...game, lights: game.lights.map((light) => ({ ...light })) }));
    return () => {
      for (const state of states) computeLightMap(state);
    };
  };
}

function peerMaps(floor: Floor, painter: Painter, frames: Frames): Contender {
  return () => () => {
    for (const frame of frames) painter(frame, blankPicture(floor));
  };
}

/** The two kinds of shadowcasting differ at the edges of shadows, and in nothing else. */
function checkSameJob(theirs: Picture, ours: Picture): void {
  const total = ({ brightness }: Picture): number => brightness.reduce((sum, byte) => sum + byte, 0);
  assert.ok(Math.abs(total(theirs) / total(ours) - 1) < 0.1, "the peer paints another picture");
}

function repaintRow(): Row {
  const frameCount = 100;
  const floor = cave(1024, 1024);
  const first = litGame(floor, sample(floor.openTiles, 200));
  const states = [first];
  for (const { id: monsterId, position } of sample(first.monsters, frameCount)) {
    const to = { x: position.x + (position.x > 0 ? -1 : 1), y: position.y };
    states.push(moveMonster(states[states.length - 1], { monsterId, to, teleport: true }).state);
  }
  const frames = states.slice(1).map((state) => state.monsters.map((monster) => monster.position));
  const painter = shadowcastingPainter(floor, TORCH);
  const picture = blankPicture(floor);
  const result = race(
    () => {
      const copies = states.map((state) => ({ ...state }));
      return () => {
        for (let frame = 1; frame < copies.length; frame++) {
          for (const region of changedLightRegions(copies[frame - 1], copies[frame]))
            computeLightMap(copies[frame], { region });
        }
      };
    },
    () => () => {
      for (const frame of frames) {
        clearPicture(picture);
        painter(frame, picture);
      }
    },
  );
  const work = `\`changedLightRegions\` and their light maps: ${floor.name}, 200 torches, one moves`;
  return speedRow(work, `a full repaint by ${SHADOWCASTING}`, result, frameCount, 20);
}
