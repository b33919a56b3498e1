import type { GameEvent, RulesetAnswer } from "wardlight";
import { generateFloor } from "./generator.js";
import { postGuards } from "./guards.js";
import type { Context } from "./schema.js";
import { hangSconces } from "./sconces.js";
import { KEY } from "./thief.js";
import { marked, tilesBetween } from "./tiles.js";
import { drinkTonic } from "./tools.js";

/** Fills a floor from its markers. A game that was given no map begins on a generated one. */
export function furnish(context: Context): RulesetAnswer {
  const { state, data, knobs } = context;
  if (state.map === null) return descend(context);
  const thieves = state.players.filter(({ alive }) => alive);
  return [
    { type: "setData", data: { floor: data.floor + 1 } },
    hangSconces(context),
    postGuards(context),
    drinkTonic(context),
    marked(state, "key").map((position) => [
      { type: "addItem", item: { type: "other", name: KEY }, to: { position } },
      { type: "spawnMonster", kind: "lurker", position, patrol: [position] },
    ]),
    thieves.map(({ id: playerId }) =>
      Array.from({ length: knobs.torches }, () => ({ type: "addItem", item: { type: "torch" }, to: { playerId } })),
    ),
  ];
}

/** One thief on the stairs takes everybody down, and one at the exit wins the game. */
export function leave(context: Context, { playerId, position }: GameEvent<"playerMoved">): RulesetAnswer {
  const isOn = (name: string) => marked(context.state, name).some((tile) => tilesBetween(tile, position) === 0);
  if (context.data.escaped) return [];
  if (isOn("stairs")) return descend(context);
  if (!isOn("exit")) return [];
  return [
    { type: "setData", data: { escaped: true } },
    { type: "announce", name: "escaped", playerId, audience: "everyone" },
  ];
}

function descend({ data, knobs, random }: Context): RulesetAnswer {
  return [{ type: "enterFloor", map: generateFloor(random, data.floor + 1 >= knobs.floors) }];
}
