import { findPath, type GameMap, type Position } from "wardlight";
import { type BotAction, defineBot } from "wardlight/sim";
import * as z from "zod/mini";
import { deduceKind, tilesApart, type View } from "./clues.js";
import { placesOf, switchesOf } from "./places.js";
import { haunting } from "./ruleset.js";

interface Memory {
  /** The rooms that may yet be the ghost's, in the order in which it will try them. */
  readonly roomIds: readonly string[];
  readonly last: View;
}

type Move = BotAction<typeof haunting>;

const options = z.object({
  /** How near a ghost comes before it burns sage: late by default, since a stalker shows itself only in the chase. */
  panicTiles: z._default(z.number().check(z.gte(1), z.lte(5)), 2),
});

/** Finds the cold room, lights it and watches. It meets a hunt with sage, and leaves once the ghost has a name. */
export const ghostHunter = defineBot({
  ruleset: haunting,
  options,
  think(view, previous: Memory | undefined, random, { options: { panicTiles } }) {
    const { floorPlan: house, room, suspect } = view.custom;
    if (house === null) throw new Error("The ghost hunter needs a map.");
    const { last, roomIds: untried } = previous ?? firstMemory(view, house, random);
    const roomIds = room?.isCold ? [room.id] : untried.filter((id) => id !== room?.id);
    const actions = [
      ...writeJournal(last, view),
      ...burnSageIfCornered(view, panicTiles),
      ...(suspect === null && hasSage(view) ? investigate(view, house, roomIds[0]) : retreat(view, house)),
    ];
    return { actions, memory: { roomIds, last: view } };
  },
});

function firstMemory(view: View, house: GameMap, random: () => number): Memory {
  const roomIds = house.rooms.map(({ id }) => id);
  // Each bot begins its round at a room of its own choice, so the team mostly splits up.
  const first = Math.floor(random() * roomIds.length);
  return { roomIds: [...roomIds.slice(first), ...roomIds.slice(0, first)], last: view };
}

function writeJournal(last: View, view: View): Move[] {
  const kind = deduceKind(last, view);
  return kind === null || kind === view.custom.suspect ? [] : [{ type: "haunting/nameGhost", kind }];
}

function burnSageIfCornered(view: View, panicTiles: number): Move[] {
  const isCornered = view.entities.some(({ position }) => tilesApart(position, view.self.position) <= panicTiles);
  // While a friend's smoke hangs, the ghost is blind already.
  return isCornered && view.smoke.length === 0 && hasSage(view) ? [{ type: "applyProtection", itemType: "sage" }] : [];
}

function investigate({ self, custom }: View, house: GameMap, roomId: string): Move[] {
  const isLit = custom.powerOn && custom.room?.switchedOn === true;
  const moves = walk(routeTo(house, self.position, switchesOf(house, roomId)));
  if (self.electronics === isLit) moves.push({ type: "haunting/setFlashlight", on: !isLit });
  if (custom.room?.isCold && !isLit) moves.push({ type: "haunting/setSwitch", roomId, on: true });
  return moves;
}

/** To the van, or to a hiding spot while a hunt has the front door locked. */
function retreat({ self, hunts }: View, house: GameMap): Move[] {
  const toVan = routeTo(house, self.position, placesOf(house, "van"));
  const doors = placesOf(house, "frontDoor");
  const isShutIn = hunts.length > 0 && toVan.some((tile) => doors.some((door) => tilesApart(door, tile) === 0));
  const route = isShutIn ? routeTo(house, self.position, placesOf(house, "closet")) : toVan;
  const moves = walk(route);
  if (self.electronics) moves.push({ type: "haunting/setFlashlight", on: false });
  if (!isShutIn && toVan.length === 0) moves.push({ type: "haunting/driveOff" });
  return moves;
}

function hasSage({ self }: View): boolean {
  return self.loadout.some(({ type }) => type === "sage");
}

/** The tiles ahead, on the way to the nearest of the goals. */
function routeTo(house: GameMap, from: Position, goals: readonly Position[]): Position[] {
  const paths = goals.flatMap((goal) => findPath(house, from, goal) ?? []);
  return (
    paths
      .sort((a, b) => a.cost - b.cost)
      .at(0)
      ?.tiles.slice(1) ?? []
  );
}

function walk(route: readonly Position[]): Move[] {
  return route.map((to) => ({ type: "movePlayer", to }));
}
