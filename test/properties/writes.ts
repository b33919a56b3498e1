import fc from "fast-check";
import * as wardlight from "../../src/index.js";
import { anyPlay } from "./games.js";
import { anyRulesetPlay } from "./rulesets.js";

/** For a stock game, the plain functions stand in for a ruleset's. */
export const anyPlayUnderAnyRules = fc.oneof(
  anyPlay.map((play) => ({ ...play, ruleset: wardlight })),
  anyRulesetPlay,
);

/** Changes every member of every object in a value, and adds one. It returns the paths of the frozen ones. */
export function scribbleOn(value, path = "", done = new Set()) {
  if (typeof value !== "object" || value === null || done.has(value)) return [];
  done.add(value);
  if (ArrayBuffer.isView(value)) {
    value.fill(77);
    return [];
  }
  const frozen = Object.keys(value).flatMap((key) => {
    const inner = scribbleOn(value[key], `${path}.${key}`, done);
    Reflect.set(value, key, typeof value[key] === "number" ? value[key] + 32 : "scribble");
    return inner;
  });
  Reflect.set(value, Array.isArray(value) ? value.length : "scribble", 1);
  return Object.isFrozen(value) ? [path] : frozen;
}
