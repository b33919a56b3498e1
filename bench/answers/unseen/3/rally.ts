// A rally stage: pick a gear each turn, and beat the record without sliding off at the corners.
import { defineRuleset } from "wardlight";
import type { Bot, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(999)), usual);
const chance = (usual: number) => z._default(z.number().check(z.gte(0), z.lte(1)), usual);
const roll = (random: () => number, sides: number) => Math.floor(random() * sides);
const TOP_GEAR = 6;

export const ruleset = defineRuleset({
  name: "rally",
  config: { world: { tickMs: 1000, turnMs: 1000 } },
  knobs: z.object({ length: count(200), recordTurns: count(30), weatherTurns: chance(0.12), spinChance: chance(0.15) }),
  data: z.object({
    at: count(0),
    gear: count(1),
    turns: count(0),
    tyres: count(6),
    brakes: count(3),
    wet: z._default(z.boolean(), false),
    corners: z._default(z.array(z.object({ at: z.int(), safeGear: z.int() })), []),
  }),
  onFloor({ knobs, random }) {
    const corners = [];
    for (let at = 18 + roll(random, 8); at < knobs.length; at += 16 + roll(random, 16)) {
      corners.push({ at, safeGear: 2 + roll(random, 3) });
    }
    return [{ type: "setData", data: { corners } }];
  },
  actions: {
    drive: {
      byPlayers: true,
      oncePerTurn: true,
      input: z.object({ shift: z.int().check(z.gte(-2), z.lte(1)) }),
      choices: () => [-2, -1, 0, 1].map((shift) => ({ shift })),
      apply({ data, knobs, random }, { playerId, shift }) {
        const gear = data.gear + shift;
        if (gear < 1 || gear > TOP_GEAR) return { code: "noSuchGear", message: "The gearbox has no such gear." };
        const brakes = data.brakes - (shift === -2 ? 1 : 0);
        if (brakes < 0) return { code: "noBrakes", message: "The brakes are too worn to drop two gears." };
        const at = data.at + 2 * gear - 1 + roll(random, 3);
        const slide = data.corners
          .filter((corner) => corner.at > data.at && corner.at <= at)
          .reduce((sum, { safeGear }) => sum + Math.max(0, gear - safeGear + (data.wet ? 1 : 0)), 0);
        if (slide > data.tyres) return [{ type: "damagePlayer", playerId, amount: 99, by: "ditch" }];
        const spins = random() < slide * knobs.spinChance;
        const wet = random() < knobs.weatherTurns ? !data.wet : data.wet;
        const turns = data.turns + 1;
        return [
          { type: "setData", data: { at, gear: spins ? 1 : gear, brakes, tyres: data.tyres - slide, wet, turns } },
          at >= knobs.length && [{ type: "removePlayer", playerId }],
          at < knobs.length && turns >= knobs.recordTurns && [{ type: "announce", name: "tooSlow" }],
        ];
      },
    },
  },
  view: ({ data: { at, gear, turns, tyres, brakes, wet, corners }, knobs }) => ({
    gear,
    tyres,
    brakes,
    wet,
    toGo: knobs.length - at,
    turnsLeft: knobs.recordTurns - turns,
    // The co-driver reads out only the next two corners.
    notes: corners
      .filter((corner) => corner.at > at)
      .slice(0, 2)
      .map((corner) => ({ distance: corner.at - at, safeGear: corner.safeGear })),
  }),
});

/** Takes the highest gear from which it can still slow down for each corner in the notes. */
const driver: Bot<null, typeof ruleset> = ({ custom: { gear, tyres, brakes, wet, toGo, notes } }) => {
  // Tyres are worth nothing after the finish, so it spreads them over the corners that are likely left.
  const slide = Math.min(tyres, Math.round(tyres / Math.max(1, toGo / 24)));
  const canSlowFrom = (first: number) =>
    notes.every(({ distance, safeGear }) => {
      let covered = 0;
      for (let next = first; next > safeGear - (wet ? 1 : 0) + slide; next--) covered += 2 * next + 1;
      return covered < distance;
    });
  const shifts = [1, 0, -1, -2].filter(
    (shift) => gear + shift >= 1 && gear + shift <= TOP_GEAR && (shift > -2 || brakes > 0),
  );
  const shift = shifts.find((each) => canSlowFrom(gear + each)) ?? Math.min(...shifts);
  return { actions: [{ type: "rally/drive", shift }], memory: null };
};

export const bots = { driver };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
