import { roomNamed } from "../grid/map.js";
import { WardlightError } from "../kernel/errors.js";
import { show, suggest } from "../kernel/text.js";
import type { ActorId, Entity, Monster, Player } from "../model/actors.js";
import type { GameState, Serials } from "../model/state.js";
import { isRefusal, type Refusal, refuse } from "../model/step.js";
import { type Draft, indexIn } from "./draft.js";
import { indexOfKey, NOT_FOUND, openListDraft } from "./list-draft.js";
import { LISTS } from "./lists.js";

// Giving out ids, and finding things by them. The `find` functions are for reducers, which refuse an unknown id since
// its owner may just have died or left. The `require` functions are for queries, which throw.

export type Actor = Player | Monster | Entity;

interface Named {
  readonly id: string;
}

export function indexOfId(list: readonly Named[], id: string): number {
  return list.findIndex((member) => member.id === id);
}

export function findPlayer(state: GameState, playerId: string | undefined): number | Refusal {
  if (playerId === undefined) return onlyPlayer(state);
  const index = indexOfId(state.players, playerId);
  return index === NOT_FOUND ? refuse("noSuchPlayer", `There is no player ${show(playerId)}.`) : index;
}

export function findLivingPlayer(state: GameState, playerId: string | undefined): number | Refusal {
  const index = findPlayer(state, playerId);
  if (isRefusal(index) || state.players[index].alive) return index;
  return refuse("playerDead", `The player ${show(state.players[index].id)} is dead.`);
}

export function findEntity(state: GameState, entityId: string): number | Refusal {
  const index = indexOfId(state.entities, entityId);
  return index === NOT_FOUND ? refuse("noSuchEntity", `There is no entity ${show(entityId)}.`) : index;
}

export function findMonster(draft: Draft, monsterId: string): number | Refusal {
  const index = indexOfMonster(draft, monsterId);
  return index === NOT_FOUND ? refuseUnknownMonster(monsterId) : index;
}

export function refuseUnknownMonster(monsterId: string): Refusal {
  return refuse("noSuchMonster", `There is no monster ${show(monsterId)}. It may have died.`);
}

export function indexOfMonster(draft: Draft, id: string): number {
  return indexIn(draft, "monsters", id);
}

export function findLight(draft: Draft, lightId: string): number | Refusal {
  const index = indexIn(draft, "lights", lightId);
  return index === NOT_FOUND ? refuse("noSuchLight", `There is no light ${show(lightId)}.`) : index;
}

export function findLivingActor(draft: Draft, actor: ActorId): Actor | Refusal {
  const [list, index] =
    "playerId" in actor
      ? [draft.players, findLivingPlayer(draft, actor.playerId)]
      : "monsterId" in actor
        ? [draft.monsters, findMonster(draft, actor.monsterId)]
        : [draft.entities, findEntity(draft, actor.entityId)];
  return isRefusal(index) ? index : list[index];
}

/**
 * A function that finds actors in one state.
 * After its first few calls it indexes the monsters, so many calls stay cheap.
 */
export function actorFinder(state: GameState): (actor: ActorId) => Actor | undefined {
  const monsters = openListDraft(LISTS.monsters, state.monsters, () => undefined);
  return (actor) => {
    if ("monsterId" in actor) return state.monsters[indexOfKey(monsters, actor.monsterId)];
    return "playerId" in actor
      ? state.players[indexOfId(state.players, actor.playerId)]
      : state.entities[indexOfId(state.entities, actor.entityId)];
  };
}

export function refuseUnknownRoom({ map }: GameState, roomId: string): Refusal | undefined {
  if (roomNamed(map, roomId) !== undefined) return undefined;
  return refuse(
    "noSuchRoom",
    `There is no room ${show(roomId)}. ${suggest(roomId, map?.rooms.map(({ id }) => id) ?? [])}`,
  );
}

export function refuseUnknownItem(itemId: string): Refusal {
  return refuse("noSuchItem", `There is no item ${show(itemId)}.`);
}

export function refuseMissingItem(what: string, itemId: string | undefined): Refusal {
  return refuse(
    "noSuchItem",
    `The player carries no ${what}${itemId === undefined ? "" : ` with the id ${show(itemId)}`}.`,
  );
}

export function requireId(list: readonly Named[], id: unknown, subject: string): number {
  const index = indexOfId(list, id as string);
  if (index !== NOT_FOUND) return index;
  const fix = suggest(
    id,
    list.map((member) => member.id),
  );
  throw new WardlightError("unknownId", `${subject}: got ${show(id)}, which is not in this game. ${fix}`);
}

export function requirePlayer(state: GameState, playerId: unknown, subject: string): number {
  return playerId === undefined ? onlyPlayer(state) : requireId(state.players, playerId, `${subject}: playerId`);
}

function onlyPlayer({ players }: GameState): number {
  if (players.length === 1) return 0;
  const fix = suggest(
    undefined,
    players.map((player) => player.id),
  );
  const message = `may be left out only in a game with one player, and this one has ${players.length}. ${fix}`;
  throw new WardlightError("invalidInput", `playerId: ${message}`, [{ path: ["playerId"], message }]);
}

export function takeSerial(draft: Draft, counter: keyof Serials): number {
  const serials = { ...draft.serials };
  draft.serials = serials;
  return ++serials[counter];
}

/** An id such as `monster-3`, or the first one after it that is not taken. */
export function defaultId(stem: string, serial: number, isTaken: (id: string) => boolean): string {
  let number = serial;
  while (isTaken(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

export function refuseTakenId(id: string | undefined, isTaken: (id: string) => boolean): Refusal | undefined {
  return id !== undefined && isTaken(id) ? refuse("idTaken", `The id ${show(id)} is in use.`) : undefined;
}
