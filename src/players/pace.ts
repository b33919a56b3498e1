import type { Pace, Player } from "../model/actors.js";
import type { Config } from "../model/config.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editPlayer } from "../world/draft.js";

// What a player has left of their pace. Walking uses time, the clock gives it back, and a turn gives back the blow.

const DIAGONAL_TILES = Math.SQRT2;

/** How far the player may walk now, at their present gait. */
export function tilesLeft(config: Config, player: Player): number {
  const speed = tilesPerMs(config, player.sneaking);
  if (speed === 0) return 0;
  const { usedMs = 0, stepTiles = 0 } = player.pace ?? {};
  return Math.max(stepTiles, (mostInHandMs(config, speed) - usedMs) * speed);
}

/** Takes the time of a walk at the gait that `sneaking` says, and notes whether the player has `hurried` since. */
export function payForWalk(draft: Draft, index: number, tiles: number, sneaking: boolean, hurried: boolean): void {
  const { config } = draft;
  const speed = tilesPerMs(config, sneaking);
  const { usedMs = 0, stepTiles = 0, spent, waitedMs } = draft.players[index].pace ?? {};
  // The step that a turn grants runs up no debt, which a game without time could never pay off.
  const mostUsedMs = Math.max(usedMs, mostInHandMs(config, speed));
  setPace(draft, index, {
    usedMs: speed === 0 ? usedMs : Math.min(usedMs + tiles / speed, mostUsedMs),
    stepTiles: Math.max(0, stepTiles - tiles),
    spent,
    waitedMs,
    hurried,
  });
}

/** Taking whole milliseconds off a number is exact, so it makes no difference how the time is cut into frames. */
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

/** For a turn that the host ends, however little time it took. */
export function grantTurn(draft: Draft): void {
  for (const [index, { pace }] of draft.players.entries()) {
    if (pace?.spent !== undefined || (pace?.usedMs !== undefined && pace.stepTiles !== DIAGONAL_TILES))
      setPace(draft, index, { ...pace, spent: undefined, stepTiles: DIAGONAL_TILES });
  }
}

/** In the equipment phase no turn ever ends, so each player waits out the length of one. */
export function regainWhilePacking(draft: Draft, ms: number): void {
  regainTime(draft, ms);
  const { turnMs } = draft.config.world;
  for (const [index, { pace }] of draft.players.entries()) {
    if (pace?.spent === undefined || turnMs === null) continue;
    const waitedMs = (pace.waitedMs ?? 0) + ms;
    setPace(draft, index, waitedMs < turnMs ? { ...pace, waitedMs } : { ...pace, spent: undefined });
  }
}

/** Keeps only what counts, so that a player who has all of their pace has no `pace` in the state. */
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

/** However slow they are, a player can save up for a step to any neighbouring tile. */
function mostInHandMs({ pace }: Config, speed: number): number {
  return Math.max(pace.burstMs, DIAGONAL_TILES / speed);
}
