import { between, groundDistance, tileOf } from "../../../../grid/position.js";
import type { PlayerAction, PlayerView, Position } from "../../../../index.js";
import type { Bot, BotDecision } from "../../../bots/bot.js";
import {
  followRoute,
  ON_TILE,
  type Route,
  routeIntoUnknown,
  routeNear,
  routeOut,
  routeTo,
} from "../../../bots/routes.js";
import { rememberedTile, rememberTiles, type TileMemory } from "../../../bots/tile-memory.js";
import { keepTorchLit } from "../habits.js";

interface Memory {
  readonly tiles: TileMemory;
  /** The mean of the positions at which the bot has seen an entity. */
  readonly haunt: Position;
  readonly sightings: number;
  readonly lastSageAtMs: number;
}

type Decision = BotDecision<Memory>;

/** Enough sightings for their mean to lie near the middle of where the entity roams. */
const SIGHTINGS_WANTED = 20;
/** A hunter this near arrives within two thoughts. */
const PANIC_TILES = 3.5;
/** How long sage blinds by default. A second bundle within this time would be wasted. */
const SAGE_PAUSE_MS = 5000;
/** By default, a hunter's search and detection together reach no farther than this. */
const SAFE_TILES = 17;

/**
 * Searches for an entity, watches where it roams, and stands guard there. It hides from a hunt. If it uses protection,
 * it places a crucifix and salt in the middle of the haunt, and burns sage when a hunter comes close.
 */
export function investigating(usesProtection: boolean): Bot<Memory> {
  return (view, previous, _random, { leaveAtMs = Number.POSITIVE_INFINITY }) => {
    const memory = previous ?? {
      tiles: rememberTiles(undefined, view),
      haunt: view.self.position,
      sightings: 0,
      lastSageAtMs: -SAGE_PAUSE_MS,
    };
    const decide = (): Decision => {
      if (view.hunts.length > 0) return takeCover(view, memory, usesProtection);
      if (view.timeMs >= leaveAtMs) return leave(view, memory);
      return memory.sightings < SIGHTINGS_WANTED ? search(view, memory) : guard(view, memory, usesProtection);
    };
    const decision = decide();
    return { actions: [...keepTorchLit(view), ...decision.actions], memory: decision.memory };
  };
}

function search(view: PlayerView, old: Memory): Decision {
  const { self, entities } = view;
  const tiles = rememberTiles(old.tiles, view);
  const [seen] = entities;
  const sightings = old.sightings + (seen ? 1 : 0);
  const haunt = seen ? between(old.haunt, seen.position, 1 / sightings) : old.haunt;
  const route = sightings > 0 ? routeNear(tiles, self.position, haunt, 1) : routeIntoUnknown(tiles, self.position);
  // If the bot has seen the whole floor and no entity, it forgets the floor in order to search it again.
  const startsOver = sightings === 0 && route === null;
  const memory = { ...old, tiles: startsOver ? rememberTiles(undefined, view) : tiles, haunt, sightings };
  return { actions: followRoute(route), memory };
}

/** At its post the bot reads no part of the view that needs sight, which makes a long haunting quick to play. */
function guard(view: PlayerView, memory: Memory, usesProtection: boolean): Decision {
  const { self, placedItems } = view;
  const { tiles, haunt } = memory;
  const route =
    groundDistance(tileOf(self.position), haunt) <= ON_TILE
      ? []
      : (routeNear(tiles, self.position, haunt) ?? routeNear(tiles, self.position, haunt, 2));
  if (route?.length) return { actions: followRoute(route), memory: { ...memory, tiles: rememberTiles(tiles, view) } };
  const missing = (["crucifix", "salt"] as const).filter(
    (type) =>
      usesProtection &&
      self.loadout.some((item) => item.type === type) &&
      !placedItems.some((item) => item.type === type && groundDistance(item.position, self.position) <= 1),
  );
  return { actions: missing.map((itemType) => ({ type: "applyProtection", itemType })), memory };
}

function takeCover(view: PlayerView, memory: Memory, usesProtection: boolean): Decision {
  const { self, hunts, timeMs } = view;
  const actions: PlayerAction[] = [];
  let { tiles, lastSageAtMs } = memory;
  const hasSage =
    usesProtection && timeMs >= lastSageAtMs + SAGE_PAUSE_MS && self.loadout.some(({ type }) => type === "sage");
  const isHunter = (id: string): boolean =>
    hunts.some(({ entityId, huntPhase }) => entityId === id && huntPhase === "hunting");
  if (
    hasSage &&
    view.entities.some(({ id, position }) => isHunter(id) && groundDistance(position, self.position) <= PANIC_TILES)
  ) {
    actions.push({ type: "applyProtection", itemType: "sage" });
    lastSageAtMs = timeMs;
  }
  if (rememberedTile(tiles, self.position) !== "hidingSpot") {
    tiles = rememberTiles(tiles, view);
    actions.push(...followRoute(coverRoute(tiles, self.position, memory)));
  }
  return { actions, memory: { ...memory, tiles, lastSageAtMs } };
}

/** The route to the nearest hiding spot or safely distant tile, or into the unknown if the bot knows of neither. */
function coverRoute(tiles: TileMemory, from: Position, { haunt, sightings }: Memory): Route | null {
  const isCover = (tile: Position): boolean => {
    const known = rememberedTile(tiles, tile);
    return known === "hidingSpot" || (known === "ground" && sightings > 0 && groundDistance(tile, haunt) >= SAFE_TILES);
  };
  return routeTo(tiles, from, isCover) ?? routeIntoUnknown(tiles, from);
}

function leave(view: PlayerView, memory: Memory): Decision {
  const tiles = rememberTiles(memory.tiles, view);
  return { actions: followRoute(routeOut(tiles, view.self.position)), memory: { ...memory, tiles } };
}
