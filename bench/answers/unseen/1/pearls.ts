// A diver must bring a debt's worth of pearls up to the boat by sunset. The deep shells are richest, and air is short.
import { canReach, defineRuleset, type GameState, type Position, playerOf } from "wardlight";
import type { Bot, BotAction, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(999)), usual);
const chance = (usual: number) => z._default(z.number().check(z.gte(0), z.lte(1)), usual);
const shell = z.object({ position: z.object({ x: z.number(), y: z.number() }), worth: count(1) });

/** The map is seen from the side, and its top row is the surface. */
const isAfloat = ({ y }: Position) => y < 0.5;
const placesOf = (state: GameState, place: string) =>
  state.map?.markers.filter(({ name }) => name === place).map(({ position }) => position) ?? [];

export const ruleset = defineRuleset({
  name: "pearls",
  config: { world: { tickMs: 1000 } },
  knobs: z.object({
    debt: count(27),
    fullAir: count(15),
    airPerBreath: count(4),
    opens: chance(0.55),
    /** A shell that stays shut may close on the hand, which makes the last try of a dive a gamble. */
    clamps: chance(0.35),
    clampCostsAir: count(3),
  }),
  data: z.object({ shells: z._default(z.array(shell), []), air: count(15), bag: count(0), paid: count(0) }),
  actions: {
    pry: {
      byPlayers: true,
      oncePerTurn: true,
      choices: () => [{}],
      apply({ state, data, knobs, random }, { playerId }) {
        const here = playerOf(state, playerId).position;
        const near = data.shells.find(({ position }) => canReach(state, here, position, 0.5));
        if (near === undefined) return { code: "noShell", message: "There is no shell here." };
        if (random() < knobs.opens) {
          const shells = data.shells.filter((other) => other !== near);
          return [{ type: "setData", data: { shells, bag: data.bag + near.worth } }];
        }
        const air = Math.max(0, data.air - knobs.clampCostsAir);
        return random() < knobs.clamps && [{ type: "setData", data: { air } }];
      },
    },
    unload: {
      byPlayers: true,
      choices: ({ data }) => (data.bag > 0 ? [{}] : []),
      apply({ state, data, knobs }, { playerId }) {
        const here = playerOf(state, playerId).position;
        if (!placesOf(state, "boat").some((boat) => canReach(state, here, boat, 0.5))) {
          return { code: "noBoat", message: "Swim to the boat." };
        }
        const paid = data.paid + data.bag;
        return [
          { type: "setData", data: { paid, bag: 0 } },
          paid >= knobs.debt && { type: "announce", name: "debtPaid", audience: "everyone" },
        ];
      },
    },
  },
  onFloor({ state, random }) {
    const shells = placesOf(state, "shell").map(({ x, y }) => ({
      position: { x, y },
      worth: 1 + Math.floor(y * (0.5 + random())),
    }));
    return [{ type: "setData", data: { shells } }];
  },
  onTurn({ state, data, knobs }) {
    const diver = state.players.at(0);
    if (diver === undefined) return [];
    if (isAfloat(diver.position)) {
      return [{ type: "setData", data: { air: Math.min(knobs.fullAir, data.air + knobs.airPerBreath) } }];
    }
    if (data.air > 0) return [{ type: "setData", data: { air: data.air - 1 } }];
    // The bag is lost too, or health would be no more than extra air.
    return [
      { type: "setData", data: { bag: 0 } },
      { type: "damagePlayer", playerId: diver.id, amount: 1, by: "drowning" },
    ];
  },
  view: ({ data, knobs }) => ({ ...data, owed: knobs.debt - data.paid, fullAir: knobs.fullAir }),
});

/** Fills its lungs, takes the shell that pays best for the swim, and turns back with air in hand for one clamp. */
const diver: Bot<null, typeof ruleset> = ({ self, markers, custom }) => {
  const { shells, air, fullAir, bag, owed } = custom;
  const here = self.position;
  const boat = markers.find(({ name }) => name === "boat")?.position ?? here;
  const turnsTo = ({ x, y }: Position) => Math.ceil(Math.sqrt((x - here.x) ** 2 + (y - here.y) ** 2));
  const swim = (to: Position): BotAction<typeof ruleset> => ({ type: "movePlayer", to });
  const best = shells
    .filter(({ position }) => turnsTo(position) + position.y + 2 <= air)
    .sort((a, b) => b.worth / (turnsTo(b.position) + 3) - a.worth / (turnsTo(a.position) + 3))
    .at(0);
  const plan = (): BotAction<typeof ruleset>[] => {
    if (isAfloat(here) && bag > 0) return turnsTo(boat) === 0 ? [{ type: "pearls/unload" }] : [swim(boat)];
    if (isAfloat(here) && air < fullAir) return [];
    if (best === undefined || bag >= owed) return [swim(air > turnsTo(boat) ? boat : { x: here.x, y: 0 })];
    return turnsTo(best.position) === 0 ? [{ type: "pearls/pry" }] : [swim(best.position)];
  };
  return { actions: plan(), memory: null };
};

export const bots = { diver };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ endedBy }) => endedBy !== undefined };
