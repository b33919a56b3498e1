import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type ScalarTag,
  stringify,
} from "yaml";
import { type Fault, limits, WardlightError } from "../../index.js";
import { nestsDeeperThan } from "../../kernel/json.js";
import { printable } from "../../kernel/text.js";
import { findAliasFault } from "./aliases.js";
import { asInFile, drawingsIn, findLostRow } from "./drawings.js";

/** The value of a YAML or JSON text, and the line on which each part of the value is written. */
export interface Source {
  readonly value: unknown;
  /** The line of the deepest part of `path` that the text has. */
  lineOf(path: Fault["path"]): number;
}

// Reads yes, no, on and off as booleans. YAML 1.1 would do so too, but would also read the key `y` of a position as
// true.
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
  TAG_RESOLVE_FAILED:
    "A scenario has no tags and includes no files. Write the value itself, or quote a text that begins with !.",
  BAD_DIRECTIVE: "Remove that line.",
  BAD_ALIAS: "Put a space between the name and the colon, or remove the colon.",
};

/** Things that pasting often leaves in a line, and that the parser's messages do not name. */
const PASTED: readonly (readonly [sign: RegExp, fix: string])[] = [
  [/\u00a0/, "The line has a no-break space: type a plain one."],
  [/^\s*```/, "Remove the Markdown fence."],
  [/^\s*\/[/*]/, "Remove the comment, or begin it with #."],
];

/** Parses YAML in the dialect of scenarios, without checking the document for errors. */
export function documentOf(source: string, lineCounter?: LineCounter): Document {
  return parseDocument(source, {
    lineCounter,
    customTags: [yesOrNo],
    merge: true,
    stringKeys: true,
    prettyErrors: false,
  });
}

export function parseSource(text: string, subject: string): Source {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const fail = (where: string, message: string): WardlightError =>
    new WardlightError("invalidScenario", printable(`${subject}${where}: ${message}`));
  const source = text.replace(/\r\n?/g, "\n");
  const document = documentOf(source, lineCounter);

  const aliasFault = findAliasFault(document.contents);
  if (aliasFault !== undefined) {
    const message = `${subject}:${lineAt(aliasFault.offset)}: ${aliasFault.message}`;
    throw new WardlightError("limitExceeded", printable(message));
  }
  // Warnings count as errors, since the parser warns where it has guessed, such as at an unknown tag.
  const [error] = [...document.errors, ...document.warnings];
  for (const drawing of drawingsIn(document)) {
    const { node } = drawing;
    const lost = findLostRow(drawing, source);
    // A lost row causes parser errors further on, and explains them better than the parser's message does.
    if (lost && (error === undefined || lineAt(error.pos[0]) >= lineAt(lost.offset))) {
      throw fail(`:${lineAt(lost.offset)}`, lost.message);
    }
    if (node.type === "BLOCK_LITERAL" && node.range && !drawing.isRow) {
      node.value = asInFile(drawing, source, lineAt(node.range[0]));
    }
  }
  if (error !== undefined) {
    const line = lineAt(error.pos[0]);
    const written = source.split("\n", line)[line - 1];
    const pasted = PASTED.find(([sign]) => sign.test(written))?.[1];
    const fix = pasted ?? FIXES[error.code] ?? "Check the indentation, quotes and brackets there.";
    throw fail(`:${line}`, `${error.message.replace(/\.$/, "")}. ${fix}`);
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
  // The value is written inside a list, so that a string with a comma is quoted. --set would read it as two changes.
  return stringify([value], { ...style, customTags: [yesOrNo], blockQuote: false })
    .trim()
    .slice(1, -1);
}

function offsetOf(node: unknown, [key, ...rest]: Fault["path"], fallback: number): number {
  const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
  const child = isSeq(node) ? node.items[key as number] : pair?.value;
  const start = pair?.key ?? child;
  return isNode(start) && start.range ? offsetOf(child, rest, start.range[0]) : fallback;
}
