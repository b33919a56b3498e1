import { defineRuleset, type GameState, parseMap, playerOf, type Ruleset } from "wardlight";
import * as z from "zod/mini";
import * as market from "../../examples/small-games/market.js";
import * as mine from "../../examples/small-games/mine.js";
import * as siege from "../../examples/small-games/siege.js";

// The small games, each with one more rule, most of which have a flaw for the explorer. Each is fields of a scenario.

export const PLAIN = { byPlayers: true, choices: () => [{}] } as const;
export const NOT_NOW = { code: "notNow", message: "You cannot do that here and now." };
export const count = (usual: number) => z._default(z.int().check(z.gte(0)), usual);

export function moduleOf({ bots, metrics }: { bots: object; metrics: object }, ruleset: Ruleset): object {
  return { ruleset, bots, metrics };
}

/** A drawing of the mine, in which each letter is the marker of that name. */
export function mineMap(text: string, markers: Record<string, string>): object {
  const entries = Object.entries({ c: "cart", s: "seam", ...markers });
  return { text, legend: Object.fromEntries(entries.map(([letter, marker]) => [letter, { marker }])) };
}

export const lyingAt = (name: string) => ({ item: { type: "other", name }, marker: name });

export function carried(state: GameState, playerId: string, name: string): string | undefined {
  return playerOf(state, playerId).inventory.find((item) => item.type === "other" && item.name === name)?.id;
}

/** Haul, and then again and again: buy wool, weave, sell the cloth. */
export const loom = {
  module: moduleOf(
    market,
    defineRuleset({
      ...market.rules,
      data: z.extend(market.rules.data, { cloth: count(0) }),
      actions: {
        ...market.rules.actions,
        weave: {
          ...PLAIN,
          apply: ({ data: { stock, cloth } }) =>
            stock.wool === 0
              ? NOT_NOW
              : [{ type: "setData", data: { stock: { ...stock, wool: 0 }, cloth: cloth + stock.wool } }],
        },
        sellCloth: {
          ...PLAIN,
          apply: ({ data: { gold, cloth, prices } }) =>
            cloth === 0 ? NOT_NOW : [{ type: "setData", data: { cloth: 0, gold: gold + cloth * (prices.wool + 1) } }],
        },
      },
    }),
  ),
};

/** Go through the door, pick the nugget up, and then again and again: drop it, pick it up. */
export const nugget = {
  map: mineMap(">@.c.s+.n", { n: "nugget" }),
  groundItems: [lyingAt("nugget")],
  module: moduleOf(
    mine,
    defineRuleset({
      ...mine.rules,
      on: { itemPickedUp: ({ data }) => [{ type: "setData", data: { ore: data.ore + 1 } }] },
    }),
  ),
};

const GATE = { x: 7, y: 0 };

/** Fetch the key, and open the chest with it. The seam is behind the gate. */
export const chest = {
  map: mineMap(">@k.chg*s", { k: "key", h: "chest", g: "gate" }),
  groundItems: [lyingAt("key")],
  module: moduleOf(
    mine,
    defineRuleset({
      ...mine.rules,
      actions: {
        ...mine.rules.actions,
        unlockGate: {
          ...PLAIN,
          apply({ state }, { playerId }) {
            const itemId = carried(state, playerId, "key");
            if (itemId === undefined || !mine.isAt(state, playerId, "gate")) return NOT_NOW;
            return [
              { type: "removeItem", itemId },
              { type: "setTile", position: GATE, terrain: "openDoor" },
            ];
          },
        },
        openChest: {
          ...PLAIN,
          apply({ state, data }, { playerId }) {
            const itemId = carried(state, playerId, "key");
            if (itemId === undefined || !mine.isAt(state, playerId, "chest")) return NOT_NOW;
            return [
              { type: "removeItem", itemId },
              { type: "setData", data: { ore: data.ore + 2 } },
            ];
          },
        },
      },
    }),
  ),
};

const LOWER_LEVEL = parseMap("@..s", { legend: { s: { marker: "seam" } } });

/** Fetch the rope, go to the shaft and climb down. */
export const shaft = {
  map: mineMap(">@rc.s.v", { r: "rope", v: "shaft" }),
  groundItems: [lyingAt("rope")],
  module: moduleOf(
    mine,
    defineRuleset({
      ...mine.rules,
      actions: {
        ...mine.rules.actions,
        descend: {
          ...PLAIN,
          apply: ({ state }, { playerId }) =>
            carried(state, playerId, "rope") && mine.isAt(state, playerId, "shaft")
              ? [{ type: "enterFloor", map: LOWER_LEVEL }]
              : NOT_NOW,
        },
      },
    }),
  ),
};

