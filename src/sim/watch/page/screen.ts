import type { Position } from "../../../index.js";
import type { Camera } from "./camera.js";
import { type Badge, type Cast, monsterLabel } from "./cast.js";
import * as figures from "./figures.js";
import { paintGround } from "./ground.js";
import type { Scene } from "./scene.js";

type Pen = CanvasRenderingContext2D;

/** On a large map, figures are drawn larger than a tile, so that they can be found. */
const SMALLEST_FIGURE_PIXELS = 15;

export function paintScene(
  canvas: HTMLCanvasElement,
  scene: Scene,
  camera: Camera,
  marked: Position | undefined,
): void {
  const { width, height, tile, left, top, region } = camera;
  const scale = tile * devicePixelRatio;
  // Setting its size clears it.
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  const pen = canvas.getContext("2d") as Pen;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  paintGround(pen, scene, region);

  const size = Math.max(1, SMALLEST_FIGURE_PIXELS / tile);
  const put = ({ x, y }: Position, paint: () => void): void => {
    if (x < region.x - 1 || y < region.y - 1 || x > region.x + region.width || y > region.y + region.height) return;
    pen.save();
    pen.translate(x, y);
    pen.scale(size, size);
    paint();
    pen.restore();
  };
  paintLines(pen, scene);
  paintThings(pen, scene, put);
  if (marked) put(marked, () => figures.ring(pen));
  paintActors(pen, scene, putApart(pen, put, [...scene.players, ...scene.monsters, ...scene.entities]));
}

type Put = (position: Position, paint: () => void) => void;

/** Trails, lines of salt, and how far each crucifix reaches before any kind's factor. */
function paintLines(pen: Pen, { trails, placedItems, state: { config } }: Scene): void {
  const stroke = (color: string, lineWidth: number, trace: () => void): void => {
    pen.beginPath();
    trace();
    Object.assign(pen, { strokeStyle: color, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
  };
  const through = (points: readonly Position[]) => (): void => {
    for (const { x, y } of points) pen.lineTo(x, y);
  };
  for (const trail of trails) stroke("#ffffff40", 0.1, through(trail));
  for (const { type, position, lineEnd } of placedItems) {
    const radius = config.protection.crucifix.radiusMeters / config.world.metersPerTile;
    if (type === "crucifix") stroke("#ffe08a66", 0.05, () => pen.arc(position.x, position.y, radius, 0, 2 * Math.PI));
    if (lineEnd) stroke("#f4f8ff", 0.16, through([position, lineEnd]));
  }
}

export function paintMarker(pen: Pen, { markers }: Cast, name: string): void {
  if (name === "exit") figures.exit(pen);
  else if (name === "stairs") figures.stairs(pen);
  else figures.marker(pen, markers.get(name) as Badge);
}

function paintThings(pen: Pen, scene: Scene, put: Put): void {
  const { state, cast, sight, groundItems, placedItems, footprints, smoke } = scene;
  for (const { name, position } of state.map?.markers ?? []) {
    if (sight?.hasSeen(Math.round(position.x), Math.round(position.y)) ?? true)
      put(position, () => paintMarker(pen, cast, name));
  }
  for (const { position } of footprints) put(position, () => figures.disc(pen, 0.12, "#9dffb0", 0.25, 0.25));
  for (const { position, item } of groundItems)
    put(position, () =>
      item.type === "torch" ? figures.torch(pen, item.lit) : figures.item(pen, cast.items.get(item.name) as Badge),
    );
  for (const { position, type } of placedItems)
    put(position, () => (type === "salt" ? figures.salt(pen) : figures.crucifix(pen)));
  for (const { position } of smoke) put(position, () => figures.glow(pen, 1.8, "#bfe8d4"));
}

/** Those who share a tile stand in a circle round the first of them, so that none hides another. */
function putApart(pen: Pen, put: Put, actors: readonly { readonly position: Position }[]): Put {
  const tileOf = ({ x, y }: Position): string => `${Math.round(x)},${Math.round(y)}`;
  const crowds = new Map<string, Position[]>();
  for (const { position } of actors) crowds.set(tileOf(position), [...(crowds.get(tileOf(position)) ?? []), position]);
  return (position, paint) => {
    const crowd = crowds.get(tileOf(position)) as Position[];
    const angle = Math.PI * (1 + (2 * crowd.indexOf(position)) / crowd.length);
    const radius = crowd.length === 1 ? 0 : Math.min(1, 0.4 / Math.sin(Math.PI / crowd.length));
    put(crowd[0], () => {
      pen.translate(radius * Math.cos(angle), radius * Math.sin(angle));
      paint();
    });
  };
}

function paintActors(pen: Pen, { players, monsters, entities, sight, cast }: Scene, put: Put): void {
  for (const monster of monsters) {
    const { position, alerted, facing } = monster;
    put(position, () => {
      const length = facing ? Math.hypot(facing.x, facing.y) : 0;
      if (facing) figures.disc(pen, 0.09, "#ffffff", (0.66 * facing.x) / length, (0.66 * facing.y) / length);
      figures.monster(pen, monsterLabel(cast, monster), alerted);
    });
  }
  for (const { position, id, alive } of players)
    put(position, () => figures.player(pen, cast.players.get(id) as Badge, alive));
  for (const { position, huntPhase, blindUntilMs, visible } of entities) {
    put(position, () => {
      pen.globalAlpha = visible === false ? 0.45 : 0.95;
      // A player cannot tell an entity that rests from one that is ready.
      figures.entity(pen, sight && huntPhase === "cooldown" ? "idle" : huntPhase, blindUntilMs !== null);
    });
  }
}
