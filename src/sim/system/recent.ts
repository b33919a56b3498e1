/** Gives the value of a key, and calls `make` only if it is not kept. */
export type Recent<Value> = (key: string, make: () => Value) => Value;

/** A cache of the `most` values that were last asked for. */
export function recent<Value>(most: number): Recent<Value> {
  const kept = new Map<string, Value>();
  return (key, make) => {
    const value = kept.get(key) ?? make();
    kept.delete(key);
    kept.set(key, value);
    const [oldest] = kept.keys();
    if (kept.size > most) kept.delete(oldest);
    return value;
  };
}
