import type { HuntPhase } from "../../../index.js";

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
function initial(pen: Pen, name: string): void {
  pen.save();
  pen.scale(0.025, 0.025);
  Object.assign(pen, {
    font: "700 20px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: INK,
  });
  pen.fillText([...name][0].toUpperCase(), 0, 1.5);
  pen.restore();
}

export function glow(pen: Pen, radius: number, color: string): void {
  const gradient = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  gradient.addColorStop(0, `${color}88`);
  gradient.addColorStop(1, `${color}00`);
  pen.fillStyle = gradient;
  pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

export function player(pen: Pen, name: string, alive = true): void {
  if (!alive) {
    shape(pen, "M-.35-.22l.13-.13L0-.13l.22-.22.13.13L.13 0l.22.22-.13.13L0 .13l-.22.22-.13-.13L-.13 0z", "#ff6b81");
    return;
  }
  disc(pen, 0.38, "#ffffff");
  edge(pen);
  initial(pen, name);
}

export function monster(pen: Pen, kind: string, alerted: boolean): void {
  shape(pen, "M0-.46L.46 0 0 .46-.46 0z", alerted ? "#ff7a45" : "#9fd38a");
  initial(pen, kind);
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

export function item(pen: Pen): void {
  shape(pen, "M-.17-.17h.34v.34h-.34z", "#e58fc2");
}

export function exit(pen: Pen): void {
  shape(pen, "M-.24-.32L.34 0-.24.32z", "#f0e442");
}
