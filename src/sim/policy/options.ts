import { chebyshev, flatPositionOf, groundDistance, sameTile, shifted, tileOf } from "../../grid/position.js";
import type { CustomAction, Data, Offset, PlayerAction, Position } from "../../index.js";
import { isRecord, own, sameJson } from "../../kernel/json.js";
import { nameOf } from "../../moves/index.js";
import { cellAt, STEPS, UNKNOWN } from "../bots/atlas.js";
import { atlasOf } from "../bots/tile-memory.js";
import { canStep } from "./distances.js";
import type { Situation } from "./knowledge.js";
import type { PolicyMove } from "./policy.js";

// The ways in which a learned bot can do each verb.

/** A point within a thought. The view does not change within one, so the bot works out where it will be by then. */
export interface Standpoint {
  readonly situation: Situation;
  readonly here: Position;
  /** The verbs that it has already decided to do in this thought. */
  readonly done: readonly string[];
}

export interface Option {
  readonly action: PlayerAction | CustomAction;
  /** The fields that tell it from the verb's other options. */
  readonly input: Data;
  /** Where it takes the player, or else what it is aimed at. */
  readonly place?: Position;
  readonly isMove?: boolean;
}

/** Only so many of an action's choices are weighed: the nearest, or else the first. */
export const MOST_CHOICES = 64;

const NO_INPUT = {};
const HEADINGS: Readonly<Record<string, Offset>> = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
  up: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
};

const LIBRARY_OPTIONS: Readonly<Record<string, (standpoint: Standpoint) => Option[]>> = {
  sneak: () => [{ action: { type: "updatePlayer", sneaking: true }, input: NO_INPUT }],
  walk: stepsFrom,
  strike: ({ situation: { view }, here }) =>
    inReach(view.monsters, here).map(({ id, kind, position }) => ({
      action: { type: "attackMonster", monsterId: id },
      input: { kind },
      place: position,
    })),
  pickUp: ({ situation: { view }, here }) =>
    inReach(view.groundItems, here).map(({ item }) => ({
      action: { type: "pickUpItem", itemId: item.id },
      input: { item: nameOf(item) },
    })),
  drop: ({ situation: { view } }) =>
    view.self.inventory.map((item) => ({
      action: { type: "dropItem", itemId: item.id },
      input: { item: nameOf(item) },
    })),
  use: ({ situation: { view } }) =>
    view.self.loadout.map(({ type }) => ({
      action: { type: "applyProtection", itemType: type },
      input: { item: type },
    })),
  light: ({ situation }) =>
    torchOf(situation) === "unlit" ? [{ action: { type: "lightTorch" }, input: NO_INPUT }] : [],
  douse: ({ situation }) => (torchOf(situation) === "lit" ? [{ action: { type: "douseTorch" }, input: NO_INPUT }] : []),
};

export const LIBRARY_VERBS = Object.keys(LIBRARY_OPTIONS);

export function optionsOf(verb: string, standpoint: Standpoint, moves: readonly PolicyMove[] = []): Option[] {
  const library = own(LIBRARY_OPTIONS, verb);
  if (library) return library(standpoint).slice(0, MOST_CHOICES);
  const { situation, here } = standpoint;
  const choices = nearestOf(situation.context.choices(verb), here);
  // No tile has a coordinate below 0, so such positions must be directions from the player.
  const areOffsets = choices.map(positionIn).some((position) => position && Math.min(position.x, position.y) === -1);
  return choices.map((action) => {
    const input = inputOf(action);
    const position = positionIn(action);
    const named = areOffsets && position && isOffset(position) ? shifted(here, position) : position;
    const place = named ?? placeNamedBy(input, standpoint);
    const move = moves.find((each) => each.do === verb && hasInput(input, each.input));
    return move
      ? { action, input, place: move.by ? shifted(here, move.by) : (move.to ?? place), isMove: true }
      : { action, input, place };
  });
}

function nearestOf(choices: CustomAction[], here: Position): CustomAction[] {
  if (choices.length <= MOST_CHOICES) return choices;
  return choices
    .map((choice) => ({ choice, tiles: groundDistance(here, positionIn(choice) ?? here) }))
    .sort((a, b) => a.tiles - b.tiles)
    .slice(0, MOST_CHOICES)
    .map(({ choice }) => choice);
}

export function hasInput(input: Data, wanted: Data | undefined): boolean {
  return wanted === undefined || Object.entries(wanted).every(([field, value]) => sameJson(input[field], value));
}

export function inputOf({ type, playerId, paced, ...input }: CustomAction): Data {
  return input as Data;
}

/** The position that a record is, or the first that it has. */
export function positionIn(record: object): Position | undefined {
  return [record, ...Object.values(record)].map(flatPositionOf).find(Boolean);
}

function isOffset({ x, y }: Position): boolean {
  return Math.abs(x) <= 1 && Math.abs(y) <= 1;
}

/** The tile next to the player in the direction that the input names, or the place of the thing whose id it has. */
function placeNamedBy(input: Data, { situation: { view }, here }: Standpoint): Position | undefined {
  const values: unknown[] = Object.values(input);
  const heading = values.map((value) => own(HEADINGS, String(value))).find(Boolean);
  if (heading) return shifted(here, heading);
  const listed = isRecord(view.custom) ? Object.values(view.custom).filter(Array.isArray).flat() : [];
  const named =
    values.length > 0 && [...view.monsters, ...listed].find((each) => values.includes(each?.id ?? each?.name));
  return named ? positionIn(named) : undefined;
}

function stepsFrom({ situation: { view, known }, here }: Standpoint): Option[] {
  const atlas = atlasOf(known.tiles);
  const { x, y } = tileOf(here);
  return STEPS.filter(([dx, dy]) => cellAt(atlas, x + dx, y + dy) !== UNKNOWN && canStep(atlas, x, y, dx, dy))
    .map(([dx, dy]) => ({ x: x + dx, y: y + dy }))
    .filter((to) => !view.monsters.some(({ position }) => sameTile(position, to)))
    .map((to) => ({ action: { type: "movePlayer", to }, input: NO_INPUT, place: to, isMove: true }));
}

function inReach<Placed extends { readonly position: Position }>(all: readonly Placed[], here: Position): Placed[] {
  return all.filter(({ position }) => chebyshev(position, here) <= 1);
}

function torchOf({ view }: Situation): "lit" | "unlit" | undefined {
  const torches = view.self.inventory.filter((item) => item.type === "torch");
  if (torches.length === 0) return undefined;
  return torches.some(({ lit }) => lit) ? "lit" : "unlit";
}
