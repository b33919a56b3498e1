// Buy wool and spice on cheap days, sell them on dear ones, and pay your debt before the fair closes.
import { defineRuleset, type RulesetActionDefinition, type RulesetAnswer, type RulesetContext } from "wardlight";
import { type BotAction, defineBot, type Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0)), usual);
const knob = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(999)), usual);

const GOODS = ["wool", "spice"] as const;

const knobs = z.object({
  debt: knob(165),
  lowestPrice: knob(6),
  highestPrice: knob(24),
  /** A good sells for this much less than it costs. */
  spread: knob(4),
  /** Of each good. */
  stallHolds: knob(4),
  haulPays: knob(22),
  haulHurts: z._default(z.int().check(z.gte(1), z.lte(10)), 4),
  wage: knob(2),
  muleHolds: knob(2),
  crierAdds: knob(2),
  apprenticeEarns: knob(2),
});

const data = z.object({
  hires: z._default(z.array(z.enum(["mule", "crier", "apprentice"])), []),
  gold: count(0),
  day: count(0),
  stock: z._default(z.record(z.enum(GOODS), z.int()), { wool: 0, spice: 0 }),
  prices: z._default(z.record(z.enum(GOODS), z.int()), { wool: 1, spice: 1 }),
});

const order = z.object({ good: z.enum(GOODS) });

type Context = RulesetContext<typeof data, typeof knobs>;
type Action<Input = unknown> = RulesetActionDefinition<typeof data, typeof knobs, Input, true>;

const hired = ({ hires }: Context["data"], hand: Context["data"]["hires"][number]) =>
  hires.filter((each) => each === hand).length;

const buy = {
  byPlayers: true,
  input: order,
  choices: () => GOODS.map((good) => ({ good })),
  apply({ data, knobs }, { good }) {
    const room = knobs.stallHolds + knobs.muleHolds * hired(data, "mule") - data.stock[good];
    const amount = Math.min(room, Math.floor(data.gold / data.prices[good]));
    if (amount <= 0) return { code: "cannotBuy", message: "You lack the gold or the room." };
    const stock = { ...data.stock, [good]: data.stock[good] + amount };
    return [{ type: "setData", data: { stock, gold: data.gold - amount * data.prices[good] } }];
  },
} satisfies Action<typeof order>;

const sell = {
  byPlayers: true,
  input: order,
  choices: () => GOODS.map((good) => ({ good })),
  apply({ data, knobs }, { good }) {
    if (data.stock[good] === 0) return { code: "noStock", message: `You have no ${good}.` };
    // However many criers there are, nobody pays more than the market asks.
    const discount = Math.max(0, knobs.spread - knobs.crierAdds * hired(data, "crier"));
    const takings = data.stock[good] * Math.max(0, data.prices[good] - discount);
    return [{ type: "setData", data: { stock: { ...data.stock, [good]: 0 }, gold: data.gold + takings } }];
  },
} satisfies Action<typeof order>;

const haul = {
  byPlayers: true,
  choices: () => [{}],
  apply: ({ data, knobs }, { playerId }) => [
    { type: "setData", data: { gold: data.gold + knobs.haulPays } },
    { type: "damagePlayer", playerId, amount: knobs.haulHurts, by: "hauling" },
  ],
} satisfies Action;

const payDebt = {
  byPlayers: true,
  choices: () => [{}],
  apply: ({ data, knobs }, { playerId }) =>
    data.gold < knobs.debt ? { code: "tooPoor", message: "You lack the gold." } : [{ type: "removePlayer", playerId }],
} satisfies Action;

function openDay({ data, knobs, random }: Context): RulesetAnswer {
  const price = () =>
    Math.max(1, knobs.lowestPrice + Math.floor(random() * (knobs.highestPrice - knobs.lowestPrice + 1)));
  const gold = data.gold + knobs.wage + knobs.apprenticeEarns * hired(data, "apprentice");
  return [{ type: "setData", data: { day: data.day + 1, gold, prices: { wool: price(), spice: price() } } }];
}

export const rules = {
  name: "market",
  config: { world: { tickMs: 1000 } },
  knobs,
  data,
  actions: { buy, sell, haul, payDebt },
  onFloor: openDay,
  onTurn: openDay,
  view: ({ data, knobs }: Omit<Context, "random">) => ({ ...data, debt: knobs.debt, haulHurts: knobs.haulHurts }),
} as const;

export const ruleset = defineRuleset(rules);

const GOOD_PRICE = 15;

/** Hauls crates for its first gold, and then buys low and sells high. */
const trader = defineBot({
  ruleset,
  options: z.object({ buysUpTo: z._default(z.int().check(z.gte(6), z.lte(20)), 13) }),
  think({ self, custom: { gold, debt, stock, prices, haulHurts } }, _memory, _random, { options }) {
    const safeHauls = Math.ceil(self.hp / haulHurts) - 1;
    const actions: BotAction<typeof ruleset>[] = Array(safeHauls).fill({ type: "market/haul" });
    const worth = GOODS.reduce((sum, good) => sum + stock[good] * prices[good], gold);
    for (const good of GOODS)
      if (stock[good] > 0 && (prices[good] > GOOD_PRICE || worth >= debt)) actions.push({ type: "market/sell", good });
    if (worth >= debt) actions.push({ type: "market/payDebt" });
    for (const good of GOODS) if (prices[good] <= options.buysUpTo) actions.push({ type: "market/buy", good });
    return { actions, memory: null };
  },
});

export const bots = { trader };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
