import type { Bot } from "../../bots/bot.js";
import { camper } from "./camper.js";
import { fighter as fighting } from "./novices/fighter.js";
import { investigating } from "./novices/investigator.js";
import { sneaker as sneaking } from "./novices/sneaker.js";
import { thief } from "./thief.js";
import { warden } from "./warden/warden.js";

export { camper, thief, warden };

// A built-in bot's memory is private, so each bot is exported with a memory of type `unknown`.

/** A novice that feels its way to the exit, silent and unlit. */
export const sneaker: Bot = sneaking as Bot;
/** A novice that walks to the exit by torchlight, and fights what comes for it. */
export const fighter: Bot = fighting as Bot;
/** A novice that stands guard in an entity's haunt with its protection, and hides from a hunt. */
export const investigator: Bot = investigating(true) as Bot;
/** An `investigator` that never uses its protection. */
export const unprotected: Bot = investigating(false) as Bot;

/** The novices take no options, and ignore the objective and their teammates. */
export const NOVICES: Readonly<Record<string, Bot>> = { sneaker, fighter, investigator, unprotected };

/** The bots that every scenario may name. */
export const BUILT_IN_BOTS: Readonly<Record<string, Bot>> = { ...NOVICES, warden, thief, camper };
