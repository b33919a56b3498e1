import { between, groundDistance } from "../../../../grid/position.js";
import type { PlayerView, Position } from "../../../../index.js";
import { isClearLine } from "../../../bots/atlas.js";
import type { BotContext } from "../../../bots/bot.js";
import { DEFAULT_WITHIN_METERS } from "../../../bots/objective.js";
import { atlasOf, type TileMemory } from "../../../bots/tile-memory.js";
import { rememberWithTeam } from "../habits.js";
import type { Tactics } from "./tactics.js";

/** An entity, where and when someone of the team last saw it. */
export interface Sighting {
  readonly id?: string;
  readonly position: Position;
  readonly atMs: number;
  /** Where it was a thought before. */
  readonly from?: Position;
}

/** What a warden has learnt from its own views and the team's. */
export interface Knowledge {
  readonly tiles: TileMemory;
  readonly position: Position;
  /** Where it began on this floor, which is its idea of the safe side. */
  readonly entrance: Position;
  readonly sighting?: Sighting;
  /** The mean of the places where an entity was seen between hunts. */
  readonly haunt: { readonly position: Position; readonly sightings: number };
  readonly nearMs: number;
  /** How near counts. A view does not tell the size of a tile, so this follows what has counted and what has not. */
  readonly rangeTiles: number;
  /** Whether the time since its last thought counted as near an entity. */
  readonly wasNear: boolean;
  /** When the present warning or hunt came to be known. */
  readonly alarmAtMs?: number;
  /** When anyone of the team last burned sage. */
  readonly sageAtMs: number;
  readonly sanity: number;
  /** When a hunter detected it in the present hunt, which it feels as a sudden loss of sanity. */
  readonly detectedAtMs?: number;
}

/** All that one thought goes by. */
export interface Situation {
  readonly view: PlayerView;
  readonly context: BotContext<Tactics>;
  readonly known: Knowledge;
  /** The sighting, if it is of this thought or of a teammate's just before. */
  readonly entity?: Sighting;
}

/** More than any second of darkness takes. */
const SHOCK_SANITY = 5;
/** So that the haunt follows an entity that has moved house. */
export const MOST_SIGHTINGS_WEIGHED = 120;
const FRESH_MS = 600;
const RANGE_KEPT_AFTER_A_MISS = 0.9;

export function assess(view: PlayerView, old: Knowledge | undefined, context: BotContext<Tactics>): Situation {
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
  return { view, context, known, entity: isFresh && sighting.id !== undefined ? sighting : undefined };
}

/** Sight is most of what a run costs, so one who stands and watches an entity does not look at the walls again. */
function tilesNow(view: PlayerView, { team }: BotContext, old: Knowledge | undefined, wasNear: boolean): TileMemory {
  const isStill = old !== undefined && groundDistance(old.position, view.self.position) === 0;
  if (isStill && wasNear) return old.tiles;
  return rememberWithTeam(old?.tiles, view, team);
}

/** An entity that it cannot see, in the dark or by a ruleset, it still knows to be near by its progress. */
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
  const isFelt = wasNear && team.length === 0 && (old === undefined || old.id === undefined);
  return isFelt ? { position, atMs: view.timeMs } : old;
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
