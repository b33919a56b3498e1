import { defineRuleset, roomAt } from "wardlight";
import * as z from "zod/mini";
import { driveOff, loseIfNobodyIsLeft, nameGhost, openCase } from "./case.js";
import { dataSchema } from "./data.js";
import { guardElectronics, setFlashlight } from "./flashlight.js";
import { cutPower, followHunt, gatherSpeed, ghostOf, snuffLight } from "./ghost.js";
import { kindSchema, kinds, knobsSchema } from "./knobs.js";
import { resetFuse, setSwitch } from "./power.js";
import { readingsWanted, readMeter, takeReadings } from "./readings.js";

export const haunting = defineRuleset({
  name: "haunting",
  knobs: knobsSchema,
  data: dataSchema,
  config: {
    // A short night, in which the dark brings on the first hunt much sooner.
    sanity: { drainPerSecond: 1, darkDrainPerSecond: 2 },
    entities: {
      // A player who walks at 2 m/s outruns a ghost, until it gathers speed.
      spirit: { chaseMetersPerSecond: 1.6 },
      stalker: { extends: "spirit" },
      gloom: { extends: "spirit", needsDarkness: true },
    },
  },

  actions: {
    setFlashlight: {
      byPlayers: true,
      input: z.object({ on: z.boolean() }),
      apply: setFlashlight,
      choices: () => [{ on: true }, { on: false }],
    },
    setSwitch: {
      byPlayers: true,
      input: z.object({ roomId: z.string(), on: z.boolean() }),
      apply: setSwitch,
      choices: ({ state, data }) =>
        (state.map?.rooms ?? []).map(({ id }) => ({ roomId: id, on: !data.switchedOn.includes(id) })),
    },
    resetFuse: { byPlayers: true, apply: resetFuse, choices: () => [{}] },
    nameGhost: {
      byPlayers: true,
      input: z.object({ kind: kindSchema }),
      apply: nameGhost,
      choices: () => kinds.map((kind) => ({ kind })),
    },
    driveOff: { byPlayers: true, apply: driveOff, choices: () => [{}] },
  },
  instead: { updatePlayer: guardElectronics },

  on: {
    playerAdded: (context, { playerId }) => setFlashlight(context, { playerId, on: false }),
    playerDied: loseIfNobodyIsLeft,
    playerRemoved: loseIfNobodyIsLeft,
    huntStarted: (context) => [followHunt(context), cutPower(context)],
    huntEnded: followHunt,
    entityRemoved: followHunt,
  },
  onFloor: openCase,
  onTick: gatherSpeed,
  onTurn: (context) => [takeReadings(context), snuffLight(context)],

  view: (context, { self }) => {
    const { state, data } = context;
    const room = roomAt(state, self.position);
    return {
      /** The house as it was drawn, which holds no secret. */
      floorPlan: state.map,
      kinds,
      suspect: data.suspect,
      outcome: data.outcome,
      powerOn: data.powerOn,
      readingsWanted: readingsWanted(context),
      meter: readMeter(context),
      /** The room that the player is in. Only the ghost's is cold. */
      room: room && {
        id: room.id,
        switchedOn: data.switchedOn.includes(room.id),
        isCold: room.id === ghostOf(context)?.entity.roomId,
      },
    };
  },
});
