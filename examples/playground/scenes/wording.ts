import type { Tool } from "./tools.js";

/** How a hint names the controls, so that it names only those that the player has. Each is a phrase in lower case. */
export interface Wording {
  /** Whether there are keys to press. */
  readonly keys: boolean;
  /** The verb for choosing a place on the map. */
  readonly point: string;
  /** How to use a tool. */
  use(tool: Pick<Tool, "key" | "label">): string;
}

export const KEYBOARD: Wording = { keys: true, point: "click", use: ({ key }) => `press ${key}` };
export const TOUCH: Wording = { keys: false, point: "tap", use: ({ label }) => `tap ${label}` };
