import { type Document, isAlias, isMap, isScalar, isSeq, type Scalar } from "yaml";

// Outside a well-indented `|` block, YAML reads a row that begins with a wall as a comment, and a line break as a
// space. This file finds drawings that would silently lose rows in those ways.

/** A part of the text that holds rows of a map. */
interface Drawing {
  readonly node: Scalar;
  /** Whether the node is one row in a list of rows, and not a whole drawing. */
  readonly isRow: boolean;
  /** Whether the drawing's legend gives the space character a meaning. */
  readonly drawsSpaces: boolean;
}

interface LostRow {
  readonly offset: number;
  readonly message: string;
}

/** A line looks like a row if it has only the usual symbols, or has a `#` or `.` and is neither a word nor a key. */
const ROW = /^(?=..)(?:[ #.,+'=_*@>]+|(?!.*[a-z]{3})[^\s:]*[#.][^\s:]*)$/;
/** An unindented line of `#` is often a divider between sections, so it counts as a row only if it has some floor. */
const ROW_AT_MARGIN = /^#+[.,@>]/;
/** The rest of a line, the comments and blank lines below it, and the line after those. */
const LINES_AFTER = /^(?:[ \t]*(?:#.*)?\n)*.*/;

/** Finds every drawing in a scenario. This follows aliases, so `findAliasFault` must have ruled out cycles first. */
export function drawingsIn(document: Document): Drawing[] {
  const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  const itemsOf = (node: unknown): unknown[] => (isSeq(node) ? node.items.map(resolved) : [node]);
  const fieldOf = (node: unknown, key: string): unknown => {
    if (!isMap(node)) return undefined;
    const written = (name: string): unknown =>
      resolved(node.items.find((pair) => isScalar(pair.key) && pair.key.source === name)?.value);
    return (
      written(key) ??
      itemsOf(written("<<"))
        .map((merged) => fieldOf(merged, key))
        .find(Boolean)
    );
  };

  const map = fieldOf(document.contents, "map");
  const oneOf = fieldOf(map, "oneOf");
  return [...new Set(isSeq(oneOf) ? itemsOf(oneOf) : [map])].flatMap((choice) => {
    const text = fieldOf(choice, "text") ?? choice;
    const drawsSpaces = fieldOf(fieldOf(choice, "legend"), " ") !== undefined;
    return itemsOf(text)
      .filter((node) => isScalar(node))
      .map((node) => ({ node, isRow: isSeq(text), drawsSpaces }));
  });
}

/** The first of a drawing's rows that YAML would leave out or join to another. */
export function findLostRow({ node, isRow }: Drawing, source: string): LostRow | undefined {
  const [start, end] = node.range ?? [0, 0];
  const written = source.slice(start, end);
  const asBlock = isRow ? "Write each row in quotes, after a dash." : 'Put a bar before the rows, as in "map: |".';
  const isLiteral = node.type === "BLOCK_LITERAL";
  if (
    !isLiteral &&
    written
      .replace(/^>.*\n/, "")
      .trim()
      .includes("\n")
  ) {
    return { offset: start, message: `YAML would join these rows into one line. ${asBlock}` };
  }
  // A quoted drawing loses no rows. A drawing that is all comments is refused later, as a missing map.
  if (node.type?.startsWith("QUOTE") || (written === "" && !isRow)) return undefined;

  if (looksLikeRow(/^[|>]\S*( .*)/.exec(written)?.[1] ?? "")) {
    return { offset: start, message: "YAML would take this row for a comment. Begin the drawing on the next line." };
  }
  const dropped = `YAML would take a row here, or its end, for a comment. ${asBlock}`;
  if (node.commentBefore?.split("\n").some((line) => looksLikeRow(` #${line}`))) {
    return { offset: start, message: dropped };
  }
  const after = LINES_AFTER.exec(source.slice(written === "" ? start - 1 : end))?.[0] ?? "";
  const lost = [...after.matchAll(/.+/g)].find(([line]) => looksLikeRow(line));
  const outdented =
    'this row begins left of the first, so YAML would end the drawing above it. Indent every row by at least two spaces more than its key, and write "|2" for "|".';
  return lost && { offset: end + lost.index, message: isLiteral ? outdented : dropped };
}

function looksLikeRow(line: string): boolean {
  return ROW.test(line.trim()) && (/^\s/.test(line) || ROW_AT_MARGIN.test(line));
}

/** Pads a `|` block to its place in the file, so that errors give the file's line and column. */
export function asInFile({ node, drawsSpaces }: Drawing, source: string, linesAbove: number): string {
  const drawing = String(node.source);
  const isOtherFormat = /^\s*(?:type\b|[<{])/.test(drawing);
  if (isOtherFormat) return drawing;
  const [start, end] = node.range ?? [0, 0];
  const fileIndent = /\n( *)\S/.exec(source.slice(start, end))?.[1].length ?? 0;
  const ownIndent = /^( *)\S/m.exec(drawing)?.[1].length ?? 0;
  const indent = drawsSpaces ? 0 : Math.max(0, fileIndent - ownIndent);
  return "\n".repeat(linesAbove) + drawing.replace(/^(?=.)/gm, " ".repeat(indent));
}
