import { darknessActive, lightSources } from "../../src/index.js";

// The rules written as directly as they can be, with no table, cache or shortcut. The fast paths must equal these.

export const keyOf = ({ x, y }) => `${x},${y}`;
const tileOf = ({ x, y }) => ({ x: Math.floor(x + 0.5), y: Math.floor(y + 0.5) });
const isInside = ({ map }, { x, y }) => x >= 0 && y >= 0 && x < map.width && y < map.height;
const SYMBOLS = {
  "#": "wall",
  ".": "floor",
  ",": "litFloor",
  "+": "closedDoor",
  "'": "openDoor",
  "=": "window",
  _: "hidingSpot",
  "*": "lockedDoor",
};

export function plainTerrain(state, { x, y }) {
  if (!isInside(state, { x, y })) return "wall";
  return (
    state.terrainChanges.find((change) => change.x === x && change.y === y)?.terrain ?? SYMBOLS[state.map.rows[y][x]]
  );
}

export function allTiles({ x = 0, y = 0, width, height }) {
  return Array.from({ length: width * height }, (_, index) => ({
    x: x + (index % width),
    y: y + Math.floor(index / width),
  }));
}

/** Symmetric shadowcasting by recursion over whole quadrants. A slope is a [rise, run] fraction. */
export function plainSight(state, eye) {
  const seen = new Set([keyOf(eye)]);
  const quadrants = [
    (depth, column) => ({ x: eye.x + column, y: eye.y - depth }),
    (depth, column) => ({ x: eye.x + column, y: eye.y + depth }),
    (depth, column) => ({ x: eye.x + depth, y: eye.y + column }),
    (depth, column) => ({ x: eye.x - depth, y: eye.y + column }),
  ];
  const below = (a, b) => a[0] * b[1] < b[0] * a[1];
  function scan(place, depth, start, end) {
    let runStart = null;
    for (let column = -depth; column <= depth; column++) {
      const [near, centre, far] = [
        [2 * column - 1, 2 * depth],
        [column, depth],
        [2 * column + 1, 2 * depth],
      ];
      if (!below(start, far) || !below(near, end)) continue;
      const tile = place(depth, column);
      const opaque = ["wall", "closedDoor", "lockedDoor"].includes(plainTerrain(state, tile));
      if (isInside(state, tile) && (opaque || !(below(centre, start) || below(end, centre)))) seen.add(keyOf(tile));
      if (!opaque) runStart ??= below(near, start) ? start : near;
      else if (runStart !== null) scan(place, depth + 1, runStart, near);
      if (opaque) runStart = null;
    }
    if (runStart !== null) scan(place, depth + 1, runStart, end);
  }
  for (const place of quadrants) scan(place, 1, [-1, 1], [1, 1]);
  return seen;
}

function plainAmbient(state, tile) {
  const { litFloorBrightness, roomBrightness } = state.config.lighting;
  const ofFloor = ({ x, y }) => {
    const terrain = plainTerrain(state, { x, y });
    if (terrain !== "floor" && terrain !== "litFloor") return 0;
    const rooms = state.map.rooms
      .filter((room) => x >= room.x && y >= room.y && x < room.x + room.width && y < room.y + room.height)
      .filter((room) => !state.switchedOffRoomIds.includes(room.id));
    return Math.max(
      terrain === "litFloor" ? litFloorBrightness : 0,
      ...rooms.map((room) => room.ambient ?? roomBrightness),
    );
  };
  if (["floor", "litFloor", "wall"].includes(plainTerrain(state, tile))) return ofFloor(tile);
  return Math.max(...STEPS.slice(0, 4).map(([dx, dy]) => ofFloor({ x: tile.x + dx, y: tile.y + dy })));
}

export function plainInCone({ coneDegrees = 360, facing = { x: 1, y: 0 } }, dx, dy) {
  const radians = Math.atan2(Math.abs(facing.x * dy - facing.y * dx), facing.x * dx + facing.y * dy);
  return (dx === 0 && dy === 0) || (radians * 180) / Math.PI <= coneDegrees / 2 + 1e-9;
}

