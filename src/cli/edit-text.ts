import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import { isRecord, own } from "../kernel/json.js";
import { documentOf, oneLine } from "../sim/loading/yaml.js";

// The parser's own writer would lay the whole file out anew, so its nodes only say where to cut.

interface Edit {
  readonly from: number;
  readonly to: number;
  readonly inserted: string;
}

/** An edit of an anchor shows in its aliases, which the next pass then puts right. */
const MOST_PASSES = 8;

/** It has none if an edit has broken it, as by taking away the anchor of an alias. */
export function valueIn(text: string): unknown {
  const document = documentOf(text);
  try {
    return document.errors.length === 0 ? document.toJS({ maxAliasCount: -1 }) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A YAML or JSON text with the value `wanted`, and all else as it was: comments, order, quotes and spaces. It gives
 * nothing unless that text reads back as `wanted`.
 */
export function editedText(original: string, wanted: unknown): string | undefined {
  let text = original;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const value = valueIn(text);
    if (value === undefined) return undefined;
    if (isDeepStrictEqual(value, wanted)) return text;
    const edits = editsOf(text, documentOf(text).contents as Node, value, wanted);
    for (const { from, to, inserted } of edits.reverse().sort((a, b) => b.from - a.from))
      text = text.slice(0, from) + inserted + text.slice(to);
  }
  return undefined;
}

function editsOf(text: string, node: Node, value: unknown, wanted: unknown): Edit[] {
  if (isDeepStrictEqual(value, wanted)) return [];
  if (isSeq(node) && Array.isArray(value) && Array.isArray(wanted) && value.length === wanted.length)
    return node.items.flatMap((item, index) => editsOf(text, item as Node, value[index], wanted[index]));
  if (
    isMap(node) &&
    node.items.length > 0 &&
    isRecord(value) &&
    isRecord(wanted) &&
    Object.keys(value).every((key) => Object.hasOwn(wanted, key))
  ) {
    return Object.keys(wanted).flatMap((key) => {
      const child = node.items.find((pair) => isScalar(pair.key) && pair.key.value === key)?.value;
      if (isNode(child)) return editsOf(text, child, value[key], wanted[key]);
      // A key that is only merged in is overridden in the same way as a new one is added.
      return isDeepStrictEqual(own(value, key), wanted[key]) ? [] : [newEntry(text, node, key, wanted[key])];
    });
  }
  const [from, end] = node.range as [number, number, number];
  const to = from + text.slice(from, end).trimEnd().length;
  // An empty value has no spaces round it yet, and a list may stand as far left as its key, which brackets may not.
  const before = from === to && text[from - 1] !== " " ? " " : isSeq(node) && !node.flow ? "  " : "";
  return [{ from, to, inserted: before + written(text, wanted) + (text[to] === "#" ? " " : "") }];
}

/** After the last entry of a mapping, and on a line of its own if the first is. */
function newEntry(text: string, map: YAMLMap, key: string, value: unknown): Edit {
  const [first] = (map.items[0].key as Node).range as number[];
  const margin = text.slice(text.lastIndexOf("\n", first) + 1, first);
  const entry = `${written(text, key)}: ${written(text, value)}`;
  const { key: lastKey, value: lastValue } = map.items[map.items.length - 1];
  const [, valueEnd] = ((lastValue ?? lastKey) as Node).range as number[];
  const end = text.slice(0, valueEnd).trimEnd().length;
  if (map.flow) return { from: end, to: end, inserted: `,${margin.trim() === "" ? `\n${margin}` : " "}${entry}` };
  const lineEnd = `${text}\n`.indexOf("\n", end);
  return { from: lineEnd, to: lineEnd, inserted: blockLines(" ".repeat(margin.length), key, value) };
}

function blockLines(indent: string, key: string, value: unknown): string {
  const inner = isRecord(value) ? Object.entries(value).map((entry) => blockLines(`${indent}  `, ...entry)) : [];
  return `\n${indent}${oneLine(key)}:${inner.join("") || ` ${oneLine(value)}`}`;
}

function written(text: string, value: unknown): string {
  return /^\s*\{\s*"/.test(text) ? JSON.stringify(value) : oneLine(value);
}
