import * as z from "zod";
import { configSchema, limits } from "../../index.js";
import { upToFirstFaults } from "../../kernel/collections.js";
import { dataSchema } from "../../kernel/data.js";
import { show } from "../../kernel/text.js";

// The stored format. Its descriptions are what an editor shows, through schema/scenario.schema.json.

const FORMAT_VERSION = 1;
const MOST_ENDING_EVENTS = 64;
const FASTEST_METERS_PER_SECOND = 100;

/** A long list of wrong members would take seconds to refuse, or overflow the stack. */
function quickToRefuse<Member extends z.ZodType>(list: z.ZodArray<Member>) {
  return z.preprocess((input) => (Array.isArray(input) ? upToFirstFaults(input, list.element) : input), list);
}

const name = z.string().min(1).max(256);
const position = z.strictObject({ x: z.number(), y: z.number() }).describe("In tiles, from 0 at the top left.");
const id = name.describe("Its name in events.").optional();
const data = z
  .record(z.string(), z.unknown())
  .pipe(dataSchema)
  .describe("Keys of your own, each with any JSON.")
  .optional();
const terrain = z.enum(["floor", "litFloor", "wall", "closedDoor", "openDoor", "window", "hidingSpot", "lockedDoor"]);
const item = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("torch"), id, lit: z.boolean().optional(), fuel: z.int().min(1).optional(), data }),
  z.strictObject({ type: z.literal("other"), id, name, data }),
]);

/** Refuses any second of `keys`, each of which already says where an actor starts. */
function onePlace(...keys: string[]): (actor: Record<string, unknown>, context: z.RefinementCtx) => void {
  return (actor, context) => {
    const [first, second] = keys.filter((key) => actor[key] !== undefined);
    const message = `${first} already says where. Keep only one of the two.`;
    if (second !== undefined) context.addIssue({ code: "custom", path: [second], message });
  };
}

const player = z
  .strictObject({
    id,
    bot: name.meta({
      description: "A built-in bot, or one that the module exports.",
      examples: ["sneaker", "fighter", "investigator", "unprotected"],
    }),
    position: position.optional(),
    marker: name.describe("Start on the first marker of this name. By default, on the next @.").optional(),
    loadout: quickToRefuse(z.array(z.enum(["crucifix", "sage", "salt"])))
      .describe("Protection items.")
      .optional(),
    inventory: quickToRefuse(z.array(item)).describe("Torches and other items.").optional(),
    hp: z.number().positive().optional(),
    sanity: z.number().min(0).max(100).optional(),
    leaveAtMs: z
      .int()
      .min(0)
      .max(limits.advanceMs)
      .describe("When the bots investigator and unprotected make for the exit. Without it, they stay.")
      .optional(),
    data,
  })
  .superRefine(onePlace("position", "marker"));

function placement(most: number) {
  return {
    id,
    kind: name.describe("A kind in the config."),
    count: z.int().min(0).max(most).describe("How many. One by default, or one on each of the markers.").optional(),
    position: position.optional(),
    marker: name.describe("Start on markers of this name.").optional(),
    room: name.describe("Scatter in the room with this id.").optional(),
    minDistanceTiles: z
      .number()
      .min(0)
      .max(limits.mapSideTiles)
      .describe("The least straight distance from every player.")
      .optional(),
    data,
  };
}

const monster = z
  .strictObject({
    ...placement(limits.monsters),
    alerted: z.boolean().describe("Whether it starts on the trail of the nearest player.").optional(),
    pocketConsumable: item.nullable().describe("What it carries, in place of the roll for a torch.").optional(),
    hp: z.number().positive().describe("Its kind's by default.").optional(),
    facing: z
      .strictObject({ x: z.number(), y: z.number() })
      .refine(({ x, y }) => x !== 0 || y !== 0, "(0, 0) is no direction. Use one such as { x: 1, y: 0 }.")
      .describe("A direction, such as { x: 0, y: 1 } for south.")
      .optional(),
    patrol: quickToRefuse(z.array(position).min(1).max(limits.patrolTiles))
      .describe("The tiles that it walks round while it is calm. One tile is a post.")
      .optional(),
  })
  .superRefine(onePlace("position", "marker", "room"));
const entity = z.strictObject(placement(limits.entities)).superRefine(onePlace("position", "marker", "room"));

const rows = quickToRefuse(z.array(z.string())).describe("A drawing, one string a row.");
const room = z.strictObject({
  id: name,
  kind: name.optional(),
  x: z.int(),
  y: z.int(),
  width: z.int(),
  height: z.int(),
  ambient: z.int().min(0).max(255).describe("The brightness of its floor.").optional(),
});

const names = z.union([z.string(), quickToRefuse(z.array(z.string()))]);
const tileId = z.int().min(0);
const tileLegendEntry = z.strictObject({
  terrain: terrain.describe("What the tiles that fit all the other fields are."),
  layer: names.describe("The layer or group that they are on.").optional(),
  tileset: names.describe("Their tileset's name.").optional(),
  id: z
    .union([tileId, quickToRefuse(z.array(tileId))])
    .describe("Their ids in the tileset, from 0, or IntGrid values.")
    .optional(),
  name: names.describe("Their class in Tiled, or the name of the IntGrid value.").optional(),
  hasCollisionShapes: z.boolean().describe("Whether they have shapes in Tiled's collision editor.").optional(),
});

export const mapSourceSchema = z
  .strictObject({
    file: z.string().min(1).describe("An ASCII, MovingAI, Tiled or LDtk file, relative to the scenario.").optional(),
    text: z.union([z.string(), rows]).describe("The map itself.").optional(),
    legend: z
      .record(z.string(), z.union([terrain, z.strictObject({ terrain: terrain.optional(), marker: name.optional() })]))
      .describe("Characters to add to a drawing or to redefine.")
      .optional(),
    rooms: quickToRefuse(z.array(room)).describe("Rectangles with ambient light.").optional(),
    wallLayer: names.describe("The layers on which any tile is a wall.").optional(),
    tileLegend: quickToRefuse(z.array(tileLegendEntry))
      .describe("The terrain of Tiled or LDtk tiles. The first entry that fits a tile counts.")
      .optional(),
    level: z.union([z.string(), z.int()]).describe("The LDtk level.").optional(),
    defaultTerrain: terrain.describe("The terrain where an editor's map gives none.").optional(),
    lockedDoors: z.boolean().describe("Whether doors that an editor's map calls locked are.").optional(),
  })
  .refine(({ file, text }) => (file === undefined) !== (text === undefined), "give either file or text.");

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
    map: z.union([z.string().describe("A drawing, or a file's name."), rows, mapSourceSchema]).nonoptional(),
    depth: z.int().min(0).default(4).describe("The floor's depth. By default, floors are dark from depth 4."),
    config: z.optional(configSchema),
    module: z
      .string()
      .min(1)
      .describe("A JavaScript or TypeScript file that exports a ruleset, bots or metrics.")
      .optional(),
    data,
    players: quickToRefuse(z.array(player).min(1).max(limits.players)),
    monsters: quickToRefuse(z.array(monster)).prefault([]),
    entities: quickToRefuse(z.array(entity)).prefault([]),
    pace: z
      .strictObject({
        thinkMs: z.int().min(1).max(60_000).default(500).describe("The time between two calls of a bot."),
        walkMetersPerSecond: speed.default(2).describe("The fastest that a bot moves."),
        sneakMetersPerSecond: speed.default(1).describe("The fastest that a sneaking bot moves."),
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
