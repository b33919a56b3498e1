import * as ROT from "rot-js";
import { createMap, type GameMap, type Position } from "wardlight";

/** One generated map, in Wardlight's form and in the form that suits the peers best. */
export interface Floor {
  readonly name: string;
  readonly map: GameMap;
  readonly isOpen: (x: number, y: number) => boolean;
  readonly openTiles: readonly Position[];
}

export function floorOf(name: string, map: GameMap): Floor {
  const { width, height } = map;
  const open = Uint8Array.from(map.rows.join(""), (symbol) => (symbol === "#" ? 0 : 1));
  const openTiles: Position[] = [];
  open.forEach((isOpen, index) => {
    if (isOpen) openTiles.push({ x: index % width, y: Math.floor(index / width) });
  });
  return {
    name,
    map,
    openTiles,
    isOpen: (x, y) => x >= 0 && y >= 0 && x < width && y < height && open[y * width + x] === 1,
  };
}

export function dungeon(width: number, height: number): Floor {
  return generate("dungeon", width, height, (mark) => {
    new ROT.Map.Digger(width, height, { dugPercentage: 0.35, timeLimit: 60_000 }).create((x, y, wall) =>
      mark(x, y, wall === 0),
    );
  });
}

export function cave(width: number, height: number): Floor {
  return generate("cave", width, height, (mark) => {
    const automaton = new ROT.Map.Cellular(width, height).randomize(0.55);
    for (let generation = 0; generation < 3; generation++) automaton.create();
    automaton.create((x, y, alive) => mark(x, y, alive === 1));
  });
}

export function maze(width: number, height: number): Floor {
  return generate("maze", width, height, (mark) =>
    new ROT.Map.EllerMaze(width, height).create((x, y, wall) => mark(x, y, wall === 0)),
  );
}

/** Open ground with a pillar on one tile in twenty. */
export function field(width: number, height: number): Floor {
  return generate("field", width, height, (mark) => {
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) mark(x, y, ROT.RNG.getUniform() >= 0.05);
  });
}

/** `count` different members, the same ones on every run of the benchmark. */
export function sample<Member>(members: readonly Member[], count: number): Member[] {
  if (members.length < count) throw new Error(`Cannot pick ${count} of ${members.length}.`);
  const picked = new Set<number>();
  while (picked.size < count) picked.add(ROT.RNG.getUniformInt(0, members.length - 1));
  return [...picked].map((index) => members[index]);
}

/** A direction, with the same series of them on every run of the benchmark. */
export function anyFacing(): Position {
  const radians = 2 * Math.PI * ROT.RNG.getUniform();
  return { x: Math.cos(radians), y: Math.sin(radians) };
}

function generate(
  kind: string,
  width: number,
  height: number,
  dig: (mark: (x: number, y: number, open: boolean) => void) => void,
): Floor {
  ROT.RNG.setSeed(1);
  const open = new Uint8Array(width * height);
  dig((x, y, isOpen) => {
    open[y * width + x] = isOpen ? 1 : 0;
  });
  return floorOf(
    `${width}×${height} ${kind}`,
    createMap(width, height, (x, y) => (open[y * width + x] ? "floor" : "wall")),
  );
}
