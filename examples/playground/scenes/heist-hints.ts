import { findPath, type GameState, lightAt, type Position, type SeenMonster, terrainAt } from "wardlight";
import { sconcesOf } from "../../stealth/sconces.js";
import { isKey } from "../../stealth/thief.js";
import { kingMoves, mapOf, marked, sameTile, tilesOf } from "../game/map.js";
import type { Moment } from "../game/moment.js";
import { type HeistView, lockAt, SCONCE_OUT, throwTorch } from "./heist-tools.js";
import type { Hint } from "./scene.js";
import { holdsFlame, take, torch, torchesOf } from "./tools.js";
import type { Wording } from "./wording.js";

/** A room's width: the first sconce is mentioned until the player has left it behind. */
const FIRST_ROOM_TILES = 9;
/** What is as near as this matters more than a far goal. */
const CLOSE_TILES = 5;

export function heistHint(view: HeistView, moment: Moment, words: Wording): Hint {
  const goal = goalHint(view, moment.state, words);
  const hint =
    lurkerHint(view, words) ??
    fightHint(view, moment.state, goal, words) ??
    keyHint(view, words) ??
    sconceHint(view, moment, words);
  if (hint) return hint;
  const isHunted = view.custom.guards.some((guard) => guard.alerted && isClose(view, guard));
  return isHunted ? { ...goal, text: "A guard is searching. Get off the red tiles, and keep moving." } : goal;
}

function isClose({ self }: HeistView, { position }: { readonly position: Position }): boolean {
  return kingMoves(self.position, position) <= CLOSE_TILES;
}

function sconceHint({ self, custom }: HeistView, { state, log }: Moment, words: Wording): Hint | undefined {
  const first = sconcesOf(state).at(0);
  if (!first?.on || custom.floor > 1 || log.some(({ text }) => text === SCONCE_OUT)) return undefined;
  if (self.inventory.some(isKey) || kingMoves(self.position, first.position) > FIRST_ROOM_TILES) return undefined;
  return { text: `Light shows you to the guards. To put out the sconce, ${howToWork(words)}.`, spot: first.position };
}

function lurkerHint(view: HeistView, words: Wording): Hint | undefined {
  const lurker = view.monsters.find((monster) => monster.kind === "lurker" && isClose(view, monster));
  if (holdsFlame(view.self)) {
    return lurker ? undefined : { text: `The flame shows you to the guards: ${words.use(torch)} to put it out.` };
  }
  const isHeldOff = view.groundItems.some(({ item }) => item.type === "torch" && item.lit);
  if (!lurker || isHeldOff || torchesOf(view.self).length === 0) return undefined;
  const how = words.keys ? words.use(throwTorch) : `${words.use(throwTorch)}, then the marker`;
  return { text: `A lurker! It flees light. To throw a torch at it, ${how}.`, spot: lurker.position, tool: throwTorch };
}

/** The thief outruns the guards, so a fight is only for a lurker that bites, or for one in the way of the escape. */
function fightHint({ self, monsters }: HeistView, state: GameState, goal: Hint, words: Wording): Hint | undefined {
  const near = monsters.filter(({ alerted, position }) => alerted && kingMoves(self.position, position) <= 1);
  const isInWay = ({ position }: SeenMonster): boolean => {
    const extraCost = (tile: Position): number => (sameTile(tile, position) ? Number.POSITIVE_INFINITY : 0);
    const to = goal.spot && (lockAt(goal.spot, state)?.stand ?? goal.spot);
    return to !== undefined && !findPath(state, self.position, to, { extraCost });
  };
  const foe = near.find((monster) => isInWay(monster) || (monster.kind === "lurker" && !isLit(state, monster)));
  return foe && { text: `The ${foe.kind} is upon you. To fight, ${howToWork(words)}.`, spot: foe.position };
}

function isLit(state: GameState, { position }: SeenMonster): boolean {
  return lightAt(state, position) >= Number(state.config.custom?.fearBrightness);
}

function keyHint(view: HeistView, words: Wording): Hint | undefined {
  const key = view.groundItems.find((lying) => isKey(lying.item) && isClose(view, lying));
  const byKey = words.keys ? `, or stand beside it and ${words.use(take)}` : "";
  return key && { text: `There is the key. To take it, ${words.point} it${byKey}.`, spot: key.position };
}

function goalHint({ self, custom }: HeistView, state: GameState, words: Wording): Hint {
  const map = mapOf(state);
  const door = tilesOf(map).find((tile) => terrainAt(state, tile) === "lockedDoor");
  if (!door) {
    const spot = [...marked(map, "stairs"), ...marked(map, "exit")].at(0);
    return { text: custom.floor < custom.floors ? "The door is open. Take the stairs." : "The way out is open.", spot };
  }
  return self.inventory.some(isKey)
    ? { text: `You have the key. To unlock the iron door, ${howToWork(words)}.`, spot: door }
    : { text: "Slip to the key. Keep off the red tiles: there a guard sees you.", spot: marked(map, "key").at(0) };
}

function howToWork({ keys }: Wording): string {
  return keys ? "walk into it with WASD or the arrows, or click it" : "tap it";
}
