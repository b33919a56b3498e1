import * as z from "zod";
import { defineRuleset } from "../../src/index.js";
import { parseScenario } from "../../src/sim/index.js";
import { uniform } from "./samples.js";

/**
 * A game of one thought, whose odds are known exactly. It is won with the chance `chanceOf(has, data)`, where `has`
 * counts the copies of a thing in the kit or among the things done. Its bot does each action in `does`, and each
 * action but `shout` needs the thing of its name. A fall hurts in every run, so that the game is never too safe.
 */
export function kitGame(chanceOf, { does = [], actions = [], bots = {}, hurts = true, ...fields } = {}) {
  const action = (name) => ({
    byPlayers: true,
    choices: () => [{}],
    apply: ({ data }) =>
      name === "shout" || data.kit.includes(name)
        ? [{ type: "setData", data: { done: [...data.done, `did ${name}`] } }]
        : { code: "lacking", message: `It takes a ${name}.` },
  });
  const ruleset = defineRuleset({
    name: "game",
    data: z.object({
      kit: z.array(z.string()).default([]),
      done: z.array(z.string()).default([]),
      role: z.enum(["scout", "brute", "cook"]).default("scout"),
    }),
    actions: Object.fromEntries([...does, ...actions].map((name) => [name, action(name)])),
    on: { playerAdded: (_, { playerId }) => hurts && [{ type: "damagePlayer", playerId, amount: 1 }] },
  });
  const won = ({ seed, state: { data }, players }) => {
    const has = (thing) => [...data.kit, ...data.done].filter((each) => each === thing).length;
    // A camper and a thief do not know this game.
    const isKnown = !["camper", "thief"].includes(players[0].bot);
    return isKnown && uniform(seed)() < chanceOf(has, { ...data, bot: players[0].bot });
  };
  return parseScenario({
    map: "@",
    players: [{ bot: "mine" }],
    end: { afterMs: 1 },
    module: { ruleset, bots: { mine: doing(does), ...bots }, metrics: { won } },
    ...fields,
  });
}

export const doing = (names) => (_view, memory) => ({
  actions: names.map((name) => ({ type: `game/${name}` })),
  memory,
});

export const kitOf = (choose, of, repeats) => ({ picks: { "data.kit": { choose, of, repeats } } });
