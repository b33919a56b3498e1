// A stacking puzzle: load a barge crate by crate, keep her level, and do not bury cargo that gets off first.
import { defineRuleset } from "wardlight";
import type { Bot, Metric } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(99)), usual);
const crate = z.object({ port: z.int(), tons: z.int() });
type Crate = z.infer<typeof crate>;

const PORTS = 6;
/** How far each bay is from the keel, from left to right. */
const ARMS = [-2, -1, 0, 1, 2];

const newCrate = (random: () => number): Crate => ({
  port: 1 + Math.floor(random() * PORTS),
  tons: 1 + Math.floor(random() * 3),
});
const firstPort = (bay: readonly Crate[]) => Math.min(PORTS, ...bay.map(({ port }) => port));
const tiltOf = (bays: readonly (readonly Crate[])[]) =>
  bays.reduce((sum, bay, index) => sum + ARMS[index] * bay.reduce((tons, each) => tons + each.tons, 0), 0);

export const ruleset = defineRuleset({
  name: "stowage",
  config: { world: { tickMs: 1000, turnMs: 1000 } },
  knobs: z.object({ cargo: count(23), height: count(5), maxTilt: count(5), maxFines: count(1) }),
  data: z.object({
    bays: z._default(z.array(z.array(crate)), [[], [], [], [], []]),
    quay: z._default(z.array(crate), []),
    fines: count(0),
  }),
  onFloor: ({ random }) => [{ type: "setData", data: { quay: [newCrate(random), newCrate(random)] } }],
  actions: {
    load: {
      byPlayers: true,
      oncePerTurn: true,
      input: z.object({ crate: z.int().check(z.gte(0), z.lte(1)), bay: z.int().check(z.gte(0), z.lte(4)) }),
      choices: ({ data, knobs }) =>
        data.bays.flatMap((stack, bay) => (stack.length < knobs.height ? [0, 1].map((crate) => ({ crate, bay })) : [])),
      apply({ data, knobs, random }, { playerId, crate, bay }) {
        if (data.bays[bay].length >= knobs.height) return { code: "bayFull", message: "That bay is full." };
        const lifted = data.quay[crate];
        const bays = data.bays.map((stack, index) => (index === bay ? [...stack, lifted] : stack));
        if (Math.abs(tiltOf(bays)) > knobs.maxTilt) return [{ type: "announce", name: "capsized" }];
        // A crate on top of one for an earlier port must be lifted twice, and the owner charges for that.
        const fines = data.fines + (lifted.port > firstPort(data.bays[bay]) ? 1 : 0);
        const quay = data.quay.map((each, index) => (index === crate ? newCrate(random) : each));
        return [
          { type: "setData", data: { bays, quay, fines } },
          fines > knobs.maxFines
            ? [{ type: "announce", name: "sacked" }]
            : bays.flat().length >= knobs.cargo && [{ type: "removePlayer", playerId }],
        ];
      },
    },
  },
  view: ({ data, knobs }) => ({
    bays: data.bays,
    quay: data.quay,
    height: knobs.height,
    tilt: tiltOf(data.bays),
    maxTilt: knobs.maxTilt,
    finesLeft: knobs.maxFines - data.fines,
    cratesLeft: knobs.cargo - data.bays.flat().length,
  }),
});

/** Puts a crate where it fits most snugly, so that bays stay open for the late ports. */
const docker: Bot<null, typeof ruleset> = ({ custom: { bays, quay, height, tilt, maxTilt } }) => {
  const options = quay.flatMap(({ port, tons }, crate) =>
    bays.flatMap((stack, bay) => {
      const lean = Math.abs(tilt + ARMS[bay] * tons);
      if (stack.length >= height) return [];
      const gap = firstPort(stack) - port;
      const room = height - stack.length - 1;
      // A gap wastes only the room above the crate, and a fine is best paid in a bay that is spoiled already.
      const waste = gap < 0 ? 20 + firstPort(stack) : gap * room;
      return [{ crate, bay, cost: waste + lean / 2 + (lean > maxTilt ? 1000 : 0) }];
    }),
  );
  const [{ crate, bay }] = options.sort((a, b) => a.cost - b.cost);
  return { actions: [{ type: "stowage/load", crate, bay }], memory: null };
};

export const bots = { docker };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
