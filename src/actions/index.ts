// Every reducer, by the name that is also its action's type. These modules export no other value.
export * from "./clock.js";
export * from "./data.js";
export * from "./doors.js";
export * from "./entities.js";
export * from "./fights.js";
export * from "./floors.js";
export * from "./items.js";
export * from "./lights.js";
export * from "./monsters.js";
export * from "./players.js";
export * from "./protection.js";
export * from "./torches.js";
export * from "./walking.js";
export * from "./world.js";
