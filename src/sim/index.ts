export { describeEvent } from "./describe.js";
