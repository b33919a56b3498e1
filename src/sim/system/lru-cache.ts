/** Returns the cached value of a key, or else calls `make` and caches its result. */
export type LruCache<Value> = (key: string, make: () => Value) => Value;

/** A cache that keeps the `most` values that were used most recently. */
export function lruCache<Value>(most: number): LruCache<Value> {
  const cache = new Map<string, Value>();
  return (key, make) => {
    const value = cache.get(key) ?? make();
    cache.delete(key);
    cache.set(key, value);
    const [oldest] = cache.keys();
    if (cache.size > most) cache.delete(oldest);
    return value;
  };
}
