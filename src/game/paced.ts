import type { MoveInput, PlayerRef } from "../actions/inputs.js";
import type { WalkInput } from "../actions/walking.js";
import { atHeightOf, distance, type Position, sameTile } from "../grid/position.js";
import type { Player } from "../model/actors.js";
import { isRefusal, type Refusal, refuse } from "../model/step.js";
import { makeNoise } from "../monsters/alertness.js";
import { payForWalk, setPace, tilesLeft } from "../players/pace.js";
import type { Draft } from "../world/draft.js";
import { findLivingPlayer, indexOfId } from "../world/ids.js";
import { NOT_FOUND } from "../world/list-draft.js";
import type { CheckedAction } from "./ruleset-runtime.js";
import { refuseUnseen, withoutSecrets } from "./safe-refusals.js";

// The limits on an action that came from a client.
// An action that keeps to them is performed as the host's own would be.

type Perform = (action: CheckedAction) => Refusal | undefined;

/** Rounding must not refuse a client who walks at exactly their speed. */
const SLACK_TILES = 1e-6;

export function performPaced(draft: Draft, action: CheckedAction, perform: Perform): Refusal | undefined {
  const index = findLivingPlayer(draft, (action.input as PlayerRef).playerId);
  if (isRefusal(index)) return index;
  const player = draft.players[index];
  const performSafely: Perform = (allowed) =>
    refuseUnseen(draft, player, allowed) ?? withoutSecrets(draft, player, allowed, perform(allowed));
  if (!draft.config.pace.enabled) return performSafely(action);
  if (action.type === "movePlayer") return move(draft, player, action, performSafely);
  if (action.type === "walkPlayer") return walk(draft, player, action, performSafely);
  return action.oncePerTurn ? actOnce(draft, player, action, performSafely) : performSafely(action);
}

function move(draft: Draft, player: Player, action: CheckedAction, perform: Perform): Refusal | undefined {
  const { position: from } = player;
  const { to: aim } = action.input as MoveInput;
  if (draft.map !== null && aim.z !== undefined && aim.z !== (from.z ?? 0))
    return refuse("outOfReach", "On a map a player keeps their height.");
  const to = draft.map === null || aim.z === from.z ? aim : atHeightOf(from, aim.x, aim.y);
  const tiles = distance(from, to);
  if (tiles > tilesLeft(draft.config, player) + SLACK_TILES)
    return refuse("tooFast", "That is farther than the player can have walked by now.");
  // The player pays for the way that they really went, which a door may cut short, but never for more than they asked.
  const walked = (end: Position): number => Math.min(tiles, distance(from, end));
  return travel(draft, player, walked, () =>
    perform(to === aim ? action : { ...action, input: { ...action.input, to } }),
  );
}

function walk(draft: Draft, player: Player, action: CheckedAction, perform: Perform): Refusal | undefined {
  const { by: wish } = action.input as WalkInput;
  const wished = Math.sqrt(wish.x * wish.x + wish.y * wish.y);
  const left = tilesLeft(draft.config, player);
  const share = wished <= left + SLACK_TILES && left > 0 ? 1 : left / wished;
  if (!(share > 0)) return undefined;
  const by = { x: wish.x * share + 0, y: wish.y * share + 0 };
  return travel(
    draft,
    player,
    () => wished * share,
    () => perform({ ...action, input: { ...action.input, by } }),
  );
}

/** Performs a move with `go`, and charges the player its time. */
function travel(
  draft: Draft,
  { id, position: from, sneaking }: Player,
  tilesTo: (end: Position) => number,
  go: () => Refusal | undefined,
): Refusal | undefined {
  const refusal = go();
  const index = indexOfId(draft.players, id);
  if (refusal || index === NOT_FOUND) return refusal;
  const player = draft.players[index];
  const tiles = tilesTo(player.position);
  if (tiles === 0) return undefined;
  const { hurried = false } = player.pace ?? {};
  const entersTile = !sameTile(from, player.position);
  payForWalk(draft, index, tiles, sneaking, !sneaking || (hurried && !entersTile));
  // A player who hurried on a tile is heard leaving it.
  // Otherwise they could run across each and sneak only over its edge.
  const { stepVolume } = draft.config.noise;
  if (sneaking && entersTile && hurried && tiles < 1 - SLACK_TILES && stepVolume > 0)
    makeNoise(draft, player.position, stepVolume);
  return undefined;
}

function actOnce(draft: Draft, { id, pace }: Player, action: CheckedAction, perform: Perform): Refusal | undefined {
  const spent = pace?.spent ?? [];
  if (spent.includes(action.type)) return refuse("tooSoon", "The player has done that once in this turn already.");
  const refusal = perform(action);
  const index = indexOfId(draft.players, id);
  if (!refusal && index !== NOT_FOUND)
    setPace(draft, index, { ...draft.players[index].pace, spent: [...spent, action.type] });
  return refusal;
}
