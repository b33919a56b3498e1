/**
 * A deep copy of JSON that the library made, for a caller to change as they like. It is many times quicker than going
 * through text. A frozen member under the key `shared` is left as it is.
 */
export function copyOf<Value>(value: Value, shared?: string): Value {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((member) => copyOf(member, shared)) as Value;
  const copy = { ...value };
  for (const key in copy) {
    const member = copy[key];
    if (typeof member === "object" && !(key === shared && Object.isFrozen(member))) copy[key] = copyOf(member, shared);
  }
  return copy;
}

/** `copyOf` for a position or a facing, at a fraction of the cost. */
export function copyPoint({ x, y, z }: Point): Point {
  return z === undefined ? { x, y } : { x, y, z };
}

interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}
