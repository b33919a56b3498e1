import type { RulesetContext, RulesetQueryContext } from "wardlight";
import * as z from "zod/mini";

function whole(usual: number, min: number, max: number, description: string) {
  return z._default(z.int().check(z.gte(min), z.lte(max)), usual).check(z.describe(description));
}

function chance(usual: number, description: string) {
  return z._default(z.number().check(z.gte(0), z.lte(1)), usual).check(z.describe(description));
}

/** The ranges and descriptions reach the playground's sliders, the lab's errors and the testing kit's configs. */
export const knobs = z.object({
  floors: whole(2, 1, 9, "The floors to get through. The last has the way out."),
  guards: whole(3, 0, 6, "The guards on each floor."),
  torches: whole(2, 0, 6, "The torches that a thief is given on each floor."),
  sconceTiles: whole(5, 1, 12, "The radius of a sconce's light."),
  lanternTiles: whole(6, 1, 12, "The radius of a lantern's beam."),
  relightChance: chance(0.15, "The chance in each turn that a calm guard who sees a dark sconce goes to light it."),
  throwTiles: whole(7, 1, 12, "How far a thief throws a torch."),
  douseTiles: whole(0, 0, 12, "How far from a sconce a thief can put it out. With 0, only from under it."),
  earshotTiles: whole(10, 0, 30, "How far a thief hears a guard's boots, through walls too."),
  fearBrightness: whole(40, 1, 255, "The least light that a lurker flees."),
  guardDie: whole(6, 1, 20, "The sides of the die for a guard's blow."),
  lurkerDie: whole(3, 1, 20, "The sides of the die for a lurker's bite."),
  thiefDie: whole(4, 1, 20, "The sides of the die for a thief's blow."),
  ambushDice: whole(4, 1, 10, "The dice that a thief rolls against a monster that suspects nothing."),
  daggerDamage: whole(3, 0, 20, "What the dagger adds to each of a thief's blows."),
  jerkinSoaks: whole(1, 0, 20, "What the jerkin takes off each wound."),
  tonicHp: whole(2, 0, 20, "The health that the tonic adds at the start of each floor."),
});

const tool = z.enum(["dagger", "jerkin", "tonic"]);
export type Tool = z.output<typeof tool>;

export const data = z.object({
  /** What the thieves have brought. */
  tools: z.optional(z.array(tool)),
  /** From 1 on. */
  floor: z._default(z.int(), 0),
  /** How often a calm guard has been alerted. */
  alarms: z._default(z.int(), 0),
  escaped: z._default(z.boolean(), false),
});

export type Context = RulesetContext<typeof data, typeof knobs>;
export type QueryContext = RulesetQueryContext<typeof data, typeof knobs>;
