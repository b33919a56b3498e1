import {
  type GameState,
  type HostLight,
  hasLineOfSight,
  type Position,
  playerOf,
  type Refusal,
  type RulesetAnswer,
} from "wardlight";
import type { Context, QueryContext } from "./schema.js";
import { marked, tileOf, tilesBetween } from "./tiles.js";

/** A sconce hangs on a north wall, and lights the half circle south of it. */
export function hangSconces({ state, knobs }: Context): RulesetAnswer {
  return marked(state, "sconce").map((position, index) => ({
    type: "setLight",
    id: `sconce-${index + 1}`,
    position,
    radius: knobs.sconceTiles,
    intensity: 220,
    // Dim, so that pools of light add up without clipping. The rules read only the intensity.
    color: [112, 72, 32],
    coneDegrees: 180,
    facing: { x: 0, y: 1 },
    flickers: true,
    on: true,
    data: { sconce: true },
  }));
}

export function sconcesOf({ lights }: GameState): HostLight[] {
  return lights.filter(({ data }) => data?.sconce);
}

/** The tile to stand on. */
export function footOf({ position }: { readonly position: Position }): Position {
  return { x: position.x, y: position.y + 1 };
}

/** From its foot or from beside that, and so never through the wall. */
export function reaches(from: Position, sconce: { readonly position: Position }): boolean {
  return tileOf(from).y === footOf(sconce).y && tilesBetween(from, sconce.position) === 1;
}

/** A thief also puts out one whose foot is in sight, within `douseTiles`. */
export function canDouse({ state, knobs }: QueryContext, from: Position, sconce: HostLight): boolean {
  const foot = footOf(sconce);
  const isInRange = tilesBetween(from, foot) <= knobs.douseTiles && hasLineOfSight(state, from, foot);
  return sconce.on === true && (reaches(from, sconce) || isInRange);
}

export function douse(context: Context, { playerId }: { readonly playerId: string }): RulesetAnswer | Refusal {
  const { state } = context;
  const thief = playerOf(state, playerId);
  const sconce = sconcesOf(state).find((each) => canDouse(context, thief.position, each));
  if (!sconce) return { code: "noSconce", message: "Stand under a burning sconce." };
  return [
    { type: "setLight", ...sconce, on: false },
    { type: "announce", name: "doused", position: footOf(sconce), playerId, audience: "witnesses" },
  ];
}

export function relight({ state }: Context, { lightId }: { readonly lightId: string }): RulesetAnswer | Refusal {
  const sconce = sconcesOf(state).find(({ id, on }) => id === lightId && !on);
  if (!sconce) return { code: "noSconce", message: "There is no such dark sconce." };
  return [
    { type: "setLight", ...sconce, on: true },
    { type: "announce", name: "relit", position: footOf(sconce), audience: "witnesses" },
  ];
}
