import { findPath, type Position } from "wardlight";
import { type BotAction, type BotView, defineBot } from "wardlight/sim";
import * as z from "zod/mini";
import { heist } from "./heist.js";
import { isKey } from "./thief.js";
import { tileOf, tilesBetween } from "./tiles.js";

type View = BotView<typeof heist>;
type Move = BotAction<typeof heist>;

interface Memory {
  readonly floor: number;
  /** The key stays in the lock, so the inventory cannot tell. */
  readonly tookKey: boolean;
  /** The way that it is following, from the tile that it stands on. */
  readonly route: readonly Position[];
}

/** Tactics for `wardlight search` to choose among. */
const options = z.object({
  sneaks: z._default(z.boolean(), true),
  /** How far out of its way it goes, in tiles, to avoid one tile that is lit. */
  litCost: z._default(z.number().check(z.gte(0), z.lte(4)), 1),
});

/** The same, for a tile that is watched. */
const WATCHED_COST = 20;
const LOOKAHEAD_TILES = 6;

/** Goes for the key and then the stairs, by the darkest way. */
export const burglar = defineBot({
  ruleset: heist,
  options,
  think(view, previous: Memory | undefined, _random, { options: { sneaks, litCost } }) {
    const { self, custom } = view;
    const { floor } = custom;
    const known = previous?.floor === floor ? previous : { tookKey: false, route: [] };
    const tookKey = known.tookKey || self.inventory.some(isKey);
    const route = keepOrPlan(view, known.route, tookKey ? ["stairs", "exit"] : ["key"], litCost);
    const actions: Move[] = [];
    if (self.sneaking !== sneaks) actions.push({ type: "updatePlayer", sneaking: sneaks });
    // With a lurker about, light is a friend.
    if (custom.canDouse && !view.monsters.some(({ kind }) => kind === "lurker")) actions.push({ type: "heist/douse" });
    const move = deed(view) ?? step(view, route.at(1));
    if (move) actions.push(move);
    return { actions, memory: { floor, tookKey, route } };
  },
});

/** What is worth stopping for. */
function deed({ self, custom, monsters, groundItems }: View): Move | undefined {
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
  return lurker && hasTorch && !isHeldOff ? { type: "heist/throw", position: lurker.position } : undefined;
}

/** It waits rather than walk into a guard's sight. */
function step(view: View, to: Position | undefined): Move | undefined {
  if (!to) return undefined;
  const isThere = ({ position }: { readonly position: Position }) => tilesBetween(position, to) === 0;
  if (view.tiles.find(isThere)?.terrain === "lockedDoor") return { type: "heist/unlock", position: to };
  const foe = view.monsters.find(isThere);
  if (foe) return { type: "attackMonster", monsterId: foe.id };
  return isWatched(view, to) && !isWatched(view, view.self.position) ? undefined : { type: "movePlayer", to };
}

/**
 * The way to a marker of these names. It keeps its old one until a guard watches the next steps. With a new one at
 * each step it would dither, since the way that it cannot see always looks the darker.
 */
function keepOrPlan(view: View, old: readonly Position[], names: readonly string[], litCost: number): Position[] {
  const goal = view.custom.plan?.markers.find(({ name }) => names.includes(name))?.position;
  if (!goal) return [];
  const here = old.findIndex((tile) => tilesBetween(tile, view.self.position) === 0);
  const rest = here < 0 ? [] : old.slice(here);
  const leadsThere = rest.length > 0 && tilesBetween(rest[rest.length - 1], goal) === 0;
  const isSafe = !rest.slice(1, LOOKAHEAD_TILES + 1).some((tile) => isWatched(view, tile));
  return leadsThere && isSafe ? rest : darkestWay(view, goal, litCost);
}

function darkestWay({ self, custom: { plan, guards }, tiles }: View, goal: Position, litCost: number): Position[] {
  if (!plan) return [];
  const indexOf = ({ x, y }: Position) => y * plan.width + x;
  const costs = new Float64Array(plan.width * plan.height);
  for (const { position, brightness } of tiles) if (brightness > 0) costs[indexOf(position)] = litCost;
  for (const { watched } of guards) for (const tile of watched) costs[indexOf(tile)] = WATCHED_COST;
  // The way to the stairs leads through the locked door.
  const map = { ...plan, rows: plan.rows.map((row) => row.replaceAll("*", "+")) };
  return findPath(map, self.position, goal, { extraCost: (tile) => costs[indexOf(tile)] })?.tiles ?? [];
}

function isWatched({ custom }: View, position: Position): boolean {
  const { x, y } = tileOf(position);
  return custom.guards.some(({ watched }) => watched.some((tile) => tile.x === x && tile.y === y));
}
