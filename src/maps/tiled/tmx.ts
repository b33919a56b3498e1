import type { XmlElement } from "@rgrove/parse-xml";
import type { Spend } from "../budget.js";
import type { Place } from "../fault.js";
import { childrenOf, parseXmlRoot } from "./xml.js";

type Json = Record<string, unknown>;

const NUMERIC_ATTRIBUTE = /^(?:(?:tile)?(?:width|height)|(?:offset)?[xy]|(?:first)?gid|id|rotation)$/;

/** Rewrites a map, tileset or template from XML to the shape of Tiled's JSON, so that one reader checks both. */
export function parseTmx(text: string, place: Place, spend: Spend): unknown {
  const root = parseXmlRoot(text, place, spend);
  const tilesets = childrenOf(root, "tileset").map(tilesetOf);
  switch (root.name) {
    case "tileset":
      return { ...tilesetOf(root), type: "tileset" };
    case "template":
      return { type: "template", tileset: tilesets[0], object: childrenOf(root, "object").map(objectOf)[0] };
    default: {
      const infinite = ["1", "true"].includes(root.attributes.infinite);
      return { ...fieldsOf(root), type: root.name, infinite, tilesets, layers: layersOf(root) };
    }
  }
}

/** Text that is no number stays as it is, for the schema to name. */
function numberOf(text: string | undefined): unknown {
  return text === undefined || text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

function fieldsOf(element: XmlElement): Json {
  const attributes = Object.entries(element.attributes).map(([name, value]) => [
    name,
    NUMERIC_ATTRIBUTE.test(name) ? numberOf(value) : value,
  ]);
  return { ...Object.fromEntries(attributes), properties: propertiesOf(element) };
}

function propertiesOf(element: XmlElement): { name: string; value: unknown }[] {
  return childrenOf(childrenOf(element, "properties")[0], "property").map((property) => ({
    name: property.attributes.name,
    value: propertyValueOf(property),
  }));
}

function propertyValueOf(property: XmlElement): unknown {
  const { type, value } = property.attributes;
  if (type === "class") return Object.fromEntries(propertiesOf(property).map(({ name, value }) => [name, value]));
  if (type === "list")
    return childrenOf(property, "item").map((item) => ({ type: item.attributes.type, value: propertyValueOf(item) }));
  if (type === "bool") return value === "true" || value === "1";
  return ["int", "float", "object"].includes(type) ? numberOf(value) : (value ?? property.text);
}

function tilesetOf(tileset: XmlElement): Json {
  const tileoffset = childrenOf(tileset, "tileoffset").map(fieldsOf)[0];
  return { ...fieldsOf(tileset), tileoffset, tiles: childrenOf(tileset, "tile").map(tileOf) };
}

function tileOf(tile: XmlElement): Json {
  const image = childrenOf(tile, "image").map(fieldsOf).at(0);
  const objects = childrenOf(childrenOf(tile, "objectgroup")[0], "object");
  return { ...fieldsOf(tile), imagewidth: image?.width, imageheight: image?.height, objectgroup: { objects } };
}

function layersOf(parent: XmlElement): Json[] {
  return childrenOf(parent, "layer", "objectgroup", "group").map((layer) => {
    const fields = fieldsOf(layer);
    if (layer.name === "layer") return { ...fields, type: "tilelayer", ...dataOf(childrenOf(layer, "data")[0]) };
    if (layer.name === "group") return { ...fields, type: "group", layers: layersOf(layer) };
    return { ...fields, type: "objectgroup", objects: childrenOf(layer, "object").map(objectOf) };
  });
}

function dataOf(data: XmlElement | undefined): Json {
  if (data === undefined) return {};
  const { encoding, compression } = data.attributes;
  const cellsOf = (holder: XmlElement): unknown =>
    encoding ? holder.text : childrenOf(holder, "tile").map((tile) => numberOf(tile.attributes.gid) ?? 0);
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...fieldsOf(chunk), data: cellsOf(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) };
}

function objectOf(object: XmlElement): Json {
  const shapes = childrenOf(object, "ellipse", "capsule", "point", "text", "polygon", "polyline").map((shape) => [
    shape.name,
    shape.name.startsWith("poly") ? pointsOf(shape.attributes.points ?? "") : true,
  ]);
  return { ...fieldsOf(object), ...Object.fromEntries(shapes) };
}

function pointsOf(text: string): Json[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(",").map(numberOf);
    return { x, y };
  });
}
