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
} from "wardlight";
import { cave, dungeon, type Floor, sample } from "./floors.js";
import { blankPicture, clearPicture, lightingPainter, type Painter, shadowcastingPainter } from "./light-peers.js";
import { type Contender, type Row, race, speedRow } from "./measure.js";

const SHADOWCASTING = "rot.js `RecursiveShadowcasting` into typed arrays";

export function* lightRows(): Generator<Row> {
  for (const [floor, torches, frameCount] of [
    [dungeon(80, 50), 25, 400],
    [cave(256, 256), 1000, 12],
  ] as const) {
    const frames = Array.from({ length: frameCount }, () => sample(floor.openTiles, torches));
    const work = `\`computeLightMap\`: ${floor.name}, ${torches.toLocaleString("en")} torches`;
    checkSameJob(floor, frames[0]);
    const against = (painter: Painter, some: readonly Position[][]): ReturnType<typeof race> =>
      race(wholeMaps(floor, some), () => () => {
        for (const frame of some) painter(frame, blankPicture(floor));
      });
    yield speedRow(work, SHADOWCASTING, against(shadowcastingPainter(floor), frames), frames.length, 2.5);
    const fewer = frames.slice(0, frameCount / 4);
    yield speedRow(work, "`ROT.Lighting`", against(lightingPainter(floor), fewer), fewer.length, 50);
  }
  yield repaintRow();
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

function wholeMaps(floor: Floor, frames: readonly Position[][]): Contender {
  const games = frames.map((frame) => litGame(floor, frame));
  return () => {
    // A copy has a new identity, so nothing that the library remembers about a state carries over from the last round.
    const states = games.map((game) => ({ ...game }));
    return () => {
      for (const state of states) computeLightMap(state);
    };
  };
}

/** The two kinds of shadowcasting differ at the edges of shadows, and in nothing else. */
function checkSameJob(floor: Floor, torches: readonly Position[]): void {
  const theirs = blankPicture(floor);
  shadowcastingPainter(floor)(torches, theirs);
  const ours = computeLightMap(litGame(floor, torches));
  const total = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => sum + byte, 0);
  assert.ok(Math.abs(total(theirs.brightness) / total(ours.brightness) - 1) < 0.1, "the peer paints another picture");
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
  const painter = shadowcastingPainter(floor);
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
