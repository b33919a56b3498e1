import { computeLightMap, type Position, type Region, type Terrain, terrainAt } from "../../../index.js";
import type { Context2D } from "../../pages/dom.js";
import type { Camera } from "./camera.js";
import * as icons from "./icons.js";
import { type Badge, type Badges, monsterLabel } from "./playback.js";
import type { Scene } from "./scene.js";

// Paints a scene. The context is scaled so that a tile is one unit wide, with its centre on whole numbers.

/** On a large map, icons are drawn larger than a tile, so that they can still be seen. */
const SMALLEST_ICON_PIXELS = 15;

export function paintScene(
  canvas: HTMLCanvasElement,
  scene: Scene,
  camera: Camera,
  marked: Position | undefined,
): void {
  const { width, height, tile, left, top, region } = camera;
  const scale = tile * devicePixelRatio;
  // Setting a canvas's size also clears it.
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  const ctx = canvas.getContext("2d") as Context2D;
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  paintGround(ctx, scene, region);

  const size = Math.max(1, SMALLEST_ICON_PIXELS / tile);
  const put = ({ x, y }: Position, paint: () => void): void => {
    if (x < region.x - 1 || y < region.y - 1 || x > region.x + region.width || y > region.y + region.height) return;
    ctx.save();
    ctx.translate(x, y);
    ctx.scale(size, size);
    paint();
    ctx.restore();
  };
  paintLines(ctx, scene);
  paintThings(ctx, scene, put);
  if (marked) put(marked, () => icons.ring(ctx));
  paintActors(ctx, scene, putApart(ctx, put, [...scene.players, ...scene.monsters, ...scene.entities]));
}

type Put = (position: Position, paint: () => void) => void;

/** Paints trails, lines of salt, and each crucifix's base radius, which an entity's kind may scale. */
function paintLines(ctx: Context2D, { trails, placedItems, state: { config } }: Scene): void {
  const stroke = (color: string, lineWidth: number, trace: () => void): void => {
    ctx.beginPath();
    trace();
    Object.assign(ctx, { strokeStyle: color, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
  };
  const through = (points: readonly Position[]) => (): void => {
    for (const { x, y } of points) ctx.lineTo(x, y);
  };
  for (const trail of trails) stroke("#ffffff40", 0.1, through(trail));
  for (const { type, position, lineEnd } of placedItems) {
    const radius = config.protection.crucifix.radiusMeters / config.world.metersPerTile;
    if (type === "crucifix") stroke("#ffe08a66", 0.05, () => ctx.arc(position.x, position.y, radius, 0, 2 * Math.PI));
    if (lineEnd) stroke("#f4f8ff", 0.16, through([position, lineEnd]));
  }
}

export function paintMarker(ctx: Context2D, { markers }: Badges, name: string): void {
  if (name === "exit") icons.exit(ctx);
  else if (name === "stairs") icons.stairs(ctx);
  else icons.marker(ctx, markers.get(name) as Badge);
}

function paintThings(ctx: Context2D, scene: Scene, put: Put): void {
  const { state, badges, sight, groundItems, placedItems, footprints, smoke } = scene;
  for (const { name, position } of state.map?.markers ?? []) {
    if (sight?.hasSeen(Math.round(position.x), Math.round(position.y)) ?? true)
      put(position, () => paintMarker(ctx, badges, name));
  }
  for (const { position } of footprints) put(position, () => icons.disc(ctx, 0.12, "#9dffb0", 0.25, 0.25));
  for (const { position, item } of groundItems)
    put(position, () =>
      item.type === "torch" ? icons.torch(ctx, item.lit) : icons.item(ctx, badges.items.get(item.name) as Badge),
    );
  for (const { position, type } of placedItems)
    put(position, () => (type === "salt" ? icons.salt(ctx) : icons.crucifix(ctx)));
  for (const { position } of smoke) put(position, () => icons.glow(ctx, 1.8, "#bfe8d4"));
}

/** Spreads the actors that share a tile in a circle round the first of them, so that none hides another. */
function putApart(ctx: Context2D, put: Put, actors: readonly { readonly position: Position }[]): Put {
  const tileOf = ({ x, y }: Position): string => `${Math.round(x)},${Math.round(y)}`;
  const crowds = new Map<string, Position[]>();
  for (const { position } of actors) crowds.set(tileOf(position), [...(crowds.get(tileOf(position)) ?? []), position]);
  return (position, paint) => {
    const crowd = crowds.get(tileOf(position)) as Position[];
    const angle = Math.PI * (1 + (2 * crowd.indexOf(position)) / crowd.length);
    const radius = crowd.length === 1 ? 0 : Math.min(1, 0.4 / Math.sin(Math.PI / crowd.length));
    put(crowd[0], () => {
      ctx.translate(radius * Math.cos(angle), radius * Math.sin(angle));
      paint();
    });
  };
}

function paintActors(ctx: Context2D, { players, monsters, entities, sight, badges }: Scene, put: Put): void {
  for (const monster of monsters) {
    const { position, alerted, facing } = monster;
    put(position, () => {
      const length = facing ? Math.hypot(facing.x, facing.y) : 0;
      if (facing) icons.disc(ctx, 0.09, "#ffffff", (0.66 * facing.x) / length, (0.66 * facing.y) / length);
      icons.monster(ctx, monsterLabel(badges, monster), alerted);
    });
  }
  for (const { position, id, alive } of players)
    put(position, () => icons.player(ctx, badges.players.get(id) as Badge, alive));
  for (const { position, huntPhase, blindUntilMs, visible } of entities) {
    put(position, () => {
      ctx.globalAlpha = visible === false ? 0.45 : 0.95;
      // A player cannot tell an entity that rests from one that is ready.
      icons.entity(ctx, sight && huntPhase === "cooldown" ? "idle" : huntPhase, blindUntilMs !== null);
    });
  }
}

type Rgb = readonly [number, number, number];

const FLOOR = "#d9cdb8";
const SEAM = "#bdb19d";
const WALL = "#3f3a4a";
const WALL_FACE = "#8a8196";
/** The least light that the ground gets, so that the floor can still be made out in the dark. */
const UNLIT: Rgb = [58, 60, 92];
const REMEMBERED: Rgb = [54, 56, 86];
const UNSEEN: Rgb = [0, 0, 0];

const FIXTURE_COLORS: Partial<Record<Terrain, string>> = {
  closedDoor: "#c47a2c",
  openDoor: "#c47a2c",
  lockedDoor: "#b76fe0",
  window: "#6cc3f5",
  hidingSpot: "#3fbf94",
};

function paintGround(ctx: Context2D, scene: Scene, region: Region): void {
  const { state, sight } = scene;
  const isKnown = (x: number, y: number): boolean => state.map === null || (sight?.hasSeen(x, y) ?? true);
  const fixtures: [Terrain, number, number][] = [];
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let x = region.x; x < region.x + region.width; x++) {
      if (!isKnown(x, y)) continue;
      const terrain = terrainAt(state, { x, y });
      paintTile(ctx, terrain, x, y, terrainAt(state, { x, y: y + 1 }) !== "wall");
      if (terrain in FIXTURE_COLORS) fixtures.push([terrain, x, y]);
    }
  }
  paintLight(ctx, scene, region);
  // Fixtures are painted again over the darkness, in which a locked door would look like a wall.
  ctx.globalAlpha = 0.55;
  for (const fixture of fixtures) paintFixture(ctx, ...fixture);
  ctx.globalAlpha = 1;
}

