import * as z from "zod/mini";
import { defineRuleset } from "../../src/index.js";

/**
 * The rules that the night-watch files in 0.2.0/ were stored under. Like those, it never changes. Its config sets some
 * knobs whose defaults changed later, and leaves others to the library.
 */
export const nightWatch = defineRuleset({
  name: "nightWatch",
  config: {
    monsters: {
      guard: { minVisibleBrightness: 60, sightDegrees: 120 },
      archer: { extends: "koboldSlinger", attackTiles: 7 },
    },
  },
  knobs: z.object({ bounty: z._default(z.int(), 3) }),
  data: z.object({ gold: z._default(z.int(), 0) }),
  onFloor: () => [
    { type: "spawnMonster", id: "archer", kind: "archer", position: { x: 6, y: 0 }, pocketConsumable: null },
    {
      type: "spawnMonster",
      id: "guard",
      kind: "guard",
      position: { x: 1, y: 4 },
      patrol: [
        { x: 1, y: 4 },
        { x: 7, y: 4 },
      ],
    },
  ],
  on: { monsterAttacked: ({ data, knobs }) => [{ type: "setData", data: { gold: data.gold + knobs.bounty } }] },
});
