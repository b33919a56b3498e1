import * as z from "zod/mini";
import type { Region, Room } from "../../index.js";
import { nameSchema, wholeBetween } from "../../kernel/scalars.js";
import { CELL_BYTES, type Spend } from "../budget.js";
import type { Size } from "../cells.js";
import { checkPart, type Place } from "../fault.js";
import { type Canvas, paintRow, rankOf } from "./canvas.js";
import { isRoom, isRoomWord, markerRoleOf, plainMarkerRoleOf, terrainNamed } from "./conventions.js";
import { inheritedTerrain, type LayerRule, type Meaning, withDoorFlags } from "./meaning.js";
import { type EditorObject, type ObjectLayer, propertyOf } from "./model.js";
import { type Outline, outlinesOf, regionOf, runsInRow } from "./raster.js";
import { boundsOf, type Point } from "./shape.js";

type RoomDetails = Partial<Pick<Room, "id" | "kind" | "ambient">>;

interface ObjectMeaning extends Meaning {
  readonly room?: RoomDetails;
}

/** An object with its meaning, measured in tiles. */
export interface Feature extends ObjectMeaning {
  readonly place: Place;
  readonly outlines: readonly Outline[];
  readonly region: Region;
  readonly position: Point;
  readonly kind?: string;
  readonly route?: readonly Point[];
  /** It has neither a name nor a class, and so means something only by its layer. */
  readonly isNameless?: boolean;
  /** It has no name although others on its layer do, so it may be the result of a stray click. */
  readonly mayBeStray?: boolean;
}

const roomDetailsSchema = z.object({
  id: z.optional(nameSchema),
  kind: z.optional(nameSchema),
  ambient: z.optional(wholeBetween(0, 255)),
});

/** The objects of a layer that mean something. */
export function featuresOf(layer: ObjectLayer, rule: LayerRule, tile: Size): Feature[] {
  const hasNames = layer.objects.some(({ name, className }) => name || className);
  return layer.objects.flatMap((object) => {
    const meaning: ObjectMeaning = drawsRoom(object, rule)
      ? { room: roomDetailsOf(object) }
      : meaningOfObject(object, rule);
    if (Object.values(meaning).every((part) => part === undefined)) return [];
    const outlines = outlinesOf(object.shape, tile);
    const position = { x: Math.floor(object.spot.x / tile.width), y: Math.floor(object.spot.y / tile.height) };
    const { name, className, place, properties, route } = object;
    const isNameless = !name && !className && meaning.room?.id === undefined;
    const inTiles = ({ x, y }: Point): Point => ({ x: x / tile.width, y: y / tile.height });
    return {
      ...meaning,
      place,
      outlines,
      region: regionOf(outlines),
      position,
      kind: (name && className) || undefined,
      properties,
      route: route?.map(inTiles),
      isNameless,
      mayBeStray: isNameless && hasNames,
    };
  });
}

function isPoint({ shape }: EditorObject): boolean {
  const { width, height } = boundsOf(shape.points);
  return width === 0 && height === 0;
}

function drawsRoom(object: EditorObject, rule: LayerRule): boolean {
  if (rule.allWall || isPoint(object)) return false;
  if (isRoom(object)) return true;
  return (
    rule.holdsRooms && plainMarkerRoleOf(object) === undefined && rule.ownTerrain(object, object.place) === undefined
  );
}

function meaningOfObject(object: EditorObject, rule: LayerRule): Meaning {
  const role = markerRoleOf(object);
  const layerTerrain = rule.allWall ? "wall" : inheritedTerrain(object, rule);
  // A bare point among colliders is a place, and not one of them.
  const inherited = layerTerrain === "wall" && isPoint(object) ? undefined : layerTerrain;
  const claimed = rule.allWall ? inherited : (rule.ownTerrain(object, object.place) ?? inherited);
  // Players are often flagged as solid, for the game's own physics.
  const terrain = role !== undefined && claimed === "wall" ? undefined : withDoorFlags(claimed, object, rule);
  const name = object.name || object.className || undefined;
  const namesTerrain = name !== undefined && terrainNamed(name) !== undefined;
  return { terrain, marker: role ?? (namesTerrain ? undefined : (name ?? rule.layerMarker)) };
}

function roomDetailsOf(object: EditorObject): RoomDetails {
  const { name, className, place } = object;
  const properties = Object.entries(object.properties);
  const ambient = propertyOf(properties, "ambient");
  const id = propertyOf(properties, "id") ?? propertyOf(properties, "name") ?? (name || undefined);
  const details = {
    id: typeof id === "number" ? String(id) : id,
    kind: propertyOf(properties, "kind") ?? (className && !isRoomWord(className) ? className : undefined),
    ambient: typeof ambient === "string" && /^\d+$/.test(ambient) ? Number(ambient) : ambient,
  };
  const room = checkPart(roomDetailsSchema, details, place);
  // LDtk writes the values of an enum with a capital, and the kinds that the rules know have none.
  return { ...room, kind: room.kind?.toLowerCase() };
}

export function paintFeature(canvas: Canvas, { terrain, outlines, place }: Feature, spend: Spend): void {
  if (terrain === undefined) return;
  for (const outline of outlines) {
    const { y, height } = regionOf([outline]);
    const bottom = Math.min(y + height, canvas.y + canvas.height);
    for (let row = Math.max(y, canvas.y); row < bottom; row++) {
      let painted = 0;
      for (const [left, right] of runsInRow(outline, row)) {
        painted += paintRow(canvas, row, left, right, rankOf(terrain));
      }
      spend((painted + outline.length) * CELL_BYTES, place);
    }
  }
}
