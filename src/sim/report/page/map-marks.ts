// What is drawn on a floor plan. The plan and its legend paint with the same functions.

type Pen = CanvasRenderingContext2D;

export interface MapMark {
  readonly name: string;
  /** Around the origin, `size` pixels across. */
  readonly paint: (pen: Pen, size: number) => void;
}

export const WALL = [10, 9, 14];
const DARK_FLOOR = [62, 62, 88];
const LIT_FLOOR = [255, 190, 105];
const INK = `rgb(${WALL.join()})`;

export function blend(from: readonly number[], to: readonly number[], share: number): number[] {
  return from.map((channel, index) => channel + (to[index] - channel) * share);
}

/** The root brings out tiles that a torch passes only now and then. */
export function floorColor(brightness: number): number[] {
  return blend(DARK_FLOOR, LIT_FLOOR, Math.sqrt(brightness / 255));
}

function square(name: string, color: string, share: number): MapMark {
  return {
    name,
    paint(pen, size) {
      pen.fillStyle = color;
      pen.fillRect((-size * share) / 2, (-size * share) / 2, size * share, size * share);
    },
  };
}

/** Hollow, so that the deaths on its tile show, and edged, so that it shows on any ground. */
function outline(name: string, color: string, trace: (pen: Pen, radius: number) => void): MapMark {
  return {
    name,
    paint(pen, size) {
      const lineWidth = Math.min(3, Math.max(1.5, size / 11));
      pen.beginPath();
      trace(pen, size / 2 - lineWidth);
      pen.closePath();
      Object.assign(pen, { strokeStyle: INK, lineWidth: lineWidth + 1.5, lineJoin: "round" }).stroke();
      Object.assign(pen, { strokeStyle: color, lineWidth }).stroke();
    },
  };
}

function polygon(...corners: readonly (readonly [x: number, y: number])[]): (pen: Pen, radius: number) => void {
  return (pen, radius) => {
    for (const [x, y] of corners) pen.lineTo(x * radius, y * radius);
  };
}

export const GROUNDS: readonly MapMark[] = [
  square("dark", `rgb(${floorColor(0).join()})`, 1),
  square("lit", `rgb(${floorColor(255).join()})`, 1),
];

/** By their characters in a map's rows. */
export const FIXTURES: ReadonlyMap<string, MapMark> = new Map([
  ["+", square("closed door", "#a8672a", 0.8)],
  ["*", square("locked door", "#b76fe0", 0.8)],
  ["=", square("window", "#6cc3f5", 0.8)],
  ["_", outline("hiding spot", "#4fd1a5", (pen, radius) => pen.rect(-radius, -radius, 2 * radius, 2 * radius))],
]);

export const START = outline("start", "#ffffff", polygon([0, -1], [1, 0], [0, 1], [-1, 0]));
export const EXIT = outline("exit", "#f0e442", polygon([-0.7, -0.85], [0.9, 0], [-0.7, 0.85]));

export const DEATHS: MapMark = {
  name: "deaths",
  paint(pen, size) {
    pen.beginPath();
    pen.arc(0, 0, size / 2, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: "#e5284fc0", strokeStyle: "#ffe3e8", lineWidth: Math.min(1, size / 8) });
    pen.fill();
    pen.stroke();
  },
};
