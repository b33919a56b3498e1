import * as z from "zod/mini";
import { defineRuleset } from "../../src/index.js";

/** The rules that the files in rulesets/ were stored under. Like those, it never changes. */
export const tollRoad = defineRuleset({
  name: "tollRoad",
  version: 2,
  config: { monsters: { troll: { extends: "orc", damage: 0 } } },
  knobs: z.object({ toll: z._default(z.int(), 2), sides: z._default(z.int(), 4) }),
  data: z.object({ gold: z._default(z.int(), 9) }),
  actions: {
    pay: {
      input: z.object({ monsterId: z.string() }),
      byPlayers: true,
      apply: ({ data, knobs }, { monsterId }) => [
        { type: "setData", data: { gold: data.gold - knobs.toll } },
        { type: "setData", of: { monsterId }, data: { paid: [true, null] } },
      ],
    },
  },
  onFloor: () => [{ type: "spawnMonster", id: "troll", kind: "troll", position: { x: 3, y: 0 }, alerted: true }],
  on: {
    monsterAttacked: ({ knobs, random }, { playerId }) => [
      { type: "damagePlayer", playerId, amount: random() * knobs.sides },
    ],
  },
});
