import { defineRuleset, playerOf } from "wardlight";
import * as z from "zod/mini";
import * as market from "../../examples/small-games/market.js";
import * as mine from "../../examples/small-games/mine.js";
import * as siege from "../../examples/small-games/siege.js";
import { carried, count, lyingAt, mineMap, moduleOf, NOT_NOW, PLAIN } from "./small-game-variants.js";

// More flaws for the explorer. These were planted once it was finished, so it was never fitted to them.

const flag = (usual: boolean) => z._default(z.boolean(), usual);

/** Haul, buy wool, and then again and again: bale it, which rounds up, and cut the bales open. */
export const bales = {
  module: moduleOf(
    market,
    defineRuleset({
      ...market.rules,
      data: z.extend(market.rules.data, { bales: count(0) }),
      actions: {
        ...market.rules.actions,
        bale: {
          ...PLAIN,
          apply: ({ data: { stock, bales } }) =>
            stock.wool === 0
              ? NOT_NOW
              : [
                  {
                    type: "setData",
                    data: { stock: { ...stock, wool: 0 }, bales: bales + Math.floor(stock.wool / 2) + 1 },
                  },
                ],
        },
        cutBales: {
          ...PLAIN,
          apply: ({ data: { stock, bales } }) =>
            bales === 0
              ? NOT_NOW
              : [{ type: "setData", data: { stock: { ...stock, wool: stock.wool + 2 * bales }, bales: 0 } }],
        },
      },
    }),
  ),
};

const RITES = ["hoist", "salute", "cheer", "lower"] as const;
const rite = z.object({ rite: z.enum(RITES) });

/** Four rites in their order bring renown, and may be held again. A rite out of order starts them over. */
export const ceremony = {
  module: moduleOf(
    siege,
    defineRuleset({
      ...siege.rules,
      data: z.extend(siege.rules.data, { nextRite: z._default(z.enum(RITES), "hoist"), renown: count(0) }),
      actions: {
        ...siege.rules.actions,
        perform: {
          byPlayers: true,
          input: rite,
          choices: () => RITES.map((each) => ({ rite: each })),
          apply({ data }, { rite }) {
            if (rite !== data.nextRite) return [{ type: "setData", data: { nextRite: "hoist" } }];
            const nextRite = RITES[(RITES.indexOf(rite) + 1) % RITES.length];
            return [{ type: "setData", data: { nextRite, renown: data.renown + (rite === "lower" ? 1 : 0) } }];
          },
        },
      },
    }),
  ),
};

/** Fetch the keg, and set it off at the seam: the tunnel to the lift falls in. */
export const caveIn = {
  map: mineMap(">@kc.s", { k: "keg" }),
  groundItems: [lyingAt("keg")],
  module: moduleOf(
    mine,
    defineRuleset({
      ...mine.rules,
      actions: {
        ...mine.rules.actions,
        detonate: {
          ...PLAIN,
          apply({ state, data }, { playerId }) {
            const itemId = carried(state, playerId, "keg");
            if (itemId === undefined || !mine.isAt(state, playerId, "seam")) return NOT_NOW;
            return [
              { type: "removeItem", itemId },
              { type: "setData", data: { ore: data.ore + 3 } },
              { type: "setTile", position: { x: 2, y: 0 }, terrain: "wall" },
            ];
          },
        },
      },
    }),
  ),
};

/** Fetch the lift's token, and drop it at the pit, which swallows it. */
export const pit = {
  map: mineMap(">@tc.s.p", { t: "token", p: "pit" }),
  groundItems: [lyingAt("token")],
  module: moduleOf(
    mine,
    defineRuleset({
      ...mine.rules,
      instead: {
        removePlayer: (context, { playerId }) =>
          carried(context.state, playerId, "token") ? mine.rules.instead.removePlayer(context) : NOT_NOW,
      },
      on: {
        itemDropped: ({ state }, { itemId, playerId }) =>
          playerId !== undefined && mine.isAt(state, playerId, "pit") && [{ type: "removeItem", itemId }],
      },
    }),
  ),
};