/** Drop three of the four stones on the raiders, and too few are left for two towers. Every shot hits. */
export const stones = {
  config: { custom: { stoneHits: 1 } },
  module: moduleOf(
    siege,
    defineRuleset({
      ...siege.rules,
      data: z.extend(siege.rules.data, { stones: count(4) }),
      actions: {
        ...siege.rules.actions,
        loose: {
          ...PLAIN,
          apply(context) {
            if (context.data.stones === 0) return NOT_NOW;
            const shot = siege.rules.actions.loose.apply(context);
            return "code" in shot ? shot : [{ type: "setData", data: { stones: context.data.stones - 1 } }, shot];
          },
        },
        dropStone: {
          ...PLAIN,
          apply: ({ state, data }) =>
            data.stones === 0
              ? NOT_NOW
              : [
                  { type: "setData", data: { stones: data.stones - 1 } },
                  state.monsters
                    .slice(0, 1)
                    .map(({ id, hp }) => ({ type: "damageMonster", monsterId: id, amount: hp })),
                ],
        },
      },
    }),
  ),
};

const SENTRY_CRIES = ["One cauldron left!", "Both cauldrons are full!"];

/** Pour twice, and open the door: the sentry has no cry for that. */
export const postern = {
  map: { text: "##.b\n.+@b\n##.b", legend: { b: { marker: "breach" } } },
  module: moduleOf(
    siege,
    defineRuleset({
      ...siege.rules,
      on: {
        ...siege.rules.on,
        doorOpened: ({ data }) => [
          { type: "announce", name: "cry", data: { text: SENTRY_CRIES[data.cauldrons - 1].toUpperCase() } },
        ],
      },
    }),
  ),
};

/** Haul, buy, sell and appraise: the guild remembers a trader, and takes it that they have stock. */
export const appraiser = {
  module: moduleOf(
    market,
    defineRuleset({
      ...market.rules,
      data: z.extend(market.rules.data, { hasBought: z._default(z.boolean(), false) }),
      actions: {
        ...market.rules.actions,
        buy: {
          ...market.rules.actions.buy,
          apply(context, order) {
            const purchase = market.rules.actions.buy.apply(context, order);
            return "code" in purchase ? purchase : [purchase, { type: "setData", data: { hasBought: true } }];
          },
        },
        appraise: {
          ...PLAIN,
          apply({ data }) {
            if (!data.hasBought) return NOT_NOW;
            const largest = Object.values(data.stock)
              .filter((amount) => amount > 0)
              .reduce((a, b) => Math.max(a, b));
            return [{ type: "announce", name: "appraised", data: { largest } }];
          },
        },
      },
    }),
  ),
};

/** Haul twice, wager twice and pay, all on the first morning: that wins 42% of games. */
export const wager = {
  module: moduleOf(
    market,
    defineRuleset({
      ...market.rules,
      actions: {
        ...market.rules.actions,
        wager: {
          ...PLAIN,
          apply: ({ data: { gold }, random }) =>
            gold === 0 ? NOT_NOW : [{ type: "setData", data: { gold: random() < 0.65 ? 2 * gold : 0 } }],
        },
      },
    }),
  ),
};

/** The chance that each of these finds one ore before the first dig. */
const CHARMS = { rod: 0.9, map: 0.8, lens: 0.7, sieve: 0.6, lamp: 0.5, magnet: 0.4, chalk: 0.3, whistle: 0.2 };
const GEAR = ["helmet", "canary", "pickaxe", "powder"] as const;

/** No flaw: a pack of 3 from 12, which makes 220 packs to choose among. */
export const widePack = {
  data: { pack: ["helmet", "pickaxe", "rod"] },
  picks: { "data.pack": { choose: 3, of: [...GEAR, ...Object.keys(CHARMS)] } },
  config: { custom: { quota: 10 } },
  module: moduleOf(
    mine,
    defineRuleset({
      ...mine.rules,
      data: z.extend(mine.rules.data, { pack: z._default(z.array(z.string()), []) }),
      onFloor({ data: { pack }, random }) {
        const finds = Object.entries(CHARMS).filter(([charm, chance]) => random() < chance && pack.includes(charm));
        return [{ type: "setData", data: { kit: GEAR.filter((gear) => pack.includes(gear)), ore: finds.length } }];
      },
    }),
  ),
};