export function paintTile(ctx: Context2D, terrain: Terrain, x: number, y: number, facesGround = false): void {
  const box = (color: string, left: number, top: number, width: number, height: number): void => {
    ctx.fillStyle = color;
    ctx.fillRect(x - 0.5 + left, y - 0.5 + top, width, height);
  };
  // Slightly larger than a tile, so that no gap shows where two tiles meet between pixels.
  box(terrain === "wall" ? WALL : SEAM, 0, 0, 1.04, 1.04);
  if (terrain === "wall") {
    if (facesGround) box(WALL_FACE, 0, 0.72, 1.04, 0.3);
    return;
  }
  box(FLOOR, 0.04, 0.04, 0.96, 0.96);
  if (terrain in FIXTURE_COLORS) paintFixture(ctx, terrain, x, y);
}

function paintFixture(ctx: Context2D, terrain: Terrain, x: number, y: number): void {
  const color = FIXTURE_COLORS[terrain];
  Object.assign(ctx, { fillStyle: color, strokeStyle: color, lineWidth: 0.12 });
  if (terrain === "openDoor" || terrain === "hidingSpot") ctx.strokeRect(x - 0.36, y - 0.36, 0.72, 0.72);
  else ctx.fillRect(x - 0.42, y - 0.42, 0.84, 0.84);
}

const lightCanvas = document.createElement("canvas");

/** Paints the light as an image with one pixel for each tile, stretched smoothly and multiplied into the ground. */
function paintLight(ctx: Context2D, scene: Scene, region: Region): void {
  const { x, y, width, height } = region;
  const image = new ImageData(width, height);
  const colorAt = lightOf(scene, region);
  for (let index = 0; index < width * height; index++) image.data.set([...colorAt(index), 255], 4 * index);
  Object.assign(lightCanvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  ctx.save();
  ctx.globalCompositeOperation = "multiply";
  ctx.drawImage(lightCanvas, x - 0.5, y - 0.5, width, height);
  ctx.restore();
}

function lightOf({ state, sight }: Scene, region: Region): (index: number) => readonly number[] {
  const lit = (color: ArrayLike<number>, start = 0): number[] =>
    UNLIT.map((least, channel) => least + (1 - least / 255) * color[start + channel]);
  if (state.map === null) return () => lit([90, 85, 75]);
  if (sight === undefined) {
    const { rgba } = computeLightMap(state, { region });
    return (index) => lit(rgba, 4 * index);
  }
  const colors = new Map(sight.view?.tiles.map(({ position, color }) => [`${position.x},${position.y}`, color]));
  return (index) => {
    const [x, y] = [region.x + (index % region.width), region.y + Math.floor(index / region.width)];
    const color = colors.get(`${x},${y}`);
    return color ? lit(color.map((channel) => Math.max(45, channel))) : sight.hasSeen(x, y) ? REMEMBERED : UNSEEN;
  };
}