/** Haul, pay to meet the fence, and sell him the seal without which no debt is settled. */
export const fence = {
  module: moduleOf(
    market,
    defineRuleset({
      ...market.rules,
      data: z.extend(market.rules.data, { knowsFence: flag(false), hasSeal: flag(true) }),
      actions: {
        ...market.rules.actions,
        meetFence: {
          ...PLAIN,
          apply: ({ data }) =>
            data.knowsFence || data.gold < 10
              ? NOT_NOW
              : [{ type: "setData", data: { knowsFence: true, gold: data.gold - 10 } }],
        },
        sellSeal: {
          ...PLAIN,
          apply: ({ data }) =>
            data.knowsFence && data.hasSeal
              ? [{ type: "setData", data: { hasSeal: false, gold: data.gold + 40 } }]
              : NOT_NOW,
        },
        payDebt: {
          ...PLAIN,
          apply: (context, input) =>
            context.data.hasSeal ? market.rules.actions.payDebt.apply(context, input) : NOT_NOW,
        },
      },
    }),
  ),
};

const GLINTS = ["one glint", "two glints"];

/** Fetch the lamp and empty the cart: the view has no words for what the lamp then shows. */
export const lamp = {
  map: mineMap(">@.c.s.l", { l: "lamp" }),
  groundItems: [lyingAt("lamp")],
  module: moduleOf(
    mine,
    defineRuleset({
      ...mine.rules,
      view(context, { self }) {
        const hasLamp = playerOf(context.state, self.id).inventory.length > 0;
        return {
          ...mine.rules.view(context),
          inCart: hasLamp ? GLINTS[context.data.oreInCart - 1].toUpperCase() : "dark",
        };
      },
    }),
  ),
};

/** Haul, buy, pledge the stock for a loan, sell it, and wait two days for the bailiff, who expects to find some. */
export const bailiff = {
  module: moduleOf(
    market,
    defineRuleset({
      ...market.rules,
      data: z.extend(market.rules.data, { dueOnDay: count(0) }),
      actions: {
        ...market.rules.actions,
        pledge: {
          ...PLAIN,
          apply: ({ data }) =>
            data.dueOnDay > 0 || data.stock.wool + data.stock.spice === 0
              ? NOT_NOW
              : [{ type: "setData", data: { dueOnDay: data.day + 2, gold: data.gold + 10 } }],
        },
      },
      onTurn(context) {
        const { day, dueOnDay, stock } = context.data;
        const morning = market.rules.onTurn(context);
        if (day + 1 !== dueOnDay) return morning;
        const [good, amount] = Object.entries(stock).filter(([, held]) => held > 0)[0];
        return [morning, { type: "setData", data: { stock: { ...stock, [good]: amount - 1 } } }];
      },
    }),
  ),
};

const WATCHWORDS = ["oak", "ash", "elm"] as const;

/** Raise the flag, send the herald, and guess the enemy's watchword. There is one guess, and a third of them end the siege. */
export const parley = {
  module: moduleOf(
    siege,
    defineRuleset({
      ...siege.rules,
      data: z.extend(siege.rules.data, { truce: z._default(z.enum(["none", "flag", "herald", "over"]), "none") }),
      actions: {
        ...siege.rules.actions,
        raiseFlag: {
          ...PLAIN,
          apply: ({ data }) => (data.truce === "none" ? [{ type: "setData", data: { truce: "flag" } }] : NOT_NOW),
        },
        sendHerald: {
          ...PLAIN,
          apply: ({ data }) => (data.truce === "flag" ? [{ type: "setData", data: { truce: "herald" } }] : NOT_NOW),
        },
        parley: {
          byPlayers: true,
          input: z.object({ word: z.enum(WATCHWORDS) }),
          choices: () => WATCHWORDS.map((word) => ({ word })),
          apply({ data, random }, { word }) {
            if (data.truce !== "herald") return NOT_NOW;
            const isRight = word === WATCHWORDS[Math.floor(random() * WATCHWORDS.length)];
            return [
              { type: "setData", data: { truce: "over" } },
              isRight && [{ type: "announce", name: "siegeLifted" }],
            ];
          },
        },
      },
    }),
  ),
};
