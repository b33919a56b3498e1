export { advance, endTurn } from "./actions/clock.js";
export { type AnnounceInput, announce, type SetDataInput, setData } from "./actions/data.js";
export { closeDoor, type DoorInput, openDoor } from "./actions/doors.js";
export {
  attemptHunt,
  catchPlayer,
  endHunt,
  moveEntity,
  removeEntity,
  spawnEntity,
  type UpdateEntityInput,
  updateEntity,
} from "./actions/entities.js";
export type { AttackInput, DamageInput } from "./actions/fights.js";
export { attackMonster, attackPlayer, damageMonster, damagePlayer } from "./actions/fights.js";
export { type EnterFloorInput, enterFloor } from "./actions/floors.js";
export type { EntityRef, ItemChoice, MonsterRef, MoveInput, PlayerRef } from "./actions/inputs.js";
export { type AddItemInput, addItem, type DropItemInput, dropItem, pickUpItem, removeItem } from "./actions/items.js";
export { removeLight, type SetHeldLightInput, type SetLightInput, setLight, setRoomLight } from "./actions/lights.js";
export {
  monsterTurn,
  moveMonster,
  removeMonster,
  spawnMonster,
  type UpdateMonsterInput,
  updateMonster,
} from "./actions/monsters.js";
export type { PlayerStatus } from "./actions/players.js";
export { addPlayer, removePlayer, updatePlayer } from "./actions/players.js";
export { type ApplyProtectionInput, applyProtection, selectLoadout, startInvestigation } from "./actions/protection.js";
export { douseTorch, lightTorch, tickTorches } from "./actions/torches.js";
export { movePlayer, type WalkInput, walkPlayer } from "./actions/walking.js";
export { emitNoise, setConfig, setTile } from "./actions/world.js";
export type { Paced, Simplify } from "./game/action.js";
export { type Action, type ActionType, type CustomAction, parseAction } from "./game/action.js";
export {
  canHunt,
  type EntityStatus,
  entityStatus,
  monsterSees,
  playerOf,
  possibleKinds,
  watchedTiles,
} from "./game/actor-queries.js";
export { createGame, type GameSetup } from "./game/create.js";
export { eventsFor } from "./game/events-for.js";
export type { Ground } from "./game/ground.js";
export {
  changedLightRegions,
  computeLightMap,
  darknessActive,
  flickerAt,
  flickerOf,
  lightAt,
  lightSources,
} from "./game/light-queries.js";
export {
  canReach,
  type DistanceMapOptions,
  distanceMap,
  type FindPathOptions,
  fieldOfView,
  findPath,
  hasLineOfSight,
  roomAt,
  terrainAt,
} from "./game/map-queries.js";
export { remember } from "./game/memory.js";
export type { FloorMemory } from "./game/memory-format.js";
export type { SoundKind } from "./game/noises.js";
export { type PlayerAction, parsePlayerAction } from "./game/player-action.js";
export type { Reducers } from "./game/reducers.js";
export {
  loadReplay,
  type RecordOptions,
  type Replay,
  type ReplayVerdict,
  recordReplay,
  saveReplay,
  verifyReplay,
} from "./game/replay.js";
export { createReducer, type RunOptions, run, type StoreReducer, step } from "./game/run.js";
export { hashState, loadGame, saveGame } from "./game/save.js";
export { type SlideOptions, slide } from "./game/slide.js";
export { type Sound, soundsFor } from "./game/sounds.js";
export { type PlayerView, type SeenMonster, type SeenPlayer, viewFor } from "./game/view.js";
export { diffView, patchView, type ViewDiff } from "./game/view-diff.js";
export { type VisibilityOptions, visibilityPolygon } from "./game/visibility.js";
export type { SightTarget, ViewOptions } from "./game/vision.js";
export { type LegendEntry, type ParseMapOptions, parseMap } from "./grid/ascii.js";
export type { Facing } from "./grid/cone.js";
export type { TerrainChange } from "./grid/grid.js";
export type { KnownTerrain } from "./grid/known-terrain.js";
export { type CreateMapOptions, createMap, type GameMap, type Marker, type Room, type TileSize } from "./grid/map.js";
export type { Path } from "./grid/path.js";
export type { Offset, Position } from "./grid/position.js";
export type { Region } from "./grid/region.js";
export type { Terrain } from "./grid/terrain.js";
export type { DistanceMap } from "./grid/weighted.js";
export type { SpawnEntityInput } from "./hunt/spawn.js";
export type { Data, WithData } from "./kernel/data.js";
export { type ErrorCode, type Fault, WardlightError } from "./kernel/errors.js";
export { limits } from "./kernel/limits.js";
export type { RandomStream } from "./kernel/random.js";
export type { LightMap } from "./light/light-map.js";
export type { LightSource } from "./light/light-source.js";
export type {
  ActorId,
  Control,
  Entity,
  Errand,
  Hunt,
  HuntPhase,
  Monster,
  Pace,
  PatrolTile,
  Player,
} from "./model/actors.js";
export type {
  Color,
  Config,
  ConfigInput,
  DeepPartial,
  EntityKind,
  LightStyle,
  MonsterKind,
  NumberRange,
} from "./model/config.js";
export type {
  Audience,
  EventFields,
  EventType,
  GameEvent,
  MoveEventType,
  PlayerEvent,
  PublicEventType,
  SecretEventType,
  WithOptional,
} from "./model/events.js";
export type {
  GroundItem,
  Item,
  ItemInput,
  ItemType,
  LoadoutItem,
  OtherItem,
  PlacedItem,
  Torch,
} from "./model/items.js";
export { configSchema, defaultConfig, parseConfig } from "./model/parse-config.js";
export type { Footprint, GameState, HostLight, Phase, RulesetId, RulesetStamp, Serials, Smoke } from "./model/state.js";
export type {
  OptionalInputReducer,
  Reducer,
  Refusal,
  RefusalCode,
  SkippedAction,
  Step,
  StockRefusalCode,
} from "./model/step.js";
export type { SpawnMonsterInput } from "./monsters/spawn.js";
export type { PlayerInput } from "./players/join.js";
export type { SeenTile } from "./players/sight.js";
export type { LoadoutInput } from "./protection/loadout.js";
export type {
  InterceptedAction,
  KeepLiterals,
  PropertyOf,
  RulesetActionDefinition,
  RulesetAnswer,
  RulesetContext,
  RulesetDefinition,
  RulesetEventContext,
  RulesetQueryContext,
  RulesetState,
  SchemaInput,
  SchemaValue,
} from "./rulesets/definition.js";
export type { DefinedAction } from "./rulesets/ruleset.js";
export { defineRuleset, type Ruleset, type RulesetAction, type RulesetActionInfo } from "./rulesets/ruleset.js";
export type { DataOwner } from "./world/data.js";
