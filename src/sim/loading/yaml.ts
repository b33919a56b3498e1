import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type ScalarTag, stringify } from "yaml";
import { type Fault, limits, WardlightError } from "../../index.js";
import { nestsDeeperThan } from "../../kernel/json.js";
import { printable } from "../../kernel/text.js";
import { findAliasFault } from "./aliases.js";

/** A YAML or JSON text's value, and where in the text each part of it stands. */
export interface Source {
  readonly value: unknown;
  /** The line of the deepest part of `path` that the text has. */
  lineOf(path: Fault["path"]): number;
}

// YAML 1.1 has these too, but there the key `y` of a position is also true.
const yesOrNo: ScalarTag = {
  tag: "tag:yaml.org,2002:bool",
  default: true,
  test: /^(?:yes|no|on|off)$/i,
  resolve: (word) => /^(?:yes|on)$/i.test(word),
};

const FIXES: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  DUPLICATE_KEY: "Remove one of the two.",
  MULTIPLE_DOCS: "Keep one scenario in a file.",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation, and quote a value that has a colon in it.",
};

/** What pasting leaves in a line, and the parser's message does not name. */
const PASTED: readonly (readonly [sign: RegExp, fix: string])[] = [
  [/\u00a0/, "The line has a no-break space: type a plain one."],
  [/^\s*```/, "Remove the Markdown fence."],
  [/^\s*\/[/*]/, "Remove the comment, or begin it with #."],
];

export function parseSource(text: string, subject: string): Source {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const fail = (where: string, message: string): WardlightError =>
    new WardlightError("invalidScenario", printable(`${subject}${where}: ${message}`));
  const source = text.replace(/\r\n?/g, "\n");
  const document = parseDocument(source, {
    lineCounter,
    customTags: [yesOrNo],
    merge: true,
    stringKeys: true,
    prettyErrors: false,
  });

  const [error] = document.errors;
  if (error !== undefined) {
    const line = lineAt(error.pos[0]);
    const written = source.split("\n", line)[line - 1];
    const pasted = PASTED.find(([sign]) => sign.test(written))?.[1];
    const fix = pasted ?? FIXES[error.code] ?? "Check the indentation, quotes and brackets there.";
    throw fail(`:${line}`, `${error.message.replace(/\.$/, "")}. ${fix}`);
  }
  for (const node of [document.getIn(["map"], true), document.getIn(["map", "text"], true)]) {
    if (!isScalar(node) || !node.range) continue;
    const [start, end] = node.range;
    if (node.type === "BLOCK_LITERAL") {
      node.value = asInFile(String(node.value), source.slice(start, end), lineAt(start));
    } else if (
      source
        .slice(start, end)
        .replace(/^>.*\n/, "")
        .trim()
        .includes("\n")
    ) {
      throw fail(
        `:${lineAt(start)}`,
        'YAML would join these rows into one line. Put a bar before them, as in "map: |".',
      );
    }
  }
  const aliasFault = findAliasFault(document.contents);
  if (aliasFault !== undefined) {
    const message = `${subject}:${lineAt(aliasFault.offset)}: ${aliasFault.message}`;
    throw new WardlightError("limitExceeded", printable(message));
  }
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    throw fail("", `${(cause as Error).message}. Check the anchors (&) and aliases (*).`);
  }
  if (nestsDeeperThan(value, limits.nestingDepth)) {
    throw new WardlightError(
      "limitExceeded",
      printable(`${subject}: nesting is past the limit of ${limits.nestingDepth}. Flatten the file.`),
    );
  }
  return { value, lineOf: (path) => lineAt(offsetOf(document.contents, path, 0)) };
}

/** A value on one line, as it could be typed after `--set`: `[sage, sage]`. */
export function oneLine(value: unknown): string {
  const style = {
    collectionStyle: "flow",
    flowCollectionPadding: false,
    lineWidth: 0,
    aliasDuplicateObjects: false,
  } as const;
  return stringify(value, { ...style, customTags: [yesOrNo], blockQuote: false }).trim();
}

function offsetOf(node: unknown, [key, ...rest]: Fault["path"], fallback: number): number {
  const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
  const child = isSeq(node) ? node.items[key as number] : pair?.value;
  const start = pair?.key ?? child;
  return isNode(start) && start.range ? offsetOf(child, rest, start.range[0]) : fallback;
}

/** Gives an inline drawing back the lines and indent that it has in the file, so that its errors count as the file does. */
function asInFile(drawing: string, block: string, linesAbove: number): string {
  const isOtherFormat = /^\s*(?:type\b|[<{])/.test(drawing);
  if (isOtherFormat) return drawing;
  const fileIndent = /\n( *)\S/.exec(block)?.[1].length ?? 0;
  const ownIndent = /^( *)\S/m.exec(drawing)?.[1].length ?? 0;
  return "\n".repeat(linesAbove) + drawing.replace(/^(?=.)/gm, " ".repeat(Math.max(0, fileIndent - ownIndent)));
}
