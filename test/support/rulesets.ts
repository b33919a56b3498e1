import { defineRuleset, parseMap } from "../../src/index.js";
import { STILL_MONSTERS } from "./scene.js";

/** A ruleset named "test", and a game of it on a drawn map. */
export function rulesOn(drawing, definition, setup = {}) {
  const rules = defineRuleset({ name: "test", config: { monsters: STILL_MONSTERS }, ...definition });
  return { rules, state: rules.createGame({ seed: 1, map: parseMap(drawing), ...setup }) };
}

export const say = (name, fields = {}) => ({ type: "announce", name, ...fields });
export const write = (data, of) => ({ type: "setData", data, ...(of && { of }) });
export const REFUSED = { type: "removeLight", id: "nothing" };

/** Each event's type, or its name if it was announced. */
export const namesOf = ({ events }) => events.map((event) => event.name ?? event.type);
