import { type RulesetAnswer, roomAt } from "wardlight";
import type { Context, QueryContext } from "./data.js";
import { ghostOf } from "./ghost.js";

/** Readings are the work of a case. Without them a team could guess a name and never leave the van. */
export function takeReadings(context: Context): RulesetAnswer {
  const { state, data, knobs } = context;
  const roomId = ghostOf(context)?.entity.roomId;
  if (roomId === undefined || !data.powerOn || !data.switchedOn.includes(roomId)) return [];
  const readers = state.players.filter(({ alive, position }) => alive && roomAt(state, position)?.id === roomId);
  const each = data.instruments.includes("camera") ? knobs.cameraReadings : 1;
  const taken = Math.min(readers.length * each, readingsWanted(context));
  return taken > 0 && [{ type: "setData", data: { readings: data.readings + taken } }];
}

export function readingsWanted({ data, knobs }: QueryContext): number {
  return Math.max(0, knobs.readings - data.readings);
}

/** Once all readings are in, the meter tells what otherwise only a chase does. `null` until then, and without one. */
export function readMeter(context: QueryContext): "restless" | "calm" | null {
  const ghost = ghostOf(context);
  if (ghost === undefined || !context.data.instruments.includes("meter") || readingsWanted(context) > 0) return null;
  return ghost.traits.speedGainPerSecond > 0 ? "restless" : "calm";
}
