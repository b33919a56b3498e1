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

export function canonicalJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  const record = value as Record<string, unknown>;
  const keys = Object.keys(record).filter((key) => record[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalJson(record[key])}`)}}`;
}
