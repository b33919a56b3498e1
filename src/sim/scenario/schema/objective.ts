import * as z from "zod";
import { limits } from "../../../index.js";
import { name, quickToRefuse } from "./parts.js";

const MOST_OBJECTIVES = 64;
const FORMS = "Use { nearEntityMs }, { room, forMs } or { identify: true }, or a list of them.";
/** The keys that go together, in the schema's order. */
const KEYS = ["nearEntityMs", "nearEntityMs withinMeters", "room forMs", "identify"];

const time = z.int().min(1).max(limits.advanceMs);

// One object and not a union, so that a mistyped key gets its own fix.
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
    if (KEYS.includes(keys.join(" ")) || context.issues.length > 0) return;
    context.addIssue({ code: "custom", message: `got ${keys.join(" and ") || "no key"}. ${FORMS}` });
  });

export const objective = z
  .union([oneObjective, quickToRefuse(z.array(oneObjective).min(1).max(MOST_OBJECTIVES))])
  .describe("What the team must do before it leaves. A list means all of them.");
