import * as z from "zod/mini";
import { expecting } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { invalidMap, type Place } from "./fault.js";

const LARGEST_CELL = 0xffffffff;

/** A list whose items are checked one by one later, so that a million bad ones make one fault and not a million. */
export const longList = z.custom<readonly unknown[]>(Array.isArray, expecting("a list"));

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function wrongCellCount(found: number | "more", { width, height }: Size, place: Place): Error {
  const message = `its ${width}×${height} cells need ${width * height} values, and it has ${found}.`;
  return invalidMap(place, `${message} Save the map again from its editor.`);
}

export function checkCell(value: unknown, index: number, { width }: Size, place: Place): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= LARGEST_CELL) return value;
  const cell = `cell (${index % width}, ${Math.floor(index / width)})`;
  throw invalidMap(place, `${cell} is ${show(value)}. Use a whole number from 0 to ${LARGEST_CELL}.`);
}

export function cellsOfList(list: readonly unknown[], size: Size, place: Place): Uint32Array {
  if (list.length !== size.width * size.height) throw wrongCellCount(list.length, size, place);
  const cells = new Uint32Array(list.length);
  for (let index = 0; index < list.length; index++) cells[index] = checkCell(list[index], index, size, place);
  return cells;
}
