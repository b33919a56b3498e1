import { coneOf, type Facing } from "../grid/cone.js";
import { type Position, tileNumber } from "../grid/position.js";
import { copyPoint } from "../kernel/copy.js";
import type { ActorId } from "../model/actors.js";
import type { LightStyle } from "../model/config.js";
import { type Item, isLitTorch } from "../model/items.js";
import type { GameState } from "../model/state.js";
import type { Light, PointLight } from "./sources.js";

/** A light that shines, as a renderer needs it. */
export interface LightSource extends LightStyle {
  /**
   * It stays while the light moves, changes hands or is dropped. From `lightSources` it is `light:` and the id that
   * `setLight` was given, or `torch:` and the item's id. In a view it is a code that stands for that.
   */
  readonly id: string;
  /** Who carries it. A view gives this only if the player sees them. */
  readonly holder?: ActorId;
  readonly position: Position;
  /** True for every torch, and for a light of the host's that was set so. */
  readonly flickers: boolean;
  /** How far from 1 `flickerOf` strays: the knob of that name, or 0 for a steady light. */
  readonly flickerAmplitude: number;
  /** The whole angle of a cone. A round light has neither this nor `facing`. */
  readonly coneDegrees?: number;
  readonly facing?: Facing;
}

/** The public form of a light. It copies all that it takes from the state, and uses `holder` as it is. */
export function sourceOf({ config }: GameState, light: Light, id: string, holder: ActorId | undefined): LightSource {
  const { radius, intensity, color, cone } = light.beam;
  const source: { -readonly [Key in keyof LightSource]: LightSource[Key] } = {
    id,
    position: copyPoint(light.origin.position),
    radius,
    intensity,
    color: [color[0], color[1], color[2]],
    flickers: light.flickers,
    flickerAmplitude: light.flickers ? config.lighting.flickerAmplitude : 0,
  };
  if (cone) {
    source.coneDegrees = cone.degrees;
    source.facing = copyPoint(cone.facing);
  }
  if (holder) source.holder = holder;
  return source;
}

/** A light of the host's and an item may have the same id, hence the prefixes. */
export function idOf({ origin }: Light): string {
  if ("radius" in origin) return `light:${origin.id}`;
  const torch =
    "item" in origin ? origin.item : "kind" in origin ? origin.pocketConsumable : origin.inventory.find(isLitTorch);
  return `torch:${(torch as Item).id}`;
}

/** Who carries a light, as a new object. */
export function holderOf({ origin }: Light): ActorId | undefined {
  if ("radius" in origin) return origin.holder && { ...origin.holder };
  if ("item" in origin) return undefined;
  return "kind" in origin ? { monsterId: origin.id } : { playerId: origin.id };
}

export function pointLightOf({
  position,
  radius,
  intensity,
  color,
  flickers,
  coneDegrees,
  facing,
}: LightSource): PointLight {
  const cone = coneDegrees === undefined ? undefined : coneOf(coneDegrees, facing);
  return { x: tileNumber(position.x), y: tileNumber(position.y), beam: { radius, intensity, color, cone }, flickers };
}
