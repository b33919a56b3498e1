import type { Config, PlacedItem } from "wardlight";
import { at, box, haze, type Pen, ring, scatter, stamp, stampInked, TILE } from "./paint.js";
import type { Picture } from "./picture.js";
import { CRUCIFIX, FLAME, FOOTPRINT, KEY, TORCH } from "./sprites.js";

const MOST_PIPS = 8;

/** What lies on the floor, under the actors. `rings` are the radii to draw around a crucifix, in metres. */
export function drawItems(
  pen: Pen,
  { placedItems, footprints, groundItems, state }: Picture,
  rings: readonly number[],
  clockMs: number,
): void {
  for (const item of placedItems) drawPlacedItem(pen, item, state.config, rings, clockMs);
  for (const { position, heading } of footprints) {
    at(pen, position, () => {
      haze(pen, "140 70 255", 0.95, 26);
      pen.rotate(Math.atan2(heading.y, heading.x));
      stamp(pen, FOOTPRINT);
    });
  }
  for (const { position, item } of groundItems) {
    at(pen, position, () => {
      ring(pen, "#ffe2a890", 15 + Math.sin(clockMs / 250), 1.2);
      if (item.type === "other") return stampInked(pen, KEY);
      pen.translate(5, 2);
      pen.save();
      pen.rotate(1.2);
      stampInked(pen, TORCH);
      pen.restore();
      if (item.lit) drawFlame(pen, clockMs);
    });
  }
}

export function drawPlacedItem(
  pen: Pen,
  item: PlacedItem,
  config: Config,
  rings: readonly number[],
  clockMs: number,
): void {
  at(pen, item.position, () => {
    if (item.type === "salt") drawSalt(pen, item, config);
    else drawCrucifix(pen, config, rings, clockMs);
    drawCharges(pen, item.charges);
  });
}

/** Marks a goal, seen or not. */
export function drawBeacon(pen: Pen, clockMs: number): void {
  haze(pen, "150 175 255", 0.4, 30);
  ring(pen, "#b4c4ffa0", 21 + 1.5 * Math.sin(clockMs / 400), 1.2);
}

/** Four corners around the tile that a hint speaks of. It is no ring, so that nobody takes it for a crucifix's. */
export function drawMarker(pen: Pen, clockMs: number): void {
  const reach = 19 + 1.5 * Math.sin(clockMs / 220);
  for (let corner = 0; corner < 4; corner++) {
    pen.rotate(Math.PI / 2);
    box(pen, "#8fffd8", -reach, -reach, 10, 3, 1.5);
    box(pen, "#8fffd8", -reach, -reach, 3, 10, 1.5);
  }
}

/** Stands in for a marker that is off the canvas. It points along the x axis, and its units are CSS pixels. */
export function drawArrow(pen: Pen): void {
  box(pen, "#0b0c13d0", -17, -17, 34, 34, 17);
  ring(pen, "#8fffd8", 17, 1.5);
  stamp(pen, [["#8fffd8", "M12 0L-7-9L-3 0L-7 9Z"]]);
}

export function drawFlame(pen: Pen, clockMs: number): void {
  pen.save();
  pen.globalCompositeOperation = "lighter";
  haze(pen, "255 150 50", 0.55, 24, 0, -5);
  for (let spark = 0; spark < 3; spark++) {
    const age = (clockMs / 1100 + spark / 3) % 1;
    box(pen, `rgb(255 200 110 / ${1 - age})`, 4 * Math.sin(spark * 2.4 + age * 5), -12 - 20 * age, 1.3, 1.3);
  }
  pen.globalCompositeOperation = "source-over";
  pen.transform(1, 0, 0.16 * Math.sin(clockMs / 130), 1 + 0.12 * Math.sin(clockMs / 71), 0, 0);
  stamp(pen, FLAME);
  pen.restore();
}

export function drawSconceFlame(pen: Pen, clockMs: number): void {
  pen.translate(0, 1);
  drawFlame(pen, clockMs);
}

export function drawSmoke(pen: Pen, { smoke, timeMs, state }: Picture, clockMs: number): void {
  for (const { position, untilMs } of smoke) {
    const left = Math.min(1, (untilMs - timeMs) / state.config.protection.sage.smokeMs);
    const spread = 22 + 48 * (1 - left ** 5);
    at(pen, position, () => {
      for (let puff = 0; puff < 16; puff++) {
        const angle = puff * 2.4 + clockMs / (puff % 2 ? 2600 : -3400);
        const distance = spread * Math.sqrt((puff + 1) / 16);
        const [x, y] = [distance * Math.cos(angle), 0.8 * distance * Math.sin(angle) - 8];
        haze(pen, "206 232 208", 0.5 * Math.min(1, 2 * left), 20 + 18 * scatter(puff, 1), x, y);
      }
    });
  }
}

function drawCharges(pen: Pen, charges: number): void {
  if (charges > MOST_PIPS) {
    Object.assign(pen, { font: "bold 11px system-ui, sans-serif", textAlign: "center", fillStyle: "#fff0c0" });
    pen.fillText(`×${charges}`, 0, 22);
    return;
  }
  for (let pip = 0; pip < charges; pip++) box(pen, "#fff0c0", 6 * pip - 3 * charges + 1, 13, 4, 4, 2);
}

function drawCrucifix(pen: Pen, { world }: Config, rings: readonly number[], clockMs: number): void {
  const [radius, ...inner] = rings.map((meters) => (meters / world.metersPerTile) * TILE);
  box(pen, "#ffd98014", -radius, -radius, 2 * radius, 2 * radius, radius);
  ring(pen, "#ffd98028", radius, 6);
  ring(pen, "#ffe3a0d0", radius, 1.3);
  pen.setLineDash([3, 7]);
  pen.lineDashOffset = clockMs / 120;
  for (const dashed of inner) ring(pen, "#ffe3a0c0", dashed, 1.2);
  haze(pen, "255 220 130", 0.5, 26, 0, -4);
  stampInked(pen, CRUCIFIX);
}

function drawSalt(pen: Pen, { position, lineEnd }: PlacedItem, { protection, world }: Config): void {
  const end = lineEnd ?? position;
  const [dx, dy] = [(end.x - position.x) * TILE, (end.y - position.y) * TILE];
  const radius = (protection.salt.radiusMeters / world.metersPerTile) * TILE;
  for (let grain = 0; grain < 260; grain++) {
    const along = scatter(grain, 1);
    const [angle, stray] = [2 * Math.PI * scatter(grain, 2), 0.75 * radius * scatter(grain, 3) ** 2];
    box(
      pen,
      "#f6f8ffe0",
      dx * along + stray * Math.cos(angle) - 0.7,
      dy * along + stray * Math.sin(angle) - 0.7,
      1.4,
      1.4,
    );
  }
  // The charges are shown under the middle of a line.
  pen.translate(dx / 2, dy / 2);
}
