import { isCustomType } from "../../moves/player-actions.js";
import { html, type Markup } from "../pages/html.js";
import { type Coverage, FORBIDDEN } from "../play/coverage.js";
import { formatCount } from "../words/format.js";
import { section } from "./blocks.js";
import { tableParts } from "./table-markup.js";
import type { Table } from "./tables.js";

/** The others are in the JSON. */
const MOST_CODES = 3;

/** A ruleset's actions come first, even if nobody sent them. Few games use all of the library's, so those may be missing. */
export function coverageTable(actions: Coverage): Table {
  const rows = Object.entries(actions)
    .filter(([type, { accepted, refused }]) => isCustomType(type) || accepted > 0 || Object.keys(refused).length > 0)
    .sort(([a], [b]) => Number(isCustomType(b)) - Number(isCustomType(a)))
    .map(([type, { accepted, refused }]) => [type, formatCount(accepted), refusalsOf(refused)]);
  return { head: ["action", "accepted", "refused"], rows };
}

/** The commonest code first. */
function refusalsOf(refused: Readonly<Record<string, number>>): string {
  const codes = Object.entries(refused).sort(([, a], [, b]) => b - a);
  const others = codes.slice(MOST_CODES).reduce((sum, [, count]) => sum + count, 0);
  const named = codes.slice(0, MOST_CODES).map(([code, count]) => `${formatCount(count)} ${code}`);
  return [...named, ...(others > 0 ? [`${formatCount(others)} more`] : [])].join(", ") || "0";
}

export function coverageSection(actions: Coverage): Markup[] {
  const table = coverageTable(actions);
  const note = [
    "What the players sent, over all that was played, with the code of each refusal.",
    "The library's actions that nobody sent are left out.",
    Object.values(actions).some(({ refused }) => FORBIDDEN in refused) &&
      `"${FORBIDDEN}" comes from a player's forbid, with which an audit takes each action away in turn.`,
  ];
  return table.rows.length === 0 ? [] : [section("Actions", note, html`${tableParts(table)}`)];
}
