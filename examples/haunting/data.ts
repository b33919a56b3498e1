import type { RulesetContext, RulesetQueryContext } from "wardlight";
import * as z from "zod/mini";
import { type Knobs, kindSchema } from "./knobs.js";

export const dataSchema = z.object({
  /** What the team has brought. It stays from case to case. */
  instruments: z._default(z.array(z.enum(["camera", "meter"])), []),
  readings: z._default(z.int(), 0),
  powerOn: z._default(z.boolean(), true),
  /** The rooms whose switch is on. They are lit only while there is power. */
  switchedOn: z._default(z.array(z.string()), []),
  /** The kind that the team has written in its journal. */
  suspect: z._default(z.nullable(kindSchema), null),
  outcome: z._default(z.enum(["open", "solved", "mistaken", "lost"]), "open"),
});

export type Data = z.output<typeof dataSchema>;
export type Context = RulesetContext<Data, Knobs>;
export type QueryContext = RulesetQueryContext<Data, Knobs>;
