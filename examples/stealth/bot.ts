import { findPath, type GameMap, type Position } from "wardlight";
import { type BotAction, type BotView, defineBot } from "wardlight/sim";
import * as z from "zod/mini";
import { heist } from "./heist.js";
import { reaches } from "./sconces.js";
import { isKey } from "./thief.js";
import { tilesBetween } from "./tiles.js";

type View = BotView<typeof heist>;
type Move = BotAction<typeof heist>;

/** Tactics for `wardlight search` to choose among. */
const options = z.object({
  sneaks: z._default(z.boolean(), true),
  douses: z._default(z.boolean(), true),
  /** How far out of its way it goes, in tiles, to avoid one tile that is lit. */
  litCost: z._default(z.number().check(z.gte(0), z.lte(4)), 1),
});

/** The same, for a tile that is watched. */
const WATCHED_COST = 20;

/** Goes for the key and then the stairs, by the darkest way. It remembers the last floor whose key it took. */
export const burglar = defineBot({
  ruleset: heist,
  options,
  think(view, lootedFloor: number | undefined, _random, { options: { sneaks, douses, litCost } }) {
    const { self, custom } = view;
    const memory = self.inventory.some(isKey) ? custom.floor : (lootedFloor ?? 0);
    const move = deed(view, douses) ?? walk(view, memory === custom.floor ? ["stairs", "exit"] : ["key"], litCost);
    return { actions: [{ type: "updatePlayer", sneaking: sneaks }, ...(move ? [move] : [])], memory };
  },
});

/** What is worth stopping for. */
function deed({ self, custom, monsters, groundItems }: View, douses: boolean): Move | undefined {
  const tilesTo = ({ position }: { readonly position: Position }) => tilesBetween(self.position, position);
  const key = groundItems.find((lying) => isKey(lying.item) && tilesTo(lying) <= 1);
  if (key) return { type: "pickUpItem", itemId: key.item.id };
  const victim = monsters.find((monster) => !monster.alerted && tilesTo(monster) <= 1);
  if (victim) return { type: "attackMonster", monsterId: victim.id };
  const lurker = monsters.find(
    (monster) => monster.kind === "lurker" && tilesTo(monster) <= Math.min(4, custom.throwTiles),
  );
  const isHeldOff = groundItems.some(({ item }) => item.type === "torch" && item.lit);
  const hasTorch = self.inventory.some(({ type }) => type === "torch");
  if (lurker && hasTorch && !isHeldOff) return { type: "heist/throw", position: lurker.position };
  return douses && custom.sconces.some((sconce) => sconce.lit && reaches(self.position, sconce))
    ? { type: "heist/douse" }
    : undefined;
}

/** One step towards a marker of these names. It waits rather than walk into a guard's sight. */
function walk(view: View, names: readonly string[], litCost: number): Move | undefined {
  const { self, custom, monsters, tiles } = view;
  const goal = custom.plan?.markers.find(({ name }) => names.includes(name));
  const to = custom.plan && goal && darkestWay(view, custom.plan, goal.position, litCost)?.at(1);
  if (!to) return undefined;
  const isThere = ({ position }: { readonly position: Position }) => tilesBetween(position, to) === 0;
  if (tiles.find(isThere)?.terrain === "lockedDoor") return { type: "heist/unlock", position: to };
  const foe = monsters.find(isThere);
  if (foe) return { type: "attackMonster", monsterId: foe.id };
  const isWatched = (position: Position) =>
    custom.guards.some(({ watched }) => watched.some((tile) => tilesBetween(tile, position) === 0));
  return isWatched(to) && !isWatched(self.position) ? undefined : { type: "movePlayer", to };
}

function darkestWay(
  { self, custom, tiles }: View,
  plan: GameMap,
  goal: Position,
  litCost: number,
): readonly Position[] | undefined {
  const indexOf = ({ x, y }: Position) => y * plan.width + x;
  const costs = new Map<number, number>();
  for (const { position, brightness } of tiles) if (brightness > 0) costs.set(indexOf(position), litCost);
  for (const tile of custom.guards.flatMap(({ watched }) => watched)) costs.set(indexOf(tile), WATCHED_COST);
  // The way to the stairs leads through the locked door.
  const map = { ...plan, rows: plan.rows.map((row) => row.replaceAll("*", "+")) };
  const extraCost = (tile: Position) => costs.get(indexOf(tile)) ?? 0;
  return findPath(map, self.position, goal, { extraCost })?.tiles;
}
