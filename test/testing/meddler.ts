import * as z from "zod/mini";
import { defineRuleset } from "../../src/index.js";
import { diceFrom } from "../../src/testing/dice.js";
import { aimAt } from "../../src/testing/recipe-parts.js";
import { RECIPES } from "../../src/testing/recipes.js";

const TYPES = Object.keys(RECIPES).filter((type) => type !== "advance" && type !== "endTurn");

/** With this chance, up to three library actions of any type, as the kit would propose them. */
const meddle =
  (chance) =>
  ({ state, random }) => {
    if (random() >= chance) return [];
    const dice = diceFrom(Math.floor(random() * 1e9));
    const aim = aimAt(state, dice, dice.between(0, 99), false);
    const actions = Array.from({ length: dice.between(1, 3) }, () => {
      const type = dice.pick(TYPES);
      const input = RECIPES[type].propose(aim);
      return input && { type, ...input };
    });
    const torch = aim.player.inventory.find(({ type }) => type === "torch");
    const refuel = torch && [
      { type: "removeItem", itemId: torch.id },
      { type: "addItem", item: { ...torch, fuel: torch.fuel + 5 }, to: { playerId: aim.player.id } },
    ];
    const knobs = { protection: { crucifix: { radiusMeters: dice.between(1, 6) } } };
    return [actions, dice.chance(0.1) && refuel, dice.chance(0.05) && { type: "setConfig", config: knobs }];
  };

const EVENTS =
  `playerMoved playerDamaged playerDied playerAdded monsterAttacked monsterDied monsterSpawned torchLit torchBurnedOut
  itemDropped huntStarting huntWarningStarted huntStarted huntEnded huntPrevented smokeReleased saltTriggered chargeConsumed
  entityBlinded floorEntered announced`.split(/\s+/);

/** A ruleset that does anything at any moment. */
export const meddler = defineRuleset({
  name: "meddler",
  data: z.object({ stirred: z._default(z.int(), 0) }),
  actions: { stir: { byPlayers: true, apply: meddle(1), choices: () => [{}] } },
  instead: Object.fromEntries(
    ["movePlayer", "applyProtection", "attemptHunt"].map((type) => [
      type,
      (context, action) => [meddle(0.3)(context), action],
    ]),
  ),
  on: Object.fromEntries(EVENTS.map((type) => [type, (context) => context.state.timeMs > 0 && meddle(0.3)(context)])),
  onFloor: () => [{ type: "announce", name: "arrived" }],
  onTick: meddle(0.02),
  onTurn: meddle(0.2),
});
