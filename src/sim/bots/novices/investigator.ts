import { groundDistance, tileOf } from "../../../grid/position.js";
import type { PlayerAction, PlayerView, Position } from "../../../index.js";
import { type Atlas, BLANK_ATLAS, cellAt, chart, GROUND, HIDING_SPOT } from "../atlas.js";
import type { Bot, BotDecision } from "../bot.js";
import { keepTorchLit } from "../habits.js";
import { followRoute } from "../routes.js";
import { exploringRoute, findRoute, leavingRoute, type NoviceMemory, randomBearing, routeTowards } from "./route.js";

interface Memory extends NoviceMemory {
  /** The mean of the places where it has seen an entity. */
  readonly haunt: Position;
  readonly sightings: number;
  readonly lastSageAtMs: number;
}

type Decision = BotDecision<Memory>;

/** Enough glimpses for their mean to lie near the middle of where the entity roams. */
const SIGHTINGS_WANTED = 20;
/** Every point is this near to the centre of its tile. */
const POST_TILES = 0.75;
/** A hunter this near arrives before the bot thinks twice more. */
const PANIC_TILES = 3.5;
/** By default, the time for which sage blinds: a second bundle within it would be wasted. */
const SAGE_PAUSE_MS = 5000;

/**
 * Searches for an entity, watches where it roams, and stands guard there. It hides from a hunt. If it uses protection,
 * it places a crucifix and salt in the middle of the haunt, and burns sage when a hunter comes close.
 */
export function investigating(usesProtection: boolean): Bot<Memory> {
  return (view, previous, random, context) => {
    const memory = previous ?? {
      atlas: BLANK_ATLAS,
      bearing: randomBearing(random),
      haunt: view.self.position,
      sightings: 0,
      lastSageAtMs: -SAGE_PAUSE_MS,
    };
    const isLeaving = view.timeMs >= (context.leaveAtMs ?? Number.POSITIVE_INFINITY);
    const decide = (): Decision => {
      if (view.hunts.length > 0) return takeCover(view, memory, usesProtection);
      if (isLeaving) return leave(view, memory);
      return memory.sightings < SIGHTINGS_WANTED ? search(view, memory, random) : guard(view, memory, usesProtection);
    };
    const decision = decide();
    return { actions: [...keepTorchLit(view), ...decision.actions], memory: decision.memory };
  };
}

function search(view: PlayerView, memory: Memory, random: () => number): Decision {
  const { self, entities } = view;
  const atlas = chart(memory.atlas, view);
  if (entities.length > 0) {
    const sightings = memory.sightings + 1;
    const { x, y } = memory.haunt;
    const seen = entities[0].position;
    const haunt = { x: x + (seen.x - x) / sightings, y: y + (seen.y - y) / sightings };
    return {
      actions: followRoute(routeTowards(atlas, self.position, haunt, 1)),
      memory: { ...memory, atlas, haunt, sightings },
    };
  }
  if (memory.sightings > 0) {
    return { actions: followRoute(routeTowards(atlas, self.position, memory.haunt, 1)), memory: { ...memory, atlas } };
  }
  const onward = exploringRoute(atlas, self.position, { bearing: memory.bearing });
  if (onward) return { actions: followRoute(onward), memory: { ...memory, atlas } };
  // The entity was elsewhere each time: forget the house, and go through it again another way.
  return { actions: [], memory: { ...memory, atlas: BLANK_ATLAS, bearing: randomBearing(random) } };
}

/** At its post it reads nothing that takes sight to work out, which is what makes a long haunting quick to play. */
function guard(view: PlayerView, memory: Memory, usesProtection: boolean): Decision {
  const { self, placedItems } = view;
  const { atlas, haunt } = memory;
  const route =
    groundDistance(tileOf(self.position), haunt) <= POST_TILES
      ? []
      : (routeTowards(atlas, self.position, haunt, POST_TILES) ?? routeTowards(atlas, self.position, haunt, 2));
  if (route !== undefined && route.length > 0) {
    return { actions: followRoute(route), memory: { ...memory, atlas: chart(atlas, view) } };
  }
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
  let { atlas, lastSageAtMs } = memory;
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
  const { x, y } = tileOf(self.position);
  if (cellAt(atlas, x, y) !== HIDING_SPOT) {
    atlas = chart(atlas, view);
    actions.push(...followRoute(coverRoute(atlas, self.position, memory)));
  }
  return { actions, memory: { ...memory, atlas, lastSageAtMs } };
}

/** Beyond the default range of a hunter's search and detection together. */
const SAFE_TILES = 17;

/** To the nearest hiding spot or safe distance. Knowing of neither, it runs on into the unknown. */
function coverRoute(
  atlas: Atlas,
  from: Position,
  { haunt, sightings, bearing }: Memory,
): readonly Position[] | undefined {
  const isGoal = (x: number, y: number): boolean => {
    const cell = cellAt(atlas, x, y);
    return cell === HIDING_SPOT || (cell === GROUND && sightings > 0 && groundDistance({ x, y }, haunt) >= SAFE_TILES);
  };
  return findRoute(atlas, from, { isGoal }) ?? exploringRoute(atlas, from, { bearing });
}

function leave(view: PlayerView, memory: Memory): Decision {
  const atlas = chart(memory.atlas, view);
  const route = leavingRoute(atlas, view.self.position, { bearing: memory.bearing });
  return { actions: followRoute(route), memory: { ...memory, atlas } };
}
