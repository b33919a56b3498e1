import type { Data, Offset, Position } from "../../index.js";

/** How a learned bot plays. It is plain JSON. */
export interface Policy {
  readonly format: "wardlight-policy";
  readonly formatVersion: 1;
  /** The name of the ruleset that it plays, or `null` for the stock game. */
  readonly ruleset: string | null;
  /** The size of the map. With it, a flat list in `view.custom` can be read as a row, a column or a grid of tiles. */
  readonly mapSize?: { readonly width: number; readonly height: number };
  /** The ruleset's actions that move the player. */
  readonly moves?: readonly PolicyMove[];
  /** Each thought decides on the verbs of these rules, in the order in which they first appear. */
  readonly rules: readonly PolicyRule[];
}

/**
 * A reason for or against doing something. The rules of one verb add up to a score for each way to do it, and doing
 * nothing scores 0. The bot draws one of these by lot, with odds of e to the power of its score.
 */
export interface PolicyRule {
  /** The verb: one of the library's, such as `"walk"`, or the type of one of the ruleset's actions. */
  readonly do: string;
  /** The rule counts only for the choices that have these fields. */
  readonly input?: Data;
  /** A sense of each choice, such as `"distance.markers.exit"`, by which the weight is multiplied. */
  readonly per?: string;
  /** The rule counts only while all of these hold. */
  readonly when?: readonly PolicyCondition[];
  readonly weight: number;
}

/** A test of one number that the player can tell, such as `"hp"` or `"custom.gold"`. */
export interface PolicyCondition {
  readonly sense: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** Where an action takes the player: `by` an offset, `to` a tile, or, with neither, to the place that it names. */
export interface PolicyMove {
  readonly do: string;
  readonly input?: Data;
  readonly by?: Offset;
  readonly to?: Position;
}

export const FORMAT = "wardlight-policy";
export const FORMAT_VERSION = 1;
export const MOST_MOVES = 64;

export function policyOf(ruleset: string | undefined, parts: Pick<Policy, "mapSize" | "moves" | "rules">): Policy {
  return { format: FORMAT, formatVersion: FORMAT_VERSION, ruleset: ruleset ?? null, ...parts };
}

/** Whether some options of the verb move the player. */
export function isMoving({ moves = [] }: Policy, verb: string): boolean {
  return verb === "walk" || moves.some((move) => move.do === verb);
}
