import type { ScenarioPlayer } from "../scenario/scenario.js";
import type { AnyBot } from "./bot.js";
import { fighter } from "./novices/fighter.js";
import { investigator } from "./novices/investigator.js";
import { sneaker } from "./novices/sneaker.js";

/** The bots that every scenario may name, each made for the player that it will steer. */
export const BUILT_IN_BOTS: Readonly<Record<string, (player: ScenarioPlayer) => AnyBot>> = {
  sneaker: () => sneaker,
  fighter: () => fighter,
  investigator: ({ leaveAtMs }) => investigator({ usesProtection: true, leaveAtMs }),
  unprotected: ({ leaveAtMs }) => investigator({ usesProtection: false, leaveAtMs }),
};
