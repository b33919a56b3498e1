import * as z from "zod";
import { configSchema, limits } from "../../index.js";
import { show } from "../../kernel/text.js";
import { entity, groundItem, light, monster, player } from "./schema/actors.js";
import { mapField } from "./schema/map.js";
import { objective } from "./schema/objective.js";
import { data, name, quickToRefuse } from "./schema/parts.js";
import { picks } from "./schema/picks.js";

// The stored format. Its descriptions are what an editor shows, through schema/scenario.schema.json.

const FORMAT_VERSION = 1;
const MOST_ENDING_EVENTS = 64;
const FASTEST_METERS_PER_SECOND = 100;

const speed = z.number().min(0).max(FASTEST_METERS_PER_SECOND);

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
  // Only the ruleset knows its knobs, and an editor does not load it.
  const { properties } = (schema.properties as Record<string, z.core.JSONSchema.ObjectSchema>).config;
  Object.assign(properties as object, {
    custom: { type: "object", description: "The knobs of the module's ruleset." },
  });
  return `${JSON.stringify(schema, null, 2)}\n`;
}
