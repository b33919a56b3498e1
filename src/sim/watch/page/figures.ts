import type { HuntPhase } from "../../../index.js";
import type { Badge } from "./cast.js";

// Each paints one thing round the origin, in a pen whose unit is a tile. The screen and its key share them.

type Pen = CanvasRenderingContext2D;

const INK = "#0a090e";
export const PHASE_COLORS: Readonly<Record<HuntPhase, string>> = {
  idle: "#b9b4ff",
  cooldown: "#8f8bc7",
  warning: "#ffb454",
  hunting: "#ff4d6a",
};

export function disc(pen: Pen, radius: number, color: string, x = 0, y = 0): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}

function edge(pen: Pen): void {
  Object.assign(pen, { strokeStyle: INK, lineWidth: 0.07, lineJoin: "round" }).stroke();
}

function shape(pen: Pen, path: string, color: string): void {
  const outline = new Path2D(path);
  Object.assign(pen, { fillStyle: color, strokeStyle: INK, lineWidth: 0.12, lineJoin: "round" }).stroke(outline);
  pen.fill(outline);
}

/** Text is set large and scaled down, since browsers have a least size of font. */
function write(pen: Pen, label: string, size = 1, color = INK): void {
  const scale = (size * 0.025) / Math.max(1, [...label].length) ** 0.4;
  pen.save();
  pen.scale(scale, scale);
  Object.assign(pen, {
    font: "700 20px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: color,
  });
  pen.fillText(label, 0, 1.5);
  pen.restore();
}

export function glow(pen: Pen, radius: number, color: string): void {
  const gradient = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  gradient.addColorStop(0, `${color}88`);
  gradient.addColorStop(1, `${color}00`);
  pen.fillStyle = gradient;
  pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

export function player(pen: Pen, { label, color }: Badge, alive = true): void {
  if (!alive) {
    shape(pen, "M-.35-.22l.13-.13L0-.13l.22-.22.13.13L.13 0l.22.22-.13.13L0 .13l-.22.22-.13-.13L-.13 0z", "#ff6b81");
    return;
  }
  disc(pen, 0.42, color);
  edge(pen);
  write(pen, label, 1.1);
}

export function monster(pen: Pen, label: string, alerted: boolean): void {
  shape(pen, "M0-.54L.54 0 0 .54-.54 0z", alerted ? "#ff7a45" : "#9fd38a");
  write(pen, label);
}

export function entity(pen: Pen, phase: HuntPhase, isBlind = false): void {
  glow(pen, phase === "hunting" || phase === "warning" ? 1.5 : 0.9, PHASE_COLORS[phase]);
  shape(pen, "M-.34.4V-.06a.34.34 0 0 1 .68 0V.4L.17.26 0 .4-.17.26z", PHASE_COLORS[phase]);
  for (const x of [-0.13, 0.13]) disc(pen, isBlind ? 0.03 : 0.075, INK, x, -0.06);
}

export function crucifix(pen: Pen): void {
  shape(pen, "M-.07-.38h.14v.18h.18v.14H.07v.44h-.14v-.44h-.18V-.2h.18z", "#ffe08a");
}

export function salt(pen: Pen): void {
  shape(pen, "M-.3.18Q0-.42.3.18z", "#f4f8ff");
}

export function torch(pen: Pen, lit: boolean): void {
  shape(pen, "M0-.3Q.3.05.1.2T-.1.2Q-.3.05 0-.3z", lit ? "#ffd24d" : "#8a6a45");
}

export function item(pen: Pen, { label, color }: Badge): void {
  shape(pen, "M-.26-.26h.52v.52h-.52z", color);
  write(pen, label, 0.85);
}

/** Hollow and in small letters, so that a place is not taken for an actor. */
export function marker(pen: Pen, { label, color }: Badge): void {
  disc(pen, 0.36, `${INK}99`);
  Object.assign(pen, { strokeStyle: color, lineWidth: 0.06 }).stroke();
  write(pen, label.toLowerCase(), 0.95, color);
}

export function stairs(pen: Pen): void {
  shape(pen, "M-.38-.36h.26v.24h.25v.24h.25v.24h-.76z", "#f0e442");
}

export function ring(pen: Pen): void {
  pen.beginPath();
  pen.arc(0, 0, 0.95, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: INK, lineWidth: 0.24 }).stroke();
  Object.assign(pen, { strokeStyle: "#ff5df0", lineWidth: 0.13 }).stroke();
}

export function exit(pen: Pen): void {
  shape(pen, "M-.24-.32L.34 0-.24.32z", "#f0e442");
}
