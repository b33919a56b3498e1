// Walk a plague street as its only doctor: dose the sick, brew more at the still, and keep the dead few until relief comes.
import { defineRuleset, type GameState, playerOf } from "wardlight";
import type { Bot, BotAction, Metric } from "wardlight/sim";
import * as z from "zod/mini";

/** A house stands on each tile of the street, and the still is in the middle one. */
const HOUSES = 7;
const STILL = 3;
const FATAL_FEVER = 5;

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(99)), usual);
const chance = (usual: number) => z._default(z.number().check(z.gte(0), z.lte(1)), usual);
const houseOf = (state: GameState, playerId: string) => Math.round(playerOf(state, playerId).position.x);
const isSick = (fever = 0) => fever > 0 && fever < FATAL_FEVER;
const deadOf = (fevers: readonly number[]) => fevers.filter((fever) => fever >= FATAL_FEVER).length;

export const ruleset = defineRuleset({
  name: "plague",
  config: { world: { tickMs: 1000 } },
  knobs: z.object({
    reliefTurn: count(30),
    deathsAllowed: count(1),
    bagHolds: count(3),
    catchChance: chance(0.045),
    /** Added for each sick house next door. */
    spreadChance: chance(0.12),
    worsenChance: chance(0.6),
  }),
  data: z.object({ fevers: z._default(z.array(count(0)), [0, 1, 0, 0, 0, 0, 1]), doses: count(2) }),
  actions: {
    walk: {
      byPlayers: true,
      oncePerTurn: true,
      input: z.object({ step: z.literal([-1, 1]) }),
      choices: () => [{ step: -1 } as const, { step: 1 } as const],
      apply({ state }, { playerId, step }) {
        const x = houseOf(state, playerId) + step;
        if (x < 0 || x >= HOUSES) return { code: "cordon", message: "Soldiers bar the end of the street." };
        return [{ type: "movePlayer", playerId, to: { x, y: 0 } }];
      },
    },
    dose: {
      byPlayers: true,
      oncePerTurn: true,
      choices: () => [{}],
      apply({ state, data }, { playerId }) {
        const here = houseOf(state, playerId);
        if (data.doses === 0) return { code: "bagEmpty", message: "Brew more at the still." };
        if (!isSick(data.fevers[here])) return { code: "nobodySick", message: "Nobody here needs a dose." };
        const fevers = data.fevers.map((fever, house) => (house === here ? 0 : fever));
        return [{ type: "setData", data: { fevers, doses: data.doses - 1 } }];
      },
    },
    brew: {
      byPlayers: true,
      oncePerTurn: true,
      choices: () => [{}],
      apply: ({ state, knobs }, { playerId }) =>
        houseOf(state, playerId) === STILL
          ? [{ type: "setData", data: { doses: knobs.bagHolds } }]
          : { code: "notHere", message: "Go to the still." },
    },
  },
  // One door a turn is what makes the doctor choose between patients.
  instead: { movePlayer: () => ({ code: "mustWalk", message: "Go from door to door." }) },
  onTurn({ state, data, knobs, random }) {
    const fevers = data.fevers.map((fever, house) => {
      const sickNextDoor = [data.fevers[house - 1], data.fevers[house + 1]].filter(isSick).length;
      const odds = fever > 0 ? knobs.worsenChance : knobs.catchChance + sickNextDoor * knobs.spreadChance;
      return random() < odds ? Math.min(FATAL_FEVER, fever + 1) : fever;
    });
    const isBlamed = deadOf(fevers) > knobs.deathsAllowed;
    return [
      { type: "setData", data: { fevers } },
      state.players.map(({ id: playerId, hp }) =>
        isBlamed
          ? [{ type: "damagePlayer", playerId, amount: hp, by: "mob" }]
          : state.turn + 1 >= knobs.reliefTurn && [{ type: "removePlayer", playerId }],
      ),
    ];
  },
  view: ({ state, data, knobs }) => ({
    ...data,
    still: STILL,
    deathsLeft: knobs.deathsAllowed - deadOf(data.fevers),
    turnsLeft: knobs.reliefTurn - state.turn,
  }),
});

/** Heads for the worst case that is near, doses whoever it passes, and waits at the still when it has nothing to do. */
const doctor: Bot<null, typeof ruleset> = ({ self, custom: { fevers, doses, still } }) => {
  const here = self.position.x;
  const urgency = (house: number) => 2 * fevers[house] - Math.abs(house - here);
  const patients = [...fevers.keys()].filter((house) => isSick(fevers[house])).sort((a, b) => urgency(b) - urgency(a));
  const goal = doses > 0 ? (patients.at(0) ?? still) : still;
  const next = here + Math.sign(goal - here);
  const actions: BotAction<typeof ruleset>[] = [];
  if (next !== here) actions.push({ type: "plague/walk", step: next > here ? 1 : -1 });
  if (next === still) actions.push({ type: "plague/brew" });
  if (isSick(fevers[next]) && (doses > 0 || next === still)) actions.push({ type: "plague/dose" });
  return { actions, memory: null };
};

export const bots = { doctor };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
