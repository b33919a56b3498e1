import { findPath, type GameMap, type Position, terrainAt } from "wardlight";
import { type BotAction, defineBot } from "wardlight/sim";
import * as z from "zod/mini";
import { deduceKind, tilesApart, type View } from "./clues.js";
import { middleOf, placesOf, switchesOf } from "./places.js";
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

/** Mends the fuse, finds the cold room and lights it. It leaves once the readings are in and the ghost has a name. */
export const ghostHunter = defineBot({
  ruleset: haunting,
  options,
  think(view, previous: Memory | undefined, random, { options: { panicTiles } }) {
    const { floorPlan: house, room } = view.custom;
    if (house === null) throw new Error("The ghost hunter needs a map.");
    const { last, roomIds: untried } = previous ?? firstMemory(view, house, random);
    const roomIds = room?.isCold ? [room.id] : untried.filter((id) => id !== room?.id);
    const actions = [
      ...writeJournal(last, view),
      ...workFlashlight(view),
      ...(view.hunts.length > 0 ? meetHunt(view, house, panicTiles) : workCase(view, house, roomIds[0])),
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

/** The dark costs sanity, but in a hunt a flashlight gives its holder away. */
function workFlashlight({ self, custom, hunts }: View): Move[] {
  const on = hunts.length === 0 && !(custom.powerOn && custom.room?.switchedOn);
  return on === self.electronics ? [] : [{ type: "haunting/setFlashlight", on }];
}

/** With sage it stands its ground until the ghost has a name, to see how it runs. Otherwise it hides. */
function meetHunt(view: View, house: GameMap, panicTiles: number): Move[] {
  const { self, custom, entities, smoke } = view;
  // Outside the house, the locked front door is shelter enough.
  if (custom.room === null && terrainAt(house, self.position) === "floor") return [];
  const hide = () => walk(routeTo(house, self.position, placesOf(house, "closet")));
  if (!carries(view, "sage")) return hide();
  const isCornered = entities.some(({ position }) => tilesApart(position, self.position) <= panicTiles);
  // While a friend's smoke hangs, the ghost is blind already.
  if (isCornered && smoke.length === 0) return [{ type: "applyProtection", itemType: "sage" }];
  return custom.suspect === null ? [] : hide();
}

function workCase(view: View, house: GameMap, roomId: string): Move[] {
  const { self, custom } = view;
  const goAndDo = (places: readonly Position[], ...deeds: Move[]): Move[] => {
    const route = routeTo(house, self.position, places);
    return route.length > 0 ? walk(route) : deeds;
  };
  if (custom.readingsWanted === 0 && custom.suspect !== null)
    return goAndDo(placesOf(house, "van"), { type: "haunting/driveOff" });
  if (!custom.powerOn) return goAndDo(placesOf(house, "fuseBox"), { type: "haunting/resetFuse" });
  if (!custom.room?.isCold || !custom.room.switchedOn)
    return goAndDo(switchesOf(house, roomId), { type: "haunting/setSwitch", roomId, on: true });
  const room = house.rooms.find(({ id }) => id === roomId);
  // All that is left is to wait for the readings.
  if (!room || !carries(view, "crucifix")) return [];
  const position = middleOf(room);
  return goAndDo([position], { type: "applyProtection", itemType: "crucifix", position });
}

function carries({ self }: View, item: "sage" | "crucifix"): boolean {
  return self.loadout.some(({ type }) => type === item);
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
