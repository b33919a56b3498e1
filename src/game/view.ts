import type { Marker } from "../grid/map.js";
import type { Position } from "../grid/position.js";
import type { Player } from "../model/actors.js";
import { type GroundItem, isLitTorch, type PlacedItem } from "../model/items.js";
import { expectState, type Footprint, type GameState, type Phase, type Smoke } from "../model/state.js";
import type { SeenTile } from "../players/sight.js";
import { requirePlayer } from "../world/lookup.js";
import { checkViewOptions, type ViewOptions, visionOf } from "./vision.js";

export interface SeenPlayer extends Pick<Player, "id" | "position" | "hp" | "alive" | "sneaking" | "uvLight"> {
  readonly hasLitTorch: boolean;
}

export interface SeenMonster {
  readonly id: string;
  readonly kind: string;
  readonly position: Position;
  readonly hp: number;
  readonly alerted: boolean;
  readonly hasLitTorch: boolean;
}

/** What one player may know, as plain JSON that is ready to draw or to send. Lists hold only what they see. */
export interface PlayerView {
  readonly timeMs: number;
  readonly turn: number;
  readonly phase: Phase;
  readonly self: Player;
  /** Row by row. Empty without a map. */
  readonly tiles: readonly SeenTile[];
  readonly markers: readonly Marker[];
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
}

/** One player's view. It never holds the seed, a random stream, an unseen actor, or an entity's kind or timers. */
export function viewFor(state: GameState, playerId?: string, options?: ViewOptions): PlayerView {
  expectState(state, "viewFor");
  const self = state.players[requirePlayer(state, playerId, "viewFor")];
  const vision = visionOf(state, self, checkViewOptions(options, "viewFor"));
  const seen = <Thing extends { readonly position: Position }>(things: readonly Thing[]): Thing[] =>
    things.filter(({ position }) => vision.sees(position));
  return {
    timeMs: state.timeMs,
    turn: state.turn,
    phase: state.phase,
    self,
    tiles: vision.tiles,
    markers: seen(state.map?.markers ?? []),
    players: seen(state.players.filter((player) => player !== self)).map(
      ({ id, position, hp, alive, sneaking, uvLight, inventory }) => ({
        id,
        position,
        hp,
        alive,
        sneaking,
        uvLight,
        hasLitTorch: inventory.some(isLitTorch),
      }),
    ),
    monsters: seen(state.monsters).map(({ id, kind, position, hp, alerted, pocketConsumable }) => ({
      id,
      kind,
      position,
      hp,
      alerted,
      hasLitTorch: isLitTorch(pocketConsumable),
    })),
    entities: seen(state.entities).map(({ id, position }) => ({ id, position })),
    hunts: state.entities.flatMap(({ id, huntPhase }) =>
      huntPhase === "warning" || huntPhase === "hunting" ? [{ entityId: id, huntPhase }] : [],
    ),
    groundItems: seen(state.groundItems),
    placedItems: state.placedItems,
    footprints: state.footprints.filter(({ position }) => vision.seesByUv(position)),
    smoke: seen(state.smoke),
  };
}
