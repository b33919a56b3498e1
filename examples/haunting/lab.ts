import type { Metric } from "wardlight/sim";
import { ghostHunter } from "./bot.js";
import { haunting } from "./ruleset.js";

export const ruleset = haunting;

export const bots = { ghostHunter };

export const metrics: Record<string, Metric<typeof haunting>> = {
  /** The goal. The lab judges by a metric of this name. */
  won: ({ state }) => state.data.outcome === "solved" && state.players.every(({ alive }) => alive),
  mistaken: ({ state }) => state.data.outcome === "mistaken",
};
