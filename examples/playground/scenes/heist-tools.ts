import { findPath, type GameState, type Position, terrainAt } from "wardlight";
import type { heist } from "../../stealth/heist.js";
import type { Fixture } from "./scene.js";
import { fallingShort, type Tool } from "./tools.js";

export type HeistView = ReturnType<typeof heist.viewFor>;

export const SCONCE_OUT = "You put out the sconce.";

export const douse: Tool = { name: "douse", label: "Douse", key: "Q", choices: () => [{ type: "heist/douse" }] };

export const throwTorch: Tool = {
  name: "throw",
  label: "Throw",
  key: "F",
  aheadTiles: 5,
  quarry: ({ monsters }) => monsters.find(({ kind }) => kind === "lurker")?.position,
  choices: ({ position: from }, target) =>
    fallingShort(from, target).map((position) => ({ type: "heist/throw", position })),
};

/** A locked door is worked from the side that the player can walk to. */
export function lockAt(position: Position, state: GameState): Fixture | undefined {
  if (terrainAt(state, position) !== "lockedDoor") return undefined;
  const { x, y } = position;
  const sides = [
    { x: x - 1, y },
    { x: x + 1, y },
    { x, y: y - 1 },
    { x, y: y + 1 },
  ];
  const stand = sides.find((side) => findPath(state, state.players[0].position, side));
  return stand && { stand, action: { type: "heist/unlock", position } };
}
