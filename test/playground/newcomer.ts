import { findPath, watchedTiles } from "wardlight";
import { kingMoves, tileOf } from "../../examples/playground/game/map.js";

/** Frames as long as the page allows, so that a game takes few of them. */
export const FRAME_MS = 100;
const STEP_MS = 400;
const MOST_LOOKS = 300;

const NAMES = [
  [/slowed it/, "spirit"],
  [/full speed/, "demon"],
  [/untouched|Guess/, "wraith"],
];

/**
 * Plays to the end as someone who knows nothing but the hint, its marker and the floor plan, and who takes
 * `readingMs` over each new hint. Returns the hints in the order in which they came.
 *
 * `hands` work the game, on a page or without one: `look`, `wait`, `enter` and `name`, and then `press` for a
 * keyboard, or `tapTool` and `tapTile` for a touch screen.
 */
export async function followHints(hands, readingMs) {
  const hints = [];
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const seen = await hands.look();
    if (seen.isOver) return hints;
    if (hints.includes(seen.text)) {
      await obey(hands, seen);
      await hands.wait(STEP_MS);
    } else {
      hints.push(seen.text);
      await hands.wait(readingMs);
    }
  }
  throw new Error(`The hints led to no end:\n${hints.join("\n")}`);
}

async function obey(hands, { text, spot, state }) {
  if (state.phase === "equipment") return hands.enter();
  if (/journal/.test(text)) return hands.name(NAMES.find(([clue]) => clue.test(text))[1]);
  if (/watch|keep still|run if/i.test(text)) return;

  const here = tileOf(state.players[0].position);
  const key = /press (\w)\b/.exec(text)?.[1];
  const tool = /tap ([A-Z]\w*(?: light)?)/.exec(text)?.[1];
  const isTooFar = /stand beside/.test(text) && kingMoves(here, spot) > 1;
  if (key && !isTooFar) return hands.press(key.toLowerCase());
  if (tool) await hands.tapTool(tool);
  if (!spot) return;
  if (hands.tapTile) return hands.tapTile(spot, state);
  const isRed = redTiles(state);
  const next = wayTo(state, spot, isRed).at(1);
  if (!next) return;
  // An arrow makes no diagonal step, so the tile that it leads to may be another.
  const step = next.x === here.x ? next : { x: next.x, y: here.y };
  const mustWait = !/fight|keep moving/.test(text) && isRed(step) && !isRed(here);
  if (!mustWait) await hands.press(arrowToward(here, step));
}

function redTiles(state) {
  const guards = state.ruleset ? state.monsters.filter(({ kind }) => kind === "guard") : [];
  const red = guards.flatMap(({ id }) => watchedTiles(state, id));
  return (tile) => red.some((each) => kingMoves(each, tile) === 0);
}

/** It keeps off the red tiles where it can. To something in a wall, it leads through the nearest tile beside that. */
function wayTo(state, spot, isRed) {
  const extraCost = (tile) => (isRed(tile) ? 20 : 0);
  const from = (tile) => findPath(state, state.players[0].position, tile, { extraCost })?.tiles;
  const { x, y } = spot;
  const sides = [-1, 1].flatMap((by) => [from({ x: x + by, y }), from({ x, y: y + by })]).filter(Boolean);
  return from(spot) ?? [...sides.sort((a, b) => a.length - b.length)[0], spot];
}

function arrowToward(from, to) {
  if (to.x !== from.x) return to.x > from.x ? "ArrowRight" : "ArrowLeft";
  return to.y > from.y ? "ArrowDown" : "ArrowUp";
}
