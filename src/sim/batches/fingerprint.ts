import { mix } from "../../kernel/hash.js";

const bits = new DataView(new ArrayBuffer(8));

/**
 * A 32-bit hash of plain JSON, to tell whether two runs of one seed went the same way. It walks the value itself, since
 * writing a run's events out as text would cost a good part of the run.
 */
export function fingerprintOf(value: unknown, hash = 0): number {
  let next = hash;
  if (typeof value === "number") {
    bits.setFloat64(0, value + 0);
    next = mix(next ^ bits.getInt32(0)) ^ bits.getInt32(4);
  } else if (typeof value === "string") {
    for (let index = 0; index < value.length; index++) next = Math.imul(next, 31) + value.charCodeAt(index);
  } else if (Array.isArray(value)) {
    for (const member of value) next = fingerprintOf(member, next);
  } else if (typeof value === "object" && value !== null) {
    for (const key in value) next = fingerprintOf((value as Record<string, unknown>)[key], next + key.length);
  } else {
    next += value ? 2 : 1;
  }
  return mix(next);
}
