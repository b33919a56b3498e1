// All that a scenario's module needs to write a bot.

export { type FloorMemory, remember } from "../../index.js";
export type {
  Bot,
  BotAction,
  BotChoices,
  BotContext,
  BotDecision,
  BotOptions,
  BotView,
  ModuleBot,
  RefusedAction,
  Teammate,
} from "./bot.js";
export { type BotDefinition, type DefinedBot, defineBot } from "./define.js";
export type { Objective, ObjectiveProgress, UnmetObjective } from "./objective.js";
export {
  type ExploreOptions,
  followRoute,
  type Route,
  type RouteOptions,
  routeIntoUnknown,
  routeTo,
} from "./routes.js";
export { type RememberedTile, rememberedTile, rememberTiles, type TileMemory } from "./tile-memory.js";
