import { chebyshev, sameTile } from "../grid/position.js";
import { type CustomAction, type GameState, playerOf, terrainAt } from "../index.js";
import { type Choices, type Move, nameOf } from "./move.js";
import { choiceNamer, distinctBy, doorsOf, lyingItems, placesOf } from "./things.js";

// Lists the moves that a living player can try. The rules may still refuse any of them.

/** The short wait lets one turn pass, and the long wait lets slow timers run out. */
const WAITS_MS = [1000, 30_000];

/** The moves that exist in every game, with or without a ruleset. */
export function commonMoves(state: GameState, playerId: string): Move[] {
  const { position, inventory, loadout, sneaking } = playerOf(state, playerId);
  const withEach = (verb: "pickUp" | "drop" | "light" | "douse" | "use", names: readonly string[]): Move[] =>
    Array.from(new Set(names), (item) => ({ verb, item }));
  const torches = inventory.filter((item) => item.type === "torch");
  const lying = lyingItems(state).map(({ name }) => name);
  return [
    ...placesOf(state)
      .filter((place) => !sameTile(place.position, position))
      .map(({ name, position: to }): Move => ({ verb: "go", place: name, to })),
    ...withEach("pickUp", lying),
    ...withEach("drop", inventory.map(nameOf)),
    ...withEach("light", torches.filter(({ lit }) => !lit).map(nameOf)),
    ...withEach("douse", torches.filter(({ lit }) => lit).map(nameOf)),
    ...withEach("use", loadout.map(nameOf)),
    ...doorsOf(state)
      .filter((door) => chebyshev(door, position) === 1)
      .map((door): Move => ({ verb: terrainAt(state, door) === "openDoor" ? "close" : "open", door })),
    ...Array.from(new Set(state.monsters.map(({ kind }) => kind)), (kind): Move => ({ verb: "strike", kind })),
    { verb: "sneak", on: !sneaking },
    ...WAITS_MS.map((ms): Move => ({ verb: "wait", ms })),
  ];
}

/** The moves for one of the ruleset's actions. Each type is listed separately, because its `choices` may be slow. */
export function choiceMoves(state: GameState, playerId: string, type: CustomAction["type"], choices: Choices): Move[] {
  return distinctBy(choices(state, playerId, type).map(choiceNamer(state)), ({ input }) => JSON.stringify(input));
}
