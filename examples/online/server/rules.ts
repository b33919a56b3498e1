// The game: find the abbey's relics together. All else is the library's own rules, tuned.
import { type ConfigInput, defineRuleset } from "wardlight";
import * as z from "zod/mini";
import { type AbbeyView, KNOBS } from "../protocol.js";

const config: ConfigInput = {
  ...KNOBS,
  players: { ...KNOBS.players, minVisibleBrightness: 2 },
  lighting: {
    flickerAmplitude: 0.1,
    playerTorch: { radius: 7, color: [255, 190, 115] },
    carriedTorch: { color: [255, 150, 85] },
  },
  torches: { playerFuel: { min: 3600, max: 3600 }, monsterFuel: { min: 3600, max: 3600 } },
  monsters: { guard: { hp: 12, damage: 2, sightTiles: 7, sightDegrees: 120, flanks: true } },
  entities: { spirit: { sanityThreshold: 97, roamMeters: 12, searchMeters: 20, chaseMetersPerSecond: 3.2 } },
};

export const abbey = defineRuleset({
  name: "abbey",
  config,
  data: z.object({ relics: z.array(z.string()), found: z._default(z.int(), 0) }),
  on: {
    // A relic belongs to the whole party, so it cannot leave the game in one player's pocket.
    itemPickedUp: ({ data }, { itemId, playerId }) =>
      data.relics.includes(itemId)
        ? [
            { type: "removeItem", itemId },
            { type: "setData", data: { found: data.found + 1 } },
            { type: "announce", name: "relicFound", playerId, audience: "everyone" },
          ]
        : [],
  },
  view: ({ data }): AbbeyView["custom"] => ({ relicsFound: data.found, relics: data.relics.length }),
});

export type AbbeyState = ReturnType<typeof abbey.createGame>;
export type AbbeyAction = Parameters<typeof abbey.step>[1];
