// The game of docs/rulesets.md, with its bot.
import { defineRuleset, playerOf } from "wardlight";
import { type Bot, parseScenario, type Scenario } from "wardlight/sim";
import * as z from "zod/mini";

const vault = defineRuleset({
  name: "vault",
  knobs: z.object({ quota: z._default(z.int().check(z.gte(1), z.lte(99)), 10) }),
  data: z.object({
    gold: z._default(z.int(), 0),
    gear: z._default(z.array(z.enum(["sack", "belt", "charm"])), []),
  }),
  actions: {
    grab: {
      byPlayers: true,
      oncePerTurn: true,
      apply: ({ state, data, random }, { playerId }) => [
        {
          type: "setData",
          data: { gold: data.gold + 1 + Math.floor(random() * (data.gear.includes("sack") ? 5 : 3)) },
        },
        { type: "emitNoise", position: playerOf(state, playerId).position, volume: 20 },
      ],
      choices: () => [{}],
    },
    flee: {
      byPlayers: true,
      apply: ({ data, knobs }, { playerId }) =>
        data.gold < knobs.quota ? { code: "tooPoor", message: "Not yet." } : [{ type: "removePlayer", playerId }],
      choices: () => [{}],
    },
  },
  on: {
    playerDamaged: ({ data }) =>
      !data.gear.includes("belt") && [{ type: "setData", data: { gold: Math.max(0, data.gold - 1) } }],
  },
  view: ({ data, knobs }) => ({ goldWanted: knobs.quota - data.gold }),
});

const thief: Bot<null, typeof vault> = ({ custom }) => ({
  actions: [{ type: custom.goldWanted > 0 ? "vault/grab" : "vault/flee" }],
  memory: null,
});

export const vaultWithQuota = (quota: number): Scenario =>
  parseScenario({
    map: "@........",
    module: { ruleset: vault, bots: { thief } },
    config: { custom: { quota } },
    players: [{ bot: "thief", hp: 6 }],
    monsters: [{ kind: "orc", position: { x: 8, y: 0 } }],
  });
