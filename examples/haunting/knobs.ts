import * as z from "zod/mini";

function amount(value: number, min: number, max: number, description: string) {
  return z._default(z.number().check(z.gte(min), z.lte(max)), value).check(z.describe(description));
}

function count(value: number, min: number, max: number, description: string) {
  return z._default(z.int().check(z.gte(min), z.lte(max)), value).check(z.describe(description));
}

function flag(value: boolean, description: string) {
  return z._default(z.boolean(), value).check(z.describe(description));
}

/** One kind's knobs. The rules read these, and never ask for a kind by name. */
function traits({ speedGainPerSecond = 0, snuffChance = 0, cutsPower = false }) {
  return z.prefault(
    z.object({
      speedGainPerSecond: amount(speedGainPerSecond, 0, 5, "What its speed factor gains while it detects someone."),
      snuffChance: amount(snuffChance, 0, 1, "The chance in each turn that it switches off the room that it is in."),
      cutsPower: flag(cutsPower, "Whether it trips the fuse as a hunt starts."),
    }),
    {},
  );
}

/** Each key is also a kind of entity in the ruleset's `config`. */
const ghosts = z.object({
  spirit: traits({}),
  stalker: traits({ speedGainPerSecond: 0.5 }),
  gloom: traits({ snuffChance: 0.05, cutsPower: true }),
});

export const kindSchema = z.keyof(ghosts);
export const kinds = kindSchema.options;

export const knobsSchema = z.object({
  ghosts: z.prefault(ghosts, {}),
  fixedKind: z._default(z.nullable(kindSchema), null).check(z.describe("The ghost's kind. With null, it is drawn.")),
  topSpeedFactor: amount(2, 1, 5, "The most that a ghost's speed is multiplied by."),
  readings: count(
    120,
    1,
    600,
    "The readings that prove a case. A player in the ghost's lit room takes one in each turn.",
  ),
  cameraReadings: count(3, 1, 10, "What each takes in place of that one, if the team has the camera."),
  startsTripped: flag(false, "Whether the fuse has tripped when the team arrives."),
  maxLitRooms: count(3, 1, 20, "The switches that may be on at once. One more trips the fuse."),
  flashlightTiles: count(10, 1, 32, "The length of a flashlight's beam."),
  flashlightDegrees: count(60, 10, 180, "The whole angle of a flashlight's beam."),
  reachMeters: amount(1.5, 1, 4, "How near a player must be to a switch, the fuse box or the van."),
});

export type Kind = z.output<typeof kindSchema>;
export type Knobs = z.output<typeof knobsSchema>;
