import { type Config, type ConfigInput, createGame, type GameState, loadGame, type RulesetAction } from "../index.js";
import { hashJson } from "../kernel/hash.js";
import { isRecord } from "../kernel/json.js";
import { printable, show } from "../kernel/text.js";
import { changedKnobs } from "./knobs.js";
import { origins } from "./origin.js";
import { configOrNone, type Rules } from "./rules.js";

const LINE_WIDTH = 110;
const WAIT_BEFORE_STRIDE = /^( {2}\{ type: "advance", .*)\n {2}(?=\{ type: "movePlayer", .*paced: true)/gm;

/** The snippet's own variables, and the words that JavaScript keeps. */
const TAKEN_NAMES =
  `game before events action result arguments await break case catch class const continue debugger default
  delete do else enum eval export extends false finally for function if implements import in instanceof interface let new
  null package private protected public return static super switch this throw true try typeof undefined var void while with
  yield`.split(/\s+/);

/** A module, valid as JavaScript and as TypeScript, that plays `actions` and leaves the last one's step in `result`. */
export function snippetFor(
  game: GameState,
  actions: readonly RulesetAction[],
  rules: Rules,
  withEvents: boolean,
): string {
  const origin = origins.get(game);
  const [maker, input] = origin
    ? ["createGame", { ...origin.setup, config: shortConfig(origin.setup.config, rules) }]
    : ["loadGame", { ...game, config: changedKnobs(game.config, knobsOfBareSave()) ?? {} }];
  const earlier = [...(origin?.spawns ?? []), ...actions.slice(0, -1)];
  const variable = rules.name && variableFor(rules.name);
  const owner = variable ? `${variable}.` : "";
  // A client waits before each stride of a walk. With both on one line, the walk reads as a list of places.
  const list = literal(earlier, "", earlier.length > 0).replace(WAIT_BEFORE_STRIDE, "$1 ");
  const played = `${owner}run(game, ${list}, { onRefusal: "skip" })`;
  return [
    variable
      ? `// Paste this where ${variable} is the ruleset ${show(rules.name)}.`
      : `import { ${maker}, parseAction, run, step } from "wardlight";`,
    "",
    `const game = ${owner}${maker}(${literal(input)});`,
    withEvents ? `const { state: before, events } = ${played};` : `const before = ${played}.state;`,
    `const action = ${owner}parseAction(${literal(actions.at(-1))});`,
    `const result = ${owner}step(before, action);`,
  ].join("\n");
}

/** What `loadGame` takes for the knobs that a save leaves out. It is neither a ruleset's config nor the defaults. */
function knobsOfBareSave(): Config {
  return loadGame({ ...createGame({ seed: 0 }), config: {} }).config;
}

/** The changed knobs alone, if they make the same config: a ruleset's kind would follow a change to its parent. */
function shortConfig(config: Config, rules: Rules): ConfigInput | undefined {
  const changes = changedKnobs(config, rules.parseConfig());
  return hashJson(configOrNone(rules, changes) ?? null) === hashJson(config) ? changes : config;
}

/** `nightShift` for "night-shift". */
function variableFor(name: string): string {
  const joined = name.replace(/[- .]+(\w)/g, (_, letter: string) => letter.toUpperCase());
  return /^[a-z_]\w*$/i.test(joined) && !TAKEN_NAMES.includes(joined) ? joined : "ruleset";
}

/** JSON as a person would type it: on one line where that fits, and a map's rows always one above another. */
function literal(value: unknown, indent = "", stacked = false): string {
  if (typeof value !== "object" || value === null) return printable(JSON.stringify(value));
  const inner = `${indent}  `;
  const parts = isRecord(value)
    ? Object.entries(value)
        .filter(([, child]) => child !== undefined)
        .map(([key, child]) => `${keyLiteral(key)}: ${literal(child, inner, key === "rows")}`)
    : (value as unknown[]).map((child) => literal(child, inner));
  const [open, close] = isRecord(value) ? "{}" : "[]";
  const gap = isRecord(value) && parts.length > 0 ? " " : "";
  const line = `${open}${gap}${parts.join(", ")}${gap}${close}`;
  if (!stacked && !line.includes("\n") && indent.length + line.length <= LINE_WIDTH) return line;
  return `${open}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${close}`;
}

function keyLiteral(key: string): string {
  // Even in quotes, this key would set the object's prototype.
  if (key === "__proto__") return `[${literal(key)}]`;
  return /^[a-z]\w*$/i.test(key) ? key : literal(key);
}
