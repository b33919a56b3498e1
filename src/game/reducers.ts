// Every reducer, by the name that is also its action's type. These modules export no other value.
export * from "../actions/carrying.js";
export * from "../actions/clock.js";
export * from "../actions/data.js";
export * from "../actions/entities.js";
export * from "../actions/fights.js";
export * from "../actions/floors.js";
export * from "../actions/items.js";
export * from "../actions/lights.js";
export * from "../actions/monsters.js";
export * from "../actions/players.js";
export * from "../actions/protection.js";
export * from "../actions/torches.js";
export * from "../actions/world.js";
