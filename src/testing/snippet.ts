import { type Config, type ConfigInput, createGame, type GameState, loadGame, type RulesetAction } from "../index.js";
import { hashJson } from "../kernel/hash.js";
import { isRecord } from "../kernel/json.js";
import { printable, show } from "../kernel/text.js";
import { origins } from "./game.js";
import { changedKnobs } from "./knobs.js";
import { configOrNone, type RulesetOrStock } from "./ruleset.js";

const LINE_WIDTH = 110;
const WAIT_BEFORE_STRIDE = /^( {2}\{ type: "advance", .*)\n {2}(?=\{ type: "movePlayer", .*paced: true)/gm;

/** The snippet's own variables, and JavaScript's reserved words. */
const RESERVED_NAMES =
  `game before events action result arguments await break case catch class const continue debugger default
  delete do else enum eval export extends false finally for function if implements import in instanceof interface let new
  null package private protected public return static super switch this throw true try typeof undefined var void while with
  yield`.split(/\s+/);

/** JavaScript, also valid as TypeScript, that plays `actions` and puts the last step in `result`. */
export function snippetFor(
  game: GameState,
  actions: readonly RulesetAction[],
  rules: RulesetOrStock,
  withEvents: boolean,
): string {
  const origin = origins.get(game);
  const [maker, input] = origin
    ? ["createGame", { ...origin.setup, config: shortConfig(origin.setup.config, rules) }]
    : ["loadGame", { ...game, config: changedKnobs(game.config, knobsOfBareSave()) ?? {} }];
  const earlier = [...(origin?.spawns ?? []), ...actions.slice(0, -1)];
  const variable = rules.name && variableFor(rules.name);
  const owner = variable ? `${variable}.` : "";
  // A client waits before each stride of a walk. Putting both on one line makes the walk read as a list of places.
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

/** What `loadGame` uses for knobs that a save omits. This may differ from a ruleset's config and the defaults. */
function knobsOfBareSave(): Config {
  return loadGame({ ...createGame({ seed: 0 }), config: {} }).config;
}

/**
 * Only the changed knobs, if they parse to the same config. They may not, because a ruleset's kind inherits a change to
 * the kind that it extends, and then the whole config is returned.
 */
function shortConfig(config: Config, rules: RulesetOrStock): ConfigInput | undefined {
  const changes = changedKnobs(config, rules.parseConfig());
  return hashJson(configOrNone(rules, changes) ?? null) === hashJson(config) ? changes : config;
}

/** A variable name for the ruleset, such as `nightShift` for "night-shift". */
function variableFor(name: string): string {
  const joined = name.replace(/[- .]+(\w)/g, (_, letter: string) => letter.toUpperCase());
  return /^[a-z_]\w*$/i.test(joined) && !RESERVED_NAMES.includes(joined) ? joined : "ruleset";
}

/** Prints JSON as a JavaScript literal, on one line where that fits. The rows of a map always get a line each. */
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
