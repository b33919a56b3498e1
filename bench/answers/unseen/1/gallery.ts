// A night porter must wind every clock in a gallery and get out, while the statues move whenever the lamp is off them.
import { canReach, defineRuleset, type Position, playerOf } from "wardlight";
import { type Bot, type BotAction, followRoute, type Metric, rememberTiles, routeTo } from "wardlight/sim";
import * as z from "zod/mini";

const count = (usual: number) => z._default(z.int().check(z.gte(0), z.lte(99)), usual);
const point = z.object({ x: z.number(), y: z.number() });
const SIDES = ["north", "east", "south", "west"] as const;
const HEADINGS = { north: { x: 0, y: -1 }, east: { x: 1, y: 0 }, south: { x: 0, y: 1 }, west: { x: -1, y: 0 } };

const gap = (a: Position, b: Position) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/** The beam is a quarter of a circle, so that one lamp holds several statues only if they are kept together. */
function isInBeam(lamp: Position, side: (typeof SIDES)[number], target: Position): boolean {
  const { x, y } = HEADINGS[side];
  return (target.x - lamp.x) * x + (target.y - lamp.y) * y >= gap(lamp, target);
}

export const ruleset = defineRuleset({
  name: "gallery",
  config: {
    world: { tickMs: 1000 },
    // At a speed of 0 a statue acts only when `onTurn` lets it.
    monsters: { statue: { extends: "orc", damage: 1, speed: 0, torch: null } },
  },
  knobs: z.object({
    windsPerClock: count(3),
    flashTurns: count(4),
    lampFails: z._default(z.number().check(z.gte(0), z.lte(1)), 0.15),
  }),
  data: z.object({
    clocks: z._default(z.array(z.object({ position: point, windsLeft: count(0) })), []),
    beam: z._default(z.enum(SIDES), "east"),
    flashes: count(2),
    dazzledTurns: count(0),
  }),
  actions: {
    aim: {
      byPlayers: true,
      input: z.object({ side: z.enum(SIDES) }),
      choices: () => SIDES.map((side) => ({ side })),
      apply: (_context, { side }) => [{ type: "setData", data: { beam: side } }],
    },
    wind: {
      byPlayers: true,
      oncePerTurn: true,
      choices: () => [{}],
      apply({ state, data }, { playerId }) {
        const here = playerOf(state, playerId).position;
        const near = data.clocks.find(({ position }) => canReach(state, here, position, 1.5));
        if (near === undefined) return { code: "noClock", message: "No stopped clock is in reach." };
        const clocks = data.clocks
          .map((clock) => (clock === near ? { ...clock, windsLeft: clock.windsLeft - 1 } : clock))
          .filter(({ windsLeft }) => windsLeft > 0);
        return [{ type: "setData", data: { clocks } }];
      },
    },
    flash: {
      byPlayers: true,
      choices: ({ data }) => (data.flashes > 0 ? [{}] : []),
      apply: ({ data, knobs }) =>
        data.flashes === 0
          ? { code: "noFlash", message: "The flash powder is gone." }
          : [{ type: "setData", data: { flashes: data.flashes - 1, dazzledTurns: knobs.flashTurns } }],
    },
  },
  instead: {
    attackMonster: () => ({ code: "stone", message: "Your fist does nothing to marble." }),
    removePlayer: ({ data }) => data.clocks.length > 0 && { code: "onDuty", message: "A clock still stands." },
  },
  onFloor({ state, knobs }) {
    const places = state.map?.markers.filter(({ name }) => name === "clock") ?? [];
    const clocks = places.map(({ position: { x, y } }) => ({ position: { x, y }, windsLeft: knobs.windsPerClock }));
    return [{ type: "setData", data: { clocks } }];
  },
  onTurn({ state, data, knobs, random }) {
    if (data.dazzledTurns > 0) return [{ type: "setData", data: { dazzledTurns: data.dazzledTurns - 1 } }];
    // A lamp that never failed would make every corner safe for good.
    const lamps = random() < knobs.lampFails ? [] : state.players;
    return state.monsters
      .filter((statue) => !lamps.some(({ position }) => isInBeam(position, data.beam, statue.position)))
      .map(({ id }) => ({ type: "monsterTurn", monsterId: id }));
  },
  view: ({ data }) => data,
});

/** Takes the nearest clock first, keeps the beam on the closest statues, and flashes at one that it cannot hold. */
const porter: Bot<null, typeof ruleset> = (view) => {
  const { clocks, flashes, dazzledTurns } = view.custom;
  const here = view.self.position;
  const statues = view.monsters.map(({ position }) => position);
  const clock = clocks.map(({ position }) => position).sort((a, b) => gap(a, here) - gap(b, here))[0];
  const goal = clock ?? view.markers.find(({ name }) => name === "exit")?.position ?? here;
  const extraCost = (tile: Position) =>
    statues.some((statue) => gap(statue, tile) === 0) ? Infinity : statues.filter((at) => gap(at, tile) <= 1).length;
  const isWinding = clock !== undefined && gap(clock, here) <= 1;
  const route = isWinding ? null : routeTo(rememberTiles(undefined, view), here, goal, { extraCost });
  const move = followRoute(route).find((action) => action.type === "movePlayer");
  const next = move?.to ?? here;
  const loose = (side: (typeof SIDES)[number]) => statues.filter((statue) => !isInBeam(next, side, statue));
  const threat = (side: (typeof SIDES)[number]) => loose(side).reduce((sum, at) => sum + 1 / gap(at, next), 0);
  const side = SIDES.reduce((best, other) => (threat(other) < threat(best) ? other : best));
  const actions: BotAction<typeof ruleset>[] = [{ type: "gallery/aim", side }];
  const isCaught = loose(side).some((statue) => gap(statue, next) <= 1);
  if (isCaught && flashes > 0 && dazzledTurns === 0) actions.push({ type: "gallery/flash" });
  if (isWinding) actions.push({ type: "gallery/wind" });
  return { actions: move ? [...actions, move] : actions, memory: null };
};

export const bots = { porter };

export const metrics: Record<string, Metric<typeof ruleset>> = { won: ({ players }) => players[0].fate === "escaped" };
