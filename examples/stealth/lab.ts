import type { Metric } from "wardlight/sim";
import { burglar } from "./bot.js";
import { heist } from "./heist.js";

export const ruleset = heist;

export const bots = { burglar };

export const metrics: Record<string, Metric<typeof heist>> = {
  floorReached: ({ state }) => state.data.floor,
  alarms: ({ state }) => state.data.alarms,
  unhurt: ({ events }) => events.every(({ type }) => type !== "playerDamaged"),
};
