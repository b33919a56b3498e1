import { sameTile } from "../../grid/position.js";
import type { CustomAction } from "../../index.js";
import { isCustomType } from "../../moves/player-actions.js";
import { beginningsOf, type Line } from "../explore/line.js";
import { thingsNamed } from "../policy/knowledge.js";
import type { PolicyRule } from "../policy/policy.js";
import { senseOf } from "../policy/senses.js";
import { inputOf, type Moment, momentOf } from "./moments.js";

/** A move that the explorer saw work, in the terms of a policy. */
export interface Sighting {
  readonly rule: PolicyRule;
  readonly before: Moment;
  /** The names of the place where it was made, if the player had gone there. */
  readonly places: readonly string[];
  /** Whether the player left the game by it, alive. */
  readonly isFinal: boolean;
  readonly changes: readonly { readonly sense: string; readonly from: number; readonly to: number }[];
}

/** These change with any walk or wait, and so are no move's doing. */
const INCIDENTAL_SENSES = /^(seconds|distance|count\.(?!custom))/;

/** Of the line's last move, if a rule can say it. */
export function sightingOf(line: Line): Sighting[] {
  if (line.last === undefined) return [];
  const { from, player } = line.last;
  const before = momentAt(from, player);
  const rule = ruleOf(line, before);
  if (rule === undefined) return [];
  const after = line.run.players[player].fate === "alive" ? momentAt(line, player) : before;
  const changes = [...new Set([...before.senses, ...after.senses])]
    .filter((sense) => !INCIDENTAL_SENSES.test(sense))
    .map((sense) => ({ sense, from: senseOf(before.situation, sense), to: senseOf(after.situation, sense) }))
    .filter((change) => change.from !== change.to);
  return [{ rule, before, places: placesOf(line), isFinal: line.run.players[player].fate === "escaped", changes }];
}

function ruleOf({ run, last }: Line, before: Moment): PolicyRule | undefined {
  switch (last?.move.verb) {
    case "go":
    case "wait":
    case "light":
    case "douse":
      return { do: last.move.verb };
    case "pickUp":
      return { do: "pickUp", at: `items.${last.move.item}` };
    case "strike":
      return { do: "strike", at: `monsters.${last.move.kind}` };
    case "drop":
    case "use":
      return { do: last.move.verb, item: last.move.item };
    case "choose": {
      const choice = run.actions.findLast(({ type }) => type === last.sent) as CustomAction;
      if (!isCustomType(last.sent)) return undefined;
      const input = inputOf(choice, before);
      return { do: last.sent, ...(input && { input }) };
    }
    default:
      return undefined;
  }
}

/** The names of the tile to which the player last walked. */
function placesOf(line: Line): string[] {
  const walk = beginningsOf(line).findLast(({ last }) => ["go", "pickUp", "strike"].includes(last?.move.verb ?? ""));
  if (walk?.last === undefined || walk.last.move.verb === "strike") return [];
  const { move, from, player } = walk.last;
  const { situation, things } = momentAt(from, player, true);
  const tile =
    move.verb === "go"
      ? move.to
      : walk.run.state.players.find(({ id }) => id === walk.run.players[player].id)?.position;
  const names = things
    .filter((name) => !name.startsWith("monsters"))
    .map((name) => ({ name, all: thingsNamed(situation, name) }))
    .filter(({ all }) => all.some(({ position }) => tile && sameTile(position, tile)));
  // A name that many other tiles have too says little.
  const fewest = Math.min(...names.map(({ all }) => all.length));
  return names.filter(({ all }) => all.length <= 2 * fewest).map(({ name }) => name);
}

function momentAt({ run }: Line, index: number, knowsMap = false): Moment {
  const player = run.players[index];
  return momentOf(run, knowsMap ? { ...player, steering: { ...player.steering, knowsMap } } : player);
}
