import * as z from "zod";
import { limits } from "../../../index.js";
import { dataSchema } from "../../../kernel/data.js";
import { data, facing, id, MOST_CHOICES, name, onePlace, position, quickToRefuse } from "./parts.js";

// The entries of a scenario's lists.

const item = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("torch"), id, lit: z.boolean().optional(), fuel: z.int().min(1).optional(), data }),
  z.strictObject({ type: z.literal("other"), id, name, data }),
]);

const botName = name.meta({
  description: "A built-in bot, or one that the module exports.",
  examples: ["warden", "thief", "camper", "sneaker", "fighter", "investigator", "unprotected"],
});

export const player = z
  .strictObject({
    id,
    bot: z
      .union([
        botName,
        z.strictObject({
          name: botName,
          options: z.record(z.string(), z.unknown()).pipe(dataSchema).describe("Its tactics.").optional(),
        }),
      ])
      .optional(),
    forbid: quickToRefuse(z.array(name).max(MOST_CHOICES))
      .describe("Types of action that are refused to this player, such as attackMonster or heist/pickLock.")
      .optional(),
    knowsMap: z.boolean().describe("Whether their bot gets the plan of each floor.").optional(),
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
      .describe("The earliest that a warden or a camper leaves, and when an investigator does.")
      .optional(),
    data,
  })
  .superRefine(onePlace("position", "marker"));

function scatter(most: number) {
  return {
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
  };
}

const kind = z.union([
  name.describe("A kind in the config."),
  z.strictObject({
    oneOf: quickToRefuse(z.array(name).min(1).max(MOST_CHOICES)).describe("Each run draws one of these kinds."),
  }),
]);

const patrolTile = position.extend({
  waitTurns: z.int().min(0).max(limits.waitTurns).describe("The turns for which it stands here.").optional(),
  facing: facing.optional(),
});

export const monster = z
  .strictObject({
    id,
    kind,
    ...scatter(limits.monsters),
    data,
    alerted: z.boolean().describe("Whether it starts on the trail of the nearest player.").optional(),
    pocketConsumable: item.nullable().describe("What it carries, in place of the roll for a torch.").optional(),
    hp: z.number().positive().describe("Its kind's by default.").optional(),
    facing: facing.optional(),
    patrol: z
      .union([
        name.describe(
          "A marker with a path. If marker has the same name, each monster starts on its own marker's path.",
        ),
        quickToRefuse(z.array(patrolTile).min(1).max(limits.patrolTiles)),
      ])
      .describe("The tiles that it walks round while it is calm. One tile is a post.")
      .optional(),
  })
  .superRefine(onePlace("position", "marker", "room"));

export const entity = z
  .strictObject({ id, kind, ...scatter(limits.entities), data })
  .superRefine(onePlace("position", "marker", "room"));

export const groundItem = z
  .strictObject({ item, ...scatter(limits.items) })
  .superRefine(onePlace("position", "marker", "room"));

const channel = z.int().min(0).max(255);

export const light = z
  .strictObject({
    id,
    ...scatter(limits.lights),
    holder: z
      .union([
        z.strictObject({ playerId: name }),
        z.strictObject({ monsterId: name }),
        z.strictObject({ entityId: name }),
      ])
      .describe("The actor that it moves and turns with.")
      .optional(),
    radius: z.int().min(1).max(limits.lightRadiusTiles).describe("In tiles."),
    intensity: channel.describe("The brightness on its own tile."),
    color: z.tuple([channel, channel, channel]).describe("Red, green and blue. White by default.").optional(),
    coneDegrees: z.number().min(1).max(360).describe("Makes it a cone with this whole angle.").optional(),
    facing: facing.optional(),
    flickers: z.boolean().describe("Whether it is drawn as a flame.").optional(),
    on: z.boolean().describe("With false, it gives no light.").optional(),
    data,
  })
  .superRefine(onePlace("position", "marker", "room", "holder"));
