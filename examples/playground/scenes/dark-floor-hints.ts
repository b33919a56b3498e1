import { type GameState, lightAt, type Monster, type PlayerView, type Position } from "wardlight";
import { kingMoves, mapOf, marked, sameTile } from "../game/map.js";
import type { Moment } from "../game/moment.js";
import type { Hint } from "./scene.js";
import { holdsFlame, pebble, take, torch, torchesOf } from "./tools.js";
import type { Wording } from "./wording.js";

/** The goblin who shows what the scene is about: it waits in the dark, and lights its torch when it hears a pebble. */
export const LOOKOUT_ID = "monster-1";
/** Where the pebble's key throws from the start. A torch there falls one tile short of showing the player. */
const LURE: Position = { x: 10, y: 9 };

/** The lookout, for as long as it has yet to light its torch. */
export function unlitLookout({ monsters }: GameState): Monster | undefined {
  return monsters.find(({ id, pocketConsumable: item }) => id === LOOKOUT_ID && item?.type === "torch" && !item.lit);
}

export function darkFloorHint(view: PlayerView, { state }: Moment, words: Wording): Hint {
  const { self, groundItems } = view;
  const [stairs] = marked(mapOf(state), "exit");
  const hasTorch = torchesOf(self).length > 0;
  const isOnStairs = sameTile(self.position, stairs);
  if (isOnStairs && hasTorch) return { text: `To go down, ${words.use(torch)} and light the way.` };
  const threat = threatHint(view, state, words);
  if (threat) return threat;
  if (holdsFlame(self)) return { text: `The flame shows you from afar: ${words.use(torch)} to put it out.` };
  if (hasTorch) return { text: "Now slip through the dark to the stairs, top right.", spot: stairs };
  if (groundItems.length > 0) {
    const byKey = words.keys ? `, or stand beside it and ${words.use(take)}` : "";
    return { text: `A dropped torch! To take it, ${words.point} it${byKey}.`, spot: groundItems[0].position };
  }
  if (isOnStairs) return { text: "You need a torch to go down. Come back with one." };
  return lureHint(view, state, words) ?? bearerHint(view, words);
}

function threatHint({ self, monsters }: PlayerView, { config }: GameState, words: Wording): Hint | undefined {
  const foe = monsters.find(({ position }) => kingMoves(self.position, position) <= 1);
  if (!foe) return undefined;
  const blowsNeeded = Math.ceil(foe.hp / config.players.damage);
  // Blows are traded about one for one.
  const { damage, speed } = config.monsters[foe.kind];
  if (blowsNeeded * damage * speed >= self.hp) {
    return { text: `The ${foe.kind} is too strong for you. Run${speed <= 1 ? ": you are faster" : ""}.` };
  }
  return { text: `The ${foe.kind} is upon you. To fight, ${howToFight(words)}.`, spot: foe.position };
}

function lureHint({ self }: PlayerView, state: GameState, words: Wording): Hint | undefined {
  const lookout = unlitLookout(state);
  if (!lookout || !state.config.monsters[lookout.kind].torch?.lightChance) return undefined;
  const { min, max } = state.config.torches.lightDistance;
  const tiles = kingMoves(self.position, lookout.position);
  if (tiles < min || tiles > max) return undefined;
  if (lightAt(state, self.position) >= state.config.monsters[lookout.kind].minVisibleBrightness) {
    return { text: "In the light they need no torch to see you. Find the dark." };
  }
  if (lookout.alerted) return { text: "Something is searching. Keep to the dark, and watch." };
  const how = words.keys ? `face it and ${words.use(pebble)}` : `${words.use(pebble)}, then the marker`;
  return { text: `Something waits in the dark. To throw a pebble at the marker, ${how}.`, spot: LURE, tool: pebble };
}

function bearerHint({ self, monsters }: PlayerView, words: Wording): Hint {
  const bearer = monsters
    .filter(({ hasLitTorch }) => hasLitTorch)
    .toSorted((a, b) => kingMoves(self.position, a.position) - kingMoves(self.position, b.position))
    .at(0);
  if (!bearer) return { text: "Find a monster with a torch. Its light gives it away." };
  const news = bearer.id === LOOKOUT_ID ? "lit a torch to search" : "has a torch";
  return { text: `The ${bearer.kind} ${news}. Fight it for the flame: ${howToFight(words)}.`, spot: bearer.position };
}

function howToFight({ keys }: Wording): string {
  return keys ? "walk into it with WASD or the arrows, or click it" : "tap it";
}
