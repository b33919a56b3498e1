import { isRecord } from "../../kernel/json.js";
import { RECORD_BYTES } from "../budget.js";
import type { Labels, Properties } from "./model.js";

export type Property = readonly [name: string, value: unknown];

/** A property by its name in any letter case. One that is empty counts as not set. */
export function propertyOf(properties: readonly Property[], name: string): unknown {
  const value = properties.find(([key]) => key.length === name.length && key.toLowerCase() === name)?.[1];
  return value === null || value === "" ? undefined : value;
}

/** A thing's own properties, then the members of those that are classes. An own one hides a member of its name. */
export function withMembers(properties: Properties): Property[] {
  const own = Object.entries(properties);
  const members = own.flatMap(([, value]) => (isRecord(value) ? withMembers(value) : []));
  return [...own, ...members.filter(([name]) => !Object.hasOwn(properties, name))];
}

/** Labels that are written once are gone through again for each object, layer or tile that shares them. */
export function bytesOfLabels({ name = "", className = "", properties }: Labels): number {
  return name.length + className.length + bytesOfValue(properties);
}

function bytesOfValue(value: unknown): number {
  if (typeof value === "string") return value.length;
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return members.reduce((sum, [name, member]) => sum + RECORD_BYTES + name.length + bytesOfValue(member), 0);
}

/** Older versions of Tiled keep every property as text. A number is no flag: `room=1` says which room. */
export function flagOf(value: unknown, { hasTypedText }: Labels): boolean | undefined {
  if (typeof value === "boolean") return value;
  if (typeof value !== "string" || hasTypedText) return undefined;
  if (/^(?:true|1)$/i.test(value)) return true;
  return /^(?:false|0)$/i.test(value) ? false : undefined;
}
