import { between, groundDistance } from "../../../../grid/position.js";
import type { PlayerView, Position } from "../../../../index.js";
import { isClearLine } from "../../../bots/atlas.js";
import type { BotContext } from "../../../bots/bot.js";
import { DEFAULT_WITHIN_METERS } from "../../../bots/objective.js";
import { atlasOf, type TileMemory } from "../../../bots/tile-memory.js";
import { rememberWithTeam } from "../habits.js";
import type { Briefing, Tactics } from "./tactics.js";

/** Where and when the team last saw an entity. */
export interface Sighting {
  /** Absent if the entity was not seen, and only the objective's progress showed that it was near. */
  readonly id?: string;
  readonly position: Position;
  readonly atMs: number;
  /** Where the entity was one thought earlier. */
  readonly from?: Position;
}

/** What a warden has learnt from its own views and the team's. */
export interface Knowledge {
  readonly tiles: TileMemory;
  readonly position: Position;
  /** Where the warden began on this floor, which it takes for the safe side. */
  readonly entrance: Position;
  readonly sighting?: Sighting;
  /** The mean of the places where an entity was seen between hunts. */
  readonly haunt: { readonly position: Position; readonly sightings: number };
  readonly nearMs: number;
  /** The distance that counts as near. A view does not give a tile's size, so the warden learns this by trial. */
  readonly rangeTiles: number;
  /** Whether the time since the last thought counted as near an entity. */
  readonly wasNear: boolean;
  /** When the warden learnt of the present warning or hunt. */
  readonly alarmAtMs?: number;
  /** When anyone of the team last burned sage. */
  readonly sageAtMs: number;
  readonly sanity: number;
  /** When a hunter detected the warden in the present hunt, which shows as a sudden loss of sanity. */
  readonly detectedAtMs?: number;
}

/** Everything that one thought is based on. */
export interface Situation {
  readonly view: PlayerView;
  readonly context: BotContext<Tactics>;
  readonly briefing: Briefing;
  readonly known: Knowledge;
  /** The latest sighting, if it is fresh: from this thought, or from a teammate's thought just before. */
  readonly entity?: Sighting;
}

/** A loss of this much sanity between two thoughts means detection, since darkness drains far less. */
const SHOCK_SANITY = 5;
/** Caps the weight of old sightings in the mean, so that the haunt follows an entity that has moved elsewhere. */
export const MOST_SIGHTINGS_WEIGHED = 120;
const FRESH_MS = 600;
const RANGE_KEPT_AFTER_A_MISS = 0.9;

export function assess(
  view: PlayerView,
  old: Knowledge | undefined,
  context: BotContext<Tactics>,
  briefing: Briefing,
): Situation {
  const { self, timeMs, hunts } = view;
  const { team, progress } = context;
  const wasNear = old !== undefined && progress.nearMs > old.nearMs;
  const sighting = latestSighting(view, context, old?.sighting, wasNear);
  const isFresh = sighting !== undefined && timeMs - sighting.atMs < FRESH_MS;
  const burner = team.find(({ actions }) =>
    actions.some((each) => each.type === "applyProtection" && each.itemType === "sage"),
  );
  const isShocked = old !== undefined && old.sanity - self.sanity >= SHOCK_SANITY;
  const known: Knowledge = {
    tiles: tilesNow(view, context, old, wasNear),
    position: self.position,
    entrance: old?.entrance ?? self.position,
    sighting,
    haunt: hauntAfter(old?.haunt, isFresh && hunts.length === 0 ? sighting : undefined, self.position),
    nearMs: progress.nearMs,
    rangeTiles: rangeAfter(view, context, old, wasNear),
    wasNear,
    alarmAtMs: hunts.length === 0 ? undefined : (old?.alarmAtMs ?? timeMs),
    sageAtMs: Math.max(old?.sageAtMs ?? Number.NEGATIVE_INFINITY, burner?.view.timeMs ?? Number.NEGATIVE_INFINITY),
    sanity: self.sanity,
    detectedAtMs: hunts.length === 0 ? undefined : isShocked ? timeMs : old?.detectedAtMs,
  };
  return { view, context, briefing, known, entity: isFresh && sighting.id !== undefined ? sighting : undefined };
}

/** Sight is most of a run's cost, so a warden that stands still near an entity does not read the tiles again. */
function tilesNow(view: PlayerView, { team }: BotContext, old: Knowledge | undefined, wasNear: boolean): TileMemory {
  const isStill = old !== undefined && groundDistance(old.position, view.self.position) === 0;
  if (isStill && wasNear) return old.tiles;
  return rememberWithTeam(old?.tiles, view, team);
}

/** The team's latest sighting. A lone warden also infers an unseen entity nearby when its time near an entity grows. */
function latestSighting(
  view: PlayerView,
  { team }: BotContext,
  old: Sighting | undefined,
  wasNear: boolean,
): Sighting | undefined {
  const { position } = view.self;
  for (const { entities, hunts, timeMs } of [view, ...team.map((mate) => mate.view)]) {
    const hunters = entities.filter(({ id }) => hunts.some(({ entityId }) => entityId === id));
    const seen = nearestTo(position, hunters.length > 0 ? hunters : entities);
    if (seen === undefined || timeMs < (old?.atMs ?? 0)) continue;
    const isFollowed = old?.id === seen.id && timeMs - old.atMs < FRESH_MS;
    return { ...seen, atMs: timeMs, from: isFollowed ? old.position : undefined };
  }
  const isNearUnseen = wasNear && team.length === 0 && (old === undefined || old.id === undefined);
  return isNearUnseen ? { position, atMs: view.timeMs } : old;
}

function rangeAfter(
  { self, timeMs }: PlayerView,
  { progress }: BotContext,
  old: Knowledge | undefined,
  wasNear: boolean,
): number {
  const wanted = progress.unmet.find((each) => "nearEntityMs" in each);
  const mostTiles = wanted?.withinMeters ?? DEFAULT_WITHIN_METERS;
  if (old?.sighting?.id === undefined || timeMs - old.sighting.atMs >= FRESH_MS)
    return Math.min(mostTiles, old?.rangeTiles ?? mostTiles);
  const tiles = groundDistance(self.position, old.sighting.position);
  if (wasNear) return Math.min(mostTiles, Math.max(old.rangeTiles, tiles));
  const isMiss = tiles < old.rangeTiles && isClearLine(atlasOf(old.tiles), self.position, old.sighting.position);
  return Math.min(mostTiles, old.rangeTiles * (isMiss ? RANGE_KEPT_AFTER_A_MISS : 1));
}

function hauntAfter(
  old: Knowledge["haunt"] | undefined,
  sighting: Sighting | undefined,
  start: Position,
): Knowledge["haunt"] {
  const haunt = old ?? { position: start, sightings: 0 };
  if (sighting === undefined) return haunt;
  const sightings = Math.min(MOST_SIGHTINGS_WEIGHED, haunt.sightings + 1);
  return { position: between(haunt.position, sighting.position, 1 / sightings), sightings };
}

export function nearestTo<Thing extends { readonly position: Position }>(
  place: Position,
  things: readonly Thing[],
): Thing | undefined {
  const tilesTo = ({ position }: Thing): number => groundDistance(position, place);
  let nearest: Thing | undefined;
  for (const thing of things) if (nearest === undefined || tilesTo(thing) < tilesTo(nearest)) nearest = thing;
  return nearest;
}
