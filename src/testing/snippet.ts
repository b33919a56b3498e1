import type { Action, GameState } from "../index.js";
import { isRecord } from "../kernel/json.js";
import { printable } from "../kernel/text.js";
import { originOf } from "./game.js";
import { changedKnobs } from "./knobs.js";

const LINE_WIDTH = 110;

/** A module, valid as JavaScript and as TypeScript, that plays `actions` and leaves the last one's step in `result`. */
export function snippetFor(game: GameState, actions: readonly Action[]): string {
  const origin = originOf(game);
  const [maker, input] = origin
    ? ["createGame", origin.setup]
    : ["loadGame", { ...game, config: changedKnobs(game.config) ?? {} }];
  const earlier = [...(origin?.arrivals ?? []), ...actions.slice(0, -1)];
  return [
    `import { ${maker}, parseAction, run, step } from "wardlight";`,
    "",
    `const game = ${maker}(${literal(input)});`,
    `const before = run(game, ${literal(earlier, "", earlier.length > 0)}, { onRefusal: "skip" }).state;`,
    `const action = parseAction(${literal(actions.at(-1))});`,
    "const result = step(before, action);",
  ].join("\n");
}

/** JSON as a person would type it: on one line where that fits, and a map's rows always one above another. */
function literal(value: unknown, indent = "", stacked = false): string {
  if (typeof value !== "object" || value === null) return printable(JSON.stringify(value));
  const inner = `${indent}  `;
  const parts = isRecord(value)
    ? Object.entries(value)
        .filter(([, child]) => child !== undefined)
        .map(
          ([key, child]) => `${/^[a-z]\w*$/i.test(key) ? key : literal(key)}: ${literal(child, inner, key === "rows")}`,
        )
    : (value as unknown[]).map((child) => literal(child, inner));
  const [open, close] = isRecord(value) ? "{}" : "[]";
  const gap = isRecord(value) && parts.length > 0 ? " " : "";
  const line = `${open}${gap}${parts.join(", ")}${gap}${close}`;
  if (!stacked && !line.includes("\n") && indent.length + line.length <= LINE_WIDTH) return line;
  return `${open}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${close}`;
}
