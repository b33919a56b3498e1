import type { Pace, Player } from "../model/actors.js";
import type { Config } from "../model/config.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editPlayer } from "../world/draft.js";

// The pace limits how fast a client's player walks and strikes. It is a token bucket: walking uses up time, and the
// clock gives it back up to `pace.burstMs`. Actions that may be done once a turn are given back when the turn ends.

const DIAGONAL_TILES = Math.SQRT2;

/** How far the player may walk now, at their present speed: walking or sneaking. */
export function tilesLeft(config: Config, player: Player): number {
  const speed = tilesPerMs(config, player.sneaking);
  if (speed === 0) return 0;
  const { usedMs = 0, stepTiles = 0 } = player.pace ?? {};
  return Math.max(stepTiles, (mostSavedMs(config, speed) - usedMs) * speed);
}

/** Charges a player the time that a walk took. `hurried` is the new value of the field of that name. */
export function payForWalk(draft: Draft, index: number, tiles: number, sneaking: boolean, hurried: boolean): void {
  const { config } = draft;
  const speed = tilesPerMs(config, sneaking);
  const { usedMs = 0, stepTiles = 0, spent, waitedMs } = draft.players[index].pace ?? {};
  // The used time is capped.
  // A game without a clock never gives time back, so the steps that its turns grant must not add up.
  const mostUsedMs = Math.max(usedMs, mostSavedMs(config, speed));
  setPace(draft, index, {
    usedMs: speed === 0 ? usedMs : Math.min(usedMs + tiles / speed, mostUsedMs),
    stepTiles: Math.max(0, stepTiles - tiles),
    spent,
    waitedMs,
    hurried,
  });
}

/** Gives back walking time. `ms` is a whole number, so the result is exact however the time is cut into frames. */
export function regainTime(draft: Draft, ms: number): void {
  for (let index = 0; index < draft.players.length; index++) {
    const { pace } = draft.players[index];
    if (pace?.usedMs === undefined) continue;
    // Written out, since a spread takes V8 many times as long, and this runs on every tick.
    const { usedMs, stepTiles, spent, waitedMs, hurried } = pace;
    setPace(draft, index, { usedMs: Math.max(0, usedMs - ms), stepTiles, spent, waitedMs, hurried });
  }
}

export function regainActions(draft: Draft): void {
  for (const [index, { pace }] of draft.players.entries())
    if (pace?.spent !== undefined) setPace(draft, index, { ...pace, spent: undefined });
}

/**
 * When the host ends a turn, each player gets their actions back and may take one step,
 * however little time has passed.
 */
export function grantTurn(draft: Draft): void {
  for (const [index, { pace }] of draft.players.entries()) {
    if (pace?.spent !== undefined || (pace?.usedMs !== undefined && pace.stepTiles !== DIAGONAL_TILES))
      setPace(draft, index, { ...pace, spent: undefined, stepTiles: DIAGONAL_TILES });
  }
}

/** No turn ends in the equipment phase, so a player gets their actions back once a turn's length has passed. */
export function regainWhilePacking(draft: Draft, ms: number): void {
  regainTime(draft, ms);
  const { turnMs } = draft.config.world;
  for (const [index, { pace }] of draft.players.entries()) {
    if (pace?.spent === undefined || turnMs === null) continue;
    const waitedMs = (pace.waitedMs ?? 0) + ms;
    setPace(draft, index, waitedMs < turnMs ? { ...pace, waitedMs } : { ...pace, spent: undefined });
  }
}

/** Stores only the fields that have an effect, so a player who has used nothing has no `pace` in the state. */
export function setPace(draft: Draft, index: number, { usedMs, stepTiles, spent, waitedMs, hurried }: Pace): void {
  const pace: Record<string, unknown> = {};
  if (usedMs) pace.usedMs = usedMs;
  if (usedMs && stepTiles) pace.stepTiles = stepTiles;
  if (spent) pace.spent = spent;
  if (spent && waitedMs) pace.waitedMs = waitedMs;
  if (hurried) pace.hurried = true;
  if (usedMs || spent || hurried) editPlayer(draft, index).pace = pace;
  else if (draft.players[index].pace) setOptional<Player>(editPlayer(draft, index), { pace: null });
}

function tilesPerMs({ pace, world }: Config, sneaking: boolean): number {
  return (sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond) / world.metersPerTile / 1000;
}

/**
 * The most walking time that a player can save up.
 * It always covers a step to any neighbouring tile, however slow they are.
 */
function mostSavedMs({ pace }: Config, speed: number): number {
  return Math.max(pace.burstMs, DIAGONAL_TILES / speed);
}
