import type { Metric } from "wardlight/sim";
import { burglar } from "./bot.js";
import { heist } from "./heist.js";

export const ruleset = heist;

export const bots = { burglar };

export const metrics: Record<string, Metric<typeof heist>> = {
  /** The goal. The lab judges by a metric of this name. */
  won: ({ state }) => state.data.escaped,
  floorReached: ({ state }) => state.data.floor,
  alarms: ({ state }) => state.data.alarms,
  unhurt: ({ events }) => events.every(({ type }) => type !== "playerDamaged"),
};
