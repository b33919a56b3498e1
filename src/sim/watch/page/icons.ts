import type { HuntPhase } from "../../../index.js";
import type { Context2D } from "../../pages/dom.js";
import type { Badge } from "./playback.js";

// Each function paints one icon centred on the origin, in units of a tile. The floor and its legend both use them.

const INK = "#0a090e";
const PHASE_COLORS: Readonly<Record<HuntPhase, string>> = {
  idle: "#b9b4ff",
  cooldown: "#8f8bc7",
  warning: "#ffb454",
  hunting: "#ff4d6a",
};

export function disc(ctx: Context2D, radius: number, color: string, x = 0, y = 0): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fillStyle = color;
  ctx.fill();
}

function edge(ctx: Context2D): void {
  Object.assign(ctx, { strokeStyle: INK, lineWidth: 0.07, lineJoin: "round" }).stroke();
}

function shape(ctx: Context2D, path: string, color: string): void {
  const outline = new Path2D(path);
  Object.assign(ctx, { fillStyle: color, strokeStyle: INK, lineWidth: 0.12, lineJoin: "round" }).stroke(outline);
  ctx.fill(outline);
}

/** Text is drawn large and scaled down, since browsers have a minimum font size. */
function write(ctx: Context2D, label: string, size = 1, color = INK): void {
  const scale = (size * 0.025) / Math.max(1, [...label].length) ** 0.4;
  ctx.save();
  ctx.scale(scale, scale);
  Object.assign(ctx, {
    font: "700 20px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: color,
  });
  ctx.fillText(label, 0, 1.5);
  ctx.restore();
}

export function glow(ctx: Context2D, radius: number, color: string): void {
  const gradient = ctx.createRadialGradient(0, 0, 0, 0, 0, radius);
  gradient.addColorStop(0, `${color}88`);
  gradient.addColorStop(1, `${color}00`);
  ctx.fillStyle = gradient;
  ctx.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

export function player(ctx: Context2D, { label, color }: Badge, alive = true): void {
  if (!alive) {
    shape(ctx, "M-.35-.22l.13-.13L0-.13l.22-.22.13.13L.13 0l.22.22-.13.13L0 .13l-.22.22-.13-.13L-.13 0z", "#ff6b81");
    return;
  }
  disc(ctx, 0.42, color);
  edge(ctx);
  write(ctx, label, 1.1);
}

export function monster(ctx: Context2D, label: string, alerted: boolean): void {
  shape(ctx, "M0-.54L.54 0 0 .54-.54 0z", alerted ? "#ff7a45" : "#9fd38a");
  write(ctx, label);
}

export function entity(ctx: Context2D, phase: HuntPhase, isBlind = false): void {
  glow(ctx, phase === "hunting" || phase === "warning" ? 1.5 : 0.9, PHASE_COLORS[phase]);
  shape(ctx, "M-.34.4V-.06a.34.34 0 0 1 .68 0V.4L.17.26 0 .4-.17.26z", PHASE_COLORS[phase]);
  for (const x of [-0.13, 0.13]) disc(ctx, isBlind ? 0.03 : 0.075, INK, x, -0.06);
}

export function crucifix(ctx: Context2D): void {
  shape(ctx, "M-.07-.38h.14v.18h.18v.14H.07v.44h-.14v-.44h-.18V-.2h.18z", "#ffe08a");
}

export function salt(ctx: Context2D): void {
  shape(ctx, "M-.3.18Q0-.42.3.18z", "#f4f8ff");
}

export function torch(ctx: Context2D, lit: boolean): void {
  shape(ctx, "M0-.3Q.3.05.1.2T-.1.2Q-.3.05 0-.3z", lit ? "#ffd24d" : "#8a6a45");
}

export function item(ctx: Context2D, { label, color }: Badge): void {
  shape(ctx, "M-.26-.26h.52v.52h-.52z", color);
  write(ctx, label, 0.85);
}

/** A marker is hollow and in lower case, so that it is not mistaken for an actor. */
export function marker(ctx: Context2D, { label, color }: Badge): void {
  disc(ctx, 0.36, `${INK}99`);
  Object.assign(ctx, { strokeStyle: color, lineWidth: 0.06 }).stroke();
  write(ctx, label.toLowerCase(), 0.95, color);
}

export function stairs(ctx: Context2D): void {
  shape(ctx, "M-.38-.36h.26v.24h.25v.24h.25v.24h-.76z", "#f0e442");
}

export function ring(ctx: Context2D): void {
  ctx.beginPath();
  ctx.arc(0, 0, 0.95, 0, 2 * Math.PI);
  Object.assign(ctx, { strokeStyle: INK, lineWidth: 0.24 }).stroke();
  Object.assign(ctx, { strokeStyle: "#ff5df0", lineWidth: 0.13 }).stroke();
}

export function exit(ctx: Context2D): void {
  shape(ctx, "M-.24-.32L.34 0-.24.32z", "#f0e442");
}
