import type { Metric } from "wardlight/sim";
import { ghostHunter } from "./bot.js";
import { haunting } from "./ruleset.js";

export const ruleset = haunting;

export const bots = { ghostHunter };

export const metrics: Record<string, Metric<typeof haunting>> = {
  solved: ({ state }) => state.data.outcome === "solved",
  mistaken: ({ state }) => state.data.outcome === "mistaken",
  lost: ({ state }) => state.data.outcome === "lost",
};
