export type { ActionCounts } from "../moves/player-actions.js";
export { type ArbitraryActionsOptions, arbitraryActions } from "./actions.js";
export { checkRule, type Rule, type RuleReport, type RulesetReport } from "./check-rule.js";
export { type ArbitraryConfigOptions, arbitraryConfig } from "./config.js";
export { type ArbitraryGameOptions, arbitraryGame } from "./game.js";
export { checkInvariants, type InvariantName, invariants } from "./invariants/check.js";
export { type ArbitraryMapOptions, arbitraryMap } from "./map.js";
export type { RuleHistory } from "./rule-checker.js";
export type { ActionOf, StateOf } from "./ruleset.js";
