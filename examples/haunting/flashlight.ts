import type { Action, Refusal } from "wardlight";
import type { Context } from "./data.js";

/** A lit flashlight counts as electronics, so a hunter detects its holder from farther away. */
export function setFlashlight({ knobs }: Context, { playerId, on }: { playerId: string; on: boolean }): Action[] {
  const beam = { radius: knobs.flashlightTiles, coneDegrees: knobs.flashlightDegrees, intensity: 255 };
  return [
    { type: "setLight", id: playerId, holder: { playerId }, ...beam, on },
    { type: "updatePlayer", playerId, electronics: on },
  ];
}

/** Otherwise a client could have the light without its price. */
export function guardElectronics(_: Context, { electronics }: Action<"updatePlayer">): Refusal | undefined {
  if (electronics === undefined) return undefined;
  return { code: "followsFlashlight", message: "Electronics follow the flashlight. Send haunting/setFlashlight." };
}
