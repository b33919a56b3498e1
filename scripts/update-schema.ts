import { writeFileSync } from "node:fs";
import { scenarioJsonSchema } from "../src/sim/scenario/schema.js";

// Run after a change to the scenario format or to a knob: npm run docs:generate
writeFileSync("schema/scenario.schema.json", scenarioJsonSchema());
