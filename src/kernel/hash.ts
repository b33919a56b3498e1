import { limitExceeded, limits } from "./limits.js";

export type Words = readonly [number, number, number, number];

const GOLDEN_GAMMA = 0x9e3779b9;

/** The output step of splitmix32: every bit of `word` reaches every bit of the result. */
export function mix(word: number): number {
  let bits = (word + GOLDEN_GAMMA) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** A 128-bit hash that is the same on every engine. It tells accidents apart; it does not resist an attacker. */
export function hashText(text: string): Words {
  let a = 1;
  let b = 2;
  let c = 3;
  let d = text.length;
  // Four more rounds after the text carry its last character into every word.
  for (let index = 0; index < text.length + 4; index++) {
    const next = mix(a ^ d ^ (index < text.length ? text.charCodeAt(index) : 0));
    a = b;
    b = c;
    c = d;
    d = next;
  }
  return [a, b, c, d];
}

/** A hash of plain JSON in 16 hex digits, whatever the order of its keys. */
export function hashJson(value: unknown): string {
  const [a, b] = hashText(canonicalJson(value));
  return [a, b].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/**
 * 32 bits that are equal for equal JSON, whatever the order of its keys. It is for what is hashed many times a second
 * and never stored: it builds no text, and so takes a small part of the time of `hashJson`.
 */
export function fingerprint(value: unknown, depth = 0): number {
  if (typeof value === "number") return numberBits(value);
  if (typeof value === "string") return mix(textBits(value));
  if (typeof value !== "object" || value === null) return textBits(String(value ?? null));
  if (depth > limits.nestingDepth) throw limitExceeded("nesting depth", depth, limits.nestingDepth, "Pass plain JSON.");
  let bits = 0;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) bits = mix(bits ^ fingerprint(value[index], depth + 1));
    return mix(bits ^ LIST_BITS);
  }
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) bits = (bits + mix(textBits(key) ^ fingerprint(member, depth + 1))) | 0;
  }
  return mix(bits ^ RECORD_BITS);
}

const LIST_BITS = textBits("[]");
const RECORD_BITS = textBits("{}");

/** FNV-1a. */
function textBits(text: string): number {
  let bits = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++) bits = Math.imul(bits ^ text.charCodeAt(index), 0x01000193);
  return bits;
}

const numberBytes = new DataView(new ArrayBuffer(8));

function numberBits(value: number): number {
  // This also makes -0 the 0 that JSON makes it.
  if (value === (value | 0)) return mix(value | 0);
  numberBytes.setFloat64(0, value);
  return mix(numberBytes.getInt32(0) ^ mix(numberBytes.getInt32(4)));
}

export function canonicalJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  const record = value as Record<string, unknown>;
  const keys = Object.keys(record).filter((key) => record[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalJson(record[key])}`)}}`;
}