export function plainLightMap(state, region = state.map) {
  const lights = lightSources(state).map((light) => ({
    ...light,
    tile: tileOf(light.position),
    seen: plainSight(state, tileOf(light.position)),
  }));
  const brightness = [];
  const rgba = [];
  for (const tile of allTiles(region)) {
    const parts = [{ level: darknessActive(state) ? plainAmbient(state, tile) : 255, color: [255, 255, 255] }];
    for (const { tile: origin, seen, radius, intensity, color, ...cone } of lights) {
      const left = BigInt(radius ** 2 - (tile.x - origin.x) ** 2 - (tile.y - origin.y) ** 2);
      const scale = BigInt(radius) ** 4n;
      if (left > 0n && seen.has(keyOf(tile)) && plainInCone(cone, tile.x - origin.x, tile.y - origin.y))
        parts.push({ level: Number((2n * BigInt(intensity) * left * left + scale) / (2n * scale)), color });
    }
    const channel = (index) =>
      Math.min(
        255,
        parts.reduce((sum, { level, color }) => sum + Math.floor((level * color[index]) / 255), 0),
      );
    brightness.push(Math.max(...parts.map(({ level }) => level)));
    rgba.push(channel(0), channel(1), channel(2), 255);
  }
  return { brightness, rgba };
}

export function plainSeenTiles(state, eye) {
  const { sightTiles, minVisibleBrightness } = state.config.players;
  const { brightness, rgba } = plainLightMap(state);
  const inSight = plainSight(state, eye);
  const squaredDistance = ({ x, y }) => (x - eye.x) ** 2 + (y - eye.y) ** 2;
  const isInField = (tile) => inSight.has(keyOf(tile)) && squaredDistance(tile) <= Math.max(2, sightTiles ** 2);
  const isClear = (tile) => !["wall", "closedDoor", "lockedDoor"].includes(plainTerrain(state, tile));
  const lightOn = ({ x, y }) => {
    const index = y * state.map.width + x;
    return { brightness: brightness[index], color: rgba.slice(4 * index, 4 * index + 3) };
  };
  const lightInFront = ({ x, y }) => {
    const front = { x: x + Math.sign(eye.x - x), y: y + Math.sign(eye.y - y) };
    const lights = [{ x: front.x, y }, { x, y: front.y }, front].filter(isInField).filter(isClear).map(lightOn);
    return lights.sort((a, b) => b.brightness - a.brightness)[0] ?? { brightness: 0, color: [0, 0, 0] };
  };
  return allTiles(state.map)
    .filter(isInField)
    .map((position) => ({
      position,
      terrain: plainTerrain(state, position),
      ...(isClear(position) || !darknessActive(state) ? lightOn(position) : lightInFront(position)),
    }))
    .filter((tile) => tile.brightness >= minVisibleBrightness || squaredDistance(tile.position) <= 2);
}

const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

function stepsFrom({ x, y }, isOpen) {
  return STEPS.filter(
    ([dx, dy]) =>
      isOpen({ x: x + dx, y: y + dy }) && (dx * dy === 0 || (isOpen({ x: x + dx, y }) && isOpen({ x, y: y + dy }))),
  ).map(([dx, dy]) => ({ tile: { x: x + dx, y: y + dy }, length: Math.hypot(dx, dy) }));
}

/** The least cost from `origin` to each tile, by relaxing until nothing improves. */
export function costsFrom(origin, isOpen, costOf) {
  const costs = new Map([[keyOf(origin), 0]]);
  const queue = [origin];
  for (const here of queue) {
    for (const step of stepsFrom(here, isOpen)) {
      const cost = costs.get(keyOf(here)) + costOf(step);
      if (cost >= (costs.get(keyOf(step.tile)) ?? Number.POSITIVE_INFINITY) - 1e-9) continue;
      costs.set(keyOf(step.tile), cost);
      queue.push(step.tile);
    }
  }
  return costs;
}

/** The shortest path that at each tile takes the first of the steps that stay on a shortest path. */
export function plainPath(state, from, to) {
  const isOpen = (tile) => !["wall", "window", "lockedDoor"].includes(plainTerrain(state, tile));
  const costs = costsFrom(to, isOpen, (step) => step.length);
  if (!isOpen(from) || !isOpen(to) || !costs.has(keyOf(from))) return null;
  const tiles = [from];
  for (let here = from; keyOf(here) !== keyOf(to); tiles.push(here)) {
    const left = costs.get(keyOf(here));
    here = stepsFrom(here, isOpen).find(
      ({ tile, length }) => Math.abs(costs.get(keyOf(tile)) + length - left) < 1e-9,
    ).tile;
  }
  return { tiles, cost: costs.get(keyOf(from)) };
}

export function plainNoiseSteps(state, origin) {
  const isOpen = (tile) => plainTerrain(state, tile) !== "wall";
  return costsFrom(origin, isOpen, ({ tile }) =>
    ["closedDoor", "lockedDoor", "window"].includes(plainTerrain(state, tile)) ? 2 : 1,
  );
}
