// A game from the Tiled map. Each object's class says what it becomes.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Action, Marker } from "wardlight";
import { readMap } from "wardlight/maps";
import * as z from "zod/mini";
import { type AbbeyState, abbey } from "./rules.js";

const drawn = readMap(readFileSync(new URL("../map/abbey.tmx", import.meta.url), "utf8"));

const guardProperties = z.object({ torchLit: z.boolean(), waitTurns: z.int() });
const beamProperties = z.object({ east: z.int(), south: z.int(), red: z.int(), green: z.int(), blue: z.int() });

export function newGame(): AbbeyState {
  const relics = drawn.markers.filter(({ kind }) => kind === "relic").map(({ name }) => name);
  // A view shows the markers in sight, and those of guards and ghosts would give away where they go.
  const map = { ...drawn, markers: drawn.markers.filter(({ kind }) => kind === undefined) };
  const empty = abbey.createGame({ seed: randomUUID(), map, players: [], data: { relics } });
  const { state, refusal } = abbey.run(empty, drawn.markers.flatMap(actionsFor));
  if (refusal) throw new Error(`abbey.tmx: ${refusal.message}`);
  return state;
}

function actionsFor({ name, kind = name, position, path = [position], data }: Marker, index: number): Action[] {
  const light = { type: "setLight", id: `light-${index}`, position } as const;
  switch (kind) {
    case "guard": {
      const { torchLit, waitTurns } = guardProperties.parse(data);
      const patrol = path.map((corner) => ({ ...corner, waitTurns }));
      const pocketConsumable = { type: "torch", lit: torchLit } as const;
      return [{ type: "spawnMonster", kind, position: path[0], patrol, pocketConsumable }];
    }
    case "ghost":
      return [{ type: "spawnEntity", kind: "spirit", position }];
    case "relic":
      return [{ type: "addItem", item: { type: "other", id: name, name }, to: { position } }];
    case "candles":
      return [{ ...light, radius: 4, intensity: 190, color: [255, 185, 105], flickers: true }];
    case "well":
      return [{ ...light, radius: 11, intensity: 215, color: [115, 165, 255] }];
    case "moonbeam": {
      const { east, south, red, green, blue } = beamProperties.parse(data);
      const cone = { facing: { x: east, y: south }, coneDegrees: 32 };
      return [{ ...light, ...cone, radius: 11, intensity: 255, color: [red, green, blue] }];
    }
    default:
      return [];
  }
}
