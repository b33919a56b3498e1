import * as z from "zod";
import { configSchema, limits } from "../../index.js";
import { jsonValueSchema } from "../../kernel/data.js";
import { show } from "../../kernel/text.js";
import { entity, groundItem, light, monster, player } from "./schema/actors.js";
import { mapField } from "./schema/map.js";
import { data, name, quickToRefuse } from "./schema/parts.js";

// The stored format. Its descriptions are what an editor shows, through schema/scenario.schema.json.

const FORMAT_VERSION = 1;
const MOST_ENDING_EVENTS = 64;
const MOST_OBJECTIVES = 64;
const MOST_PICKS = 16;
const MOST_PICK_VALUES = 64;
const FASTEST_METERS_PER_SECOND = 100;

const speed = z.number().min(0).max(FASTEST_METERS_PER_SECOND);

const OBJECTIVE_FIX = "Use { nearEntityMs }, { room, forMs } or { identify: true }, or a list of them.";
/** The valid sets of keys, each in the schema's order. */
const OBJECTIVE_KEYS = ["nearEntityMs", "nearEntityMs withinMeters", "room forMs", "identify"];

const time = z.int().min(1).max(limits.advanceMs);

// This is one object and not a union, so that a mistyped key gets a suggestion of its own.
const oneObjective = z
  .strictObject({
    nearEntityMs: time.describe("The time in which a living player is in line of sight of an entity.").optional(),
    withinMeters: z.number().positive().describe("How near counts. 5 by default.").optional(),
    room: name.describe("The id of a room to spend forMs in.").optional(),
    forMs: time.describe("The time with a living player in the room.").optional(),
    identify: z.literal(true).describe("Narrow down the kind of each entity as far as clues can.").optional(),
  })
  .superRefine((objective, context) => {
    const keys = Object.entries(objective).flatMap(([key, value]) => (value === undefined ? [] : key));
    if (OBJECTIVE_KEYS.includes(keys.join(" ")) || context.issues.length > 0) return;
    context.addIssue({ code: "custom", message: `got ${keys.join(" and ") || "no key"}. ${OBJECTIVE_FIX}` });
  });

const objective = z
  .union([oneObjective, quickToRefuse(z.array(oneObjective).min(1).max(MOST_OBJECTIVES))])
  .describe("What the team must do before it leaves. A list means all of them.");

const pick = z
  .strictObject({
    of: quickToRefuse(z.array(z.unknown().pipe(jsonValueSchema)).min(1).max(MOST_PICK_VALUES)).describe(
      "The values to choose from.",
    ),
    choose: z
      .int()
      .min(1)
      .max(MOST_PICK_VALUES)
      .describe("The most values that go into a list. Without it, exactly one is chosen, and is not in a list.")
      .optional(),
    repeats: z.boolean().describe("Whether the list may hold a value more than once.").optional(),
  })
  .superRefine(({ of, choose, repeats }, context) => {
    const fault = (path: PropertyKey[], message: string): void => context.addIssue({ code: "custom", path, message });
    const texts = of.map((value) => JSON.stringify(value));
    const twice = texts.findIndex((text, index) => texts.indexOf(text) < index);
    if (twice >= 0)
      fault(["of", twice], `${show(of[twice])} is listed twice. Remove one, and set repeats to allow several.`);
    if (choose !== undefined) return;
    if (repeats) fault(["repeats"], "only a list can repeat a value. Add choose, or remove this.");
    if (of.length === 1) fault(["of"], "one value is no choice. Add another, or add choose: 1 to allow none.");
  });

const picks = z
  .record(name, pick)
  .refine((all) => Object.keys(all).length <= MOST_PICKS, `there are more than ${MOST_PICKS}. Keep those that matter.`)
  .superRefine((all, context) => {
    const message = "a bot is no pick. Export each from the module, and the audit tries them all.";
    for (const path of Object.keys(all).filter((each) => /^players\b[^a-z]*bot(\.name)?$/.test(each)))
      context.addIssue({ code: "custom", path: [path], message });
  })
  .describe("What a player chooses before a run, by paths such as data.kit. audit and search try them.");

export const scenarioFileSchema = z
  .strictObject({
    $schema: z.string().describe("Where an editor finds this schema.").optional(),
    formatVersion: z
      .literal(FORMAT_VERSION, {
        error: ({ input }) =>
          typeof input === "number" && input > FORMAT_VERSION
            ? `got ${input}, and this release reads version ${FORMAT_VERSION}. Use that, or update wardlight.`
            : `got ${show(input)}. Use the number ${FORMAT_VERSION}, without quotes.`,
      })
      .default(FORMAT_VERSION)
      .describe("The version of this file format."),
    name: name.describe("The title of tables and reports. By default, the file's name.").optional(),
    description: z.string().describe("A sentence or two for the report.").optional(),
    map: mapField,
    depth: z.int().min(0).default(4).describe("The floor's depth. By default, floors are dark from depth 4."),
    config: z.optional(configSchema),
    module: z
      .string()
      .min(1)
      .describe("A JavaScript or TypeScript file that exports a ruleset, bots, metrics or maps.")
      .optional(),
    data,
    players: quickToRefuse(z.array(player).min(1).max(limits.players)),
    monsters: quickToRefuse(z.array(monster)).prefault([]),
    entities: quickToRefuse(z.array(entity)).prefault([]),
    lights: quickToRefuse(z.array(light)).optional(),
    groundItems: quickToRefuse(z.array(groundItem)).optional(),
    picks: picks.optional(),
    objective: objective.optional(),
    pace: z
      .strictObject({
        thinkMs: z.int().min(1).max(60_000).default(500).describe("The time between two calls of a bot."),
        walkMetersPerSecond: speed.describe("Sets the knob: how fast a player may walk.").optional(),
        sneakMetersPerSecond: speed.describe("Sets the knob: how fast a player may sneak.").optional(),
      })
      .prefault({}),
    end: z
      .strictObject({
        afterMs: z.int().min(1).max(limits.advanceMs).default(300_000).describe("The game time at which a run stops."),
        onFirstDeath: z.boolean().default(false).describe("Whether it stops when any player dies."),
        onFirstEscape: z.boolean().default(false).describe("Whether it stops when any player escapes."),
        onEvent: z
          .union([name, quickToRefuse(z.array(name).max(MOST_ENDING_EVENTS))])
          .describe("A type of event or an announced name at which it stops, or a list of them.")
          .optional(),
        atExit: z
          .boolean()
          .describe("Whether a player who reaches an exit escapes, as by default. With false, the ruleset decides.")
          .optional(),
      })
      .prefault({})
      .describe("A run also ends when every player has died or escaped."),
  })
  .meta({ title: "Wardlight scenario" });

/** The JSON Schema that is published for editors. */
export function scenarioJsonSchema(): string {
  const schema = z.toJSONSchema(scenarioFileSchema, { io: "input", target: "draft-7" });
  // An editor does not load the ruleset, so the schema allows any knobs under `custom`.
  const { properties } = (schema.properties as Record<string, z.core.JSONSchema.ObjectSchema>).config;
  Object.assign(properties as object, {
    custom: { type: "object", description: "The knobs of the module's ruleset." },
  });
  return `${JSON.stringify(schema, null, 2)}\n`;
}
