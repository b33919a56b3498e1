import type { Facing } from "../grid/cone.js";
import type { Marker } from "../grid/map.js";
import type { Position } from "../grid/position.js";
import { copyOf } from "../kernel/copy.js";
import type { WithData } from "../kernel/data.js";
import { isRecord } from "../kernel/json.js";
import type { LightSource } from "../light/light-source.js";
import type { Player } from "../model/actors.js";
import { type GroundItem, isLitTorch, type PlacedItem } from "../model/items.js";
import { expectState, type Footprint, type GameState, type Phase, type Smoke } from "../model/state.js";
import type { SeenTile } from "../players/sight.js";
import type { Editable } from "../world/copies.js";
import { requirePlayer } from "../world/ids.js";
import { seenLights } from "./seen-lights.js";
import { checkViewOptions, type SightTarget, type ViewOptions, visionOf } from "./vision.js";

/** What a view shows of another player. */
export interface SeenPlayer
  extends Pick<Player, "id" | "position" | "hp" | "alive" | "sneaking" | "uvLight" | "facing"> {
  readonly hasLitTorch: boolean;
}

/** What a view shows of a monster. */
export interface SeenMonster {
  readonly id: string;
  readonly kind: string;
  readonly position: Position;
  readonly hp: number;
  readonly alerted: boolean;
  readonly hasLitTorch: boolean;
  readonly facing?: Facing;
}

/** What one player may know, as plain JSON that is ready to draw or to send. Lists hold only what they see. */
export interface PlayerView {
  readonly timeMs: number;
  readonly turn: number;
  readonly phase: Phase;
  readonly depth: number;
  /** It tells two floors of one depth apart, and is absent on the first floor. */
  readonly floorsEntered?: number;
  readonly self: Player;
  /** Row by row. Empty without a map, or with `tiles: false`. */
  readonly tiles: readonly SeenTile[];
  readonly markers: readonly Pick<Marker, "name" | "position">[];
  /** The other players. */
  readonly players: readonly SeenPlayer[];
  readonly monsters: readonly SeenMonster[];
  readonly entities: readonly { readonly id: string; readonly position: Position }[];
  /** Every warning and hunt, seen or not. */
  readonly hunts: readonly { readonly entityId: string; readonly huntPhase: "warning" | "hunting" }[];
  readonly groundItems: readonly GroundItem[];
  /** Every placed item with its charges, seen or not. */
  readonly placedItems: readonly PlacedItem[];
  /** Those that the player's UV light shows. */
  readonly footprints: readonly Footprint[];
  readonly smoke: readonly Smoke[];
  /** Those that the player sees, and those whose glow they see from round a corner. */
  readonly lights: readonly LightSource[];
  /** The knob of that name, for `flickerAt`. */
  readonly flickerAmplitude: number;
  /** What the ruleset's `view` gave. */
  readonly custom?: unknown;
}

/** One player's view, which is yours to change. It never holds the seed, a random stream, `data`, an unseen actor, or an entity's kind or timers. */
export function viewFor(state: GameState, playerId?: string, options?: ViewOptions): PlayerView {
  expectState(state, "viewFor");
  const self = state.players[requirePlayer(state, playerId, "viewFor")];
  const checked = checkViewOptions(options, "viewFor");
  const vision = visionOf(state, self, checked);
  const seen = <Thing extends Seeable>(things: readonly Thing[], type: SightTarget["type"]): Thing[] =>
    things.filter(({ position, id, item }) =>
      vision.sees(position, (id ?? item) ? { type, id: id ?? item?.id } : { type }),
    );
  const view: Editable<PlayerView> = copyOf({
    timeMs: state.timeMs,
    turn: state.turn,
    phase: state.phase,
    depth: state.depth,
    ...(state.floorsEntered !== undefined && { floorsEntered: state.floorsEntered }),
    self: { ...withoutData(self), inventory: self.inventory.map(withoutData), loadout: self.loadout.map(withoutData) },
    tiles: [],
    markers: seen(state.map?.markers ?? [], "marker").map(({ name, position }) => ({ name, position })),
    players: seen(
      state.players.filter((player) => player !== self),
      "player",
    ).map(({ id, position, hp, alive, sneaking, uvLight, inventory, facing }) => ({
      id,
      position,
      hp,
      alive,
      sneaking,
      uvLight,
      hasLitTorch: inventory.some(isLitTorch),
      ...(facing && { facing }),
    })),
    monsters: seen(state.monsters, "monster").map(({ id, kind, position, hp, alerted, pocketConsumable, facing }) => ({
      id,
      kind,
      position,
      hp,
      alerted,
      hasLitTorch: isLitTorch(pocketConsumable),
      ...(facing && { facing }),
    })),
    entities: state.entities.filter(vision.seesEntity).map(({ id, position }) => ({ id, position })),
    hunts: state.entities.flatMap(({ id, huntPhase }) =>
      huntPhase === "warning" || huntPhase === "hunting" ? [{ entityId: id, huntPhase }] : [],
    ),
    groundItems: seen(state.groundItems, "item").map(({ position, item }) => ({ position, item: withoutData(item) })),
    placedItems: state.placedItems.map(withoutData),
    footprints: state.footprints.filter(({ position }) => vision.seesByUv(position)),
    smoke: seen(state.smoke, "smoke"),
    lights: [],
    flickerAmplitude: state.config.lighting.flickerAmplitude,
  });
  // These two are most of a view, and are made anew, so they need no copying.
  view.lights = seenLights(state, self.position, vision, checked);
  if (checked.tiles !== false) view.tiles = vision.tiles();
  return view;
}

function withoutData<Record extends WithData>(record: Record): Record {
  if (record.data === undefined) return record;
  const { data: _, ...others } = record;
  return others as Record;
}

interface Seeable {
  readonly position: Position;
  readonly id?: string;
  readonly item?: { readonly id: string };
}

/** Tells a view from a state, and from whatever else is passed for one. */
export function isView(given: unknown): given is PlayerView {
  return isRecord(given) && isRecord(given.self) && typeof given.flickerAmplitude === "number";
}
