import type { Game } from "../play/game.js";
import { PLAIN_RULES } from "../scenario/rules.js";
import { BUILT_IN_BOTS } from "./bots/built-in.js";
import { metricsOf } from "./metrics.js";
import { expectRooms, track } from "./objectives.js";
import { inapplicableMetrics, observe } from "./observations.js";
import { missedPurposeOf, picksOf, USES } from "./picks.js";
import { removalsOf } from "./removals.js";
import { camperFor, expertFor } from "./stand-ins.js";
import { warningsAfter, warningsBefore } from "./warnings.js";

export { camper, fighter, investigator, sneaker, thief, unprotected, warden } from "./bots/built-in.js";

/** Monsters with torches, and entities that hunt. */
export const STOCK_GAME: Game = {
  rules: PLAIN_RULES,
  bots: BUILT_IN_BOTS,
  metricsOf,
  expectPlayable: expectRooms,
  track,
  observe,
  warningsBefore,
  warningsAfter,
  inapplicableMetrics,
  picksOf,
  uses: USES,
  missedPurposeOf,
  removalsOf,
  expertFor,
  camperFor,
};
