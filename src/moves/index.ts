export { actionOf, restOf, routeOf } from "./carry-out.js";
export { type Choices, describeMove, type Move, nameOf } from "./move.js";
export { choiceMoves, commonMoves } from "./offer.js";
export { lyingItems } from "./things.js";
