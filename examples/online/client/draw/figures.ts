// Which picture stands where. Actors come from the view, and what lies still from the memory.
import type { Position } from "wardlight";
import { KNOBS } from "../../protocol.js";
import type { Replica } from "../replica.js";
import { DEPTH } from "./art.js";

export interface Figure {
  /** The same from one frame to the next. An actor's is its id. */
  readonly key: string;
  readonly frame: string;
  readonly position: Position;
  readonly depth: number;
  /** How long it takes to get to a new position. Without this it is there at once. */
  readonly glideMs?: number;
  readonly scale?: number;
  readonly fallen?: boolean;
}

/** Two ticks of the server, so that one late update does not show. */
const GLIDE_MS = 100;

export function figuresOf({ view, memory, position: own }: Replica): Figure[] {
  const body = { depth: DEPTH.bodies, scale: 1.15 };
  const still = (frame: string, position: Position): Figure => {
    return { key: `${frame} ${position.x} ${position.y}`, frame, position, depth: DEPTH.floor };
  };
  return [
    ...memory.markers.filter(({ name }) => name !== "player").map(({ name, position }) => still(name, position)),
    ...memory.groundItems.map(({ item, position }) => still(item.type === "torch" ? "torch" : "relic", position)),
    ...view.placedItems.map(({ type, position }) => ({ ...still(type, position), depth: DEPTH.shining })),
    ...view.smoke.map(({ position }) => ({ ...still("smoke", position), depth: DEPTH.shining, scale: 3 })),
    // A torch round a corner has no holder to follow, so each light has a figure of no size that glides for it.
    ...view.lights.map(({ id, position }) => ({
      ...still("glow", position),
      key: id,
      scale: 0,
      glideMs: KNOBS.world.turnMs,
    })),
    ...view.monsters.map(({ id, kind, position }) => {
      return { ...body, key: id, frame: kind, position, glideMs: KNOBS.world.turnMs };
    }),
    ...view.entities.map(({ id, position }) => {
      return { key: id, frame: "ghost", position, depth: DEPTH.shining, scale: 1.4, glideMs: 2 * GLIDE_MS };
    }),
    ...view.players.map(({ id, position, alive }) => {
      return { ...body, key: id, frame: id, position, fallen: !alive, glideMs: GLIDE_MS };
    }),
    { ...body, key: view.self.id, frame: view.self.id, position: own, fallen: !view.self.alive },
  ];
}
