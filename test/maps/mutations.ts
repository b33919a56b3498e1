import fc from "fast-check";

// Each mutation is a function of a text and a few picks, so that a failure shrinks and prints as plain numbers.

const ODD_VALUES = [
  ...[null, true, false, [], {}, [null], [[]]],
  ...[0, -1, 1, 2, 0.5, 17, 90, 4097, 1e-300, 1e9, -1e9, 2 ** 31, 2 ** 32, 1e308],
  ...["", " ", "__proto__", "constructor", "x".repeat(300), "\u001b[2J", "\ud800", "../..", "1e400", "NaN"],
  ...["wall", "room", "player", "door", "terrain", "isometric", "group", "class", "base64", "zstd", "top", "IntGrid"],
];
const ODD_CHARACTERS = [..."\0\t\r\n \"'<>&{}[],:=/\\-.09e@#\ufeff\u00a0", "\udc00", "🕯"];

const among = (list, pick) => list[pick % list.length];
const splice = (text, start, length, inserted = "") => text.slice(0, start) + inserted + text.slice(start + length);

const OF_BYTES = {
  flipBit: (text, at, bit) =>
    splice(text, at % text.length, 1, String.fromCharCode(text.charCodeAt(at % text.length) ^ (1 << (bit % 8)))),
  insert: (text, at, pick) => splice(text, at % text.length, 0, among(ODD_CHARACTERS, pick)),
  remove: (text, at, length) => splice(text, at % text.length, 1 + (length % 40)),
  truncate: (text, at) => text.slice(0, at % text.length),
};

/** Changes one match of `pattern`, and may use another. */
const atMatch = (pattern, change) => (text, at, pick) => {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { index, 0: found } = among(matches, at);
  return splice(text, index, found.length, change(found, among(matches, pick)[0], pick));
};

const ELEMENT = /<(\w+)[^>]*\/>|<(?!map\b|template\b)(\w+)[^>]*>.*?<\/\2>/gs;
const ATTRIBUTE = / \w+="[^"]*"/g;
const ATTRIBUTE_VALUE = /(?<==")[^"]*/g;
const LINE = /^.*\n/gm;

const OF_XML = {
  oddValue: atMatch(ATTRIBUTE_VALUE, (_found, _other, pick) => String(among(ODD_VALUES, pick))),
  otherValue: atMatch(ATTRIBUTE_VALUE, (_, other) => other),
  dropAttribute: atMatch(ATTRIBUTE, () => ""),
  otherAttribute: atMatch(ATTRIBUTE, (_, other) => other),
  dropElement: atMatch(ELEMENT, () => ""),
  otherElement: atMatch(ELEMENT, (found, other) => found + other),
  nestElement: atMatch(/<(\w+)[^>]*\/>/g, (found, other) =>
    found.replace(/<(\w+)(.*)\/>/s, (_, name, rest) => `<${name}${rest}>${other}</${name}>`),
  ),
};

const OF_LINES = {
  oddNumber: atMatch(/\d+/g, (_found, _other, pick) => String(among(ODD_VALUES, pick))),
  dropLine: atMatch(LINE, () => ""),
  otherLine: atMatch(LINE, (found, other) => other + found),
  longLine: atMatch(LINE, (found) => `${"".padEnd(4097, found.trim())}\n`),
};

/** Every object or list with each of its keys. Only the first cells of a grid count, or they would take all picks. */
function slotsOf(holder) {
  if (typeof holder !== "object" || holder === null) return [];
  const keys = Object.keys(holder).slice(0, typeof holder[0] === "number" ? 2 : undefined);
  return keys.flatMap((key) => [{ holder, key }, ...slotsOf(holder[key])]);
}

const atSlot = (change) => (text, at, pick) => {
  const root = JSON.parse(text);
  const slots = slotsOf(root);
  if (slots.length === 0) return text;
  const other = among(slots, pick);
  change(among(slots, at), { key: other.key, value: structuredClone(other.holder[other.key]) }, pick);
  return JSON.stringify(root);
};

const OF_JSON = {
  oddValue: atSlot(({ holder, key }, _, pick) => Reflect.set(holder, key, among(ODD_VALUES, pick))),
  otherValue: atSlot(({ holder, key }, { value }) => Reflect.set(holder, key, value)),
  otherField: atSlot(({ holder }, { key, value }) => Reflect.set(holder, key, value)),
  drop: atSlot(({ holder, key }) =>
    Array.isArray(holder) ? holder.splice(Number(key), 1) : Reflect.deleteProperty(holder, key),
  ),
  repeat: atSlot(({ holder, key }) => Array.isArray(holder) && holder.push(...Array(20).fill(holder[key]))),
};

/** Damages base64 tile data under its encoding. */
const flipPackedBit = atMatch(/[A-Za-z\d+/]{24,}={0,2}/g, (found, _, pick) => {
  const bytes = Buffer.from(found, "base64");
  bytes[(pick >> 3) % bytes.length] ^= 1 << (pick % 8);
  return bytes.toString("base64");
});

const pick = fc.noBias(fc.nat());
const steps = (maxLength) => fc.array(fc.tuple(pick, pick, pick), { maxLength, size: "max" });

export const anyDamage = fc.record({ ofStructure: steps(3), ofBytes: fc.oneof(steps(0), steps(0), steps(2)) });

/** The structure goes first, as that needs a text that still parses. */
export function damaged(text, { ofStructure, ofBytes }) {
  const structural = { "{": { ...OF_JSON, flipPackedBit }, "<": { ...OF_XML, flipPackedBit } }[text[0]] ?? OF_LINES;
  const apply =
    (mutations) =>
    (soFar, [which, ...picks]) =>
      among(Object.values(mutations), which)(soFar, ...picks);
  return ofBytes.reduce(apply(OF_BYTES), ofStructure.reduce(apply(structural), text));
}
