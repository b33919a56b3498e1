import { type Changes, changeScenario, loadScenario, parseScenario, type Scenario } from "wardlight/sim";
import * as later from "./later-variants.js";
import * as variants from "./small-game-variants.js";

// Every flaw that is planted in the games of examples/small-games, and the question that should find it.

export const GAMES = ["mine", "siege", "market"] as const;
export type Game = (typeof GAMES)[number];

export interface Plant {
  /** The flaw in words, for a table. */
  readonly name: string;
  readonly game: Game;
  readonly question: "audit" | "explore";
  readonly kind: string;
  readonly subject: string;
  readonly changes?: Changes;
  /** Fields that replace the fair scenario's, for a flaw that takes a rule or a map of its own. */
  readonly variant?: object;
  /** It was planted once the explorer was finished, without a look at its code. */
  readonly afterwards?: true;
}

const forAudit = (game: Game, kind: string, subject: string, name: string, changes: Changes): Plant => ({
  name,
  game,
  question: "audit",
  kind,
  subject,
  changes,
});

const forExplore = (game: Game, kind: string, subject: string, name: string, variant: object): Plant => ({
  name,
  game,
  question: "explore",
  kind,
  subject,
  variant,
});

export const PLANTS: readonly Plant[] = [
  forAudit("mine", "uselessItem", "canary", "a canary that hardly ever warns", { "custom.canaryWarns": 0.02 }),
  forAudit("mine", "dominantItem", "powder", "a blast that brings three ore", { "custom.blastOre": 3 }),
  forAudit("mine", "uselessAction", "mine/prop", "props that hold nothing", { "custom.propRelieves": 0 }),
  forAudit("mine", "skillGap", "greenhorn", "a bot that wastes its props", { "players.0.bot": "greenhorn" }),
  forAudit("siege", "uselessItem", "engineer", "an engineer who winds no faster", { "custom.engineerDoubles": 0 }),
  forAudit("siege", "dominantItem", "knight", "a knight who parries most blows", {
    "custom.knightParries": 0.65,
    "players.0.hp": 5,
  }),
  forAudit("siege", "uselessAction", "siege/pourOil", "lukewarm oil", { "custom.oilDamage": 1 }),
  forAudit("siege", "skillGap", "castellan", "a timid bot", { "players.0.bot.options.timid": true }),
  forAudit("market", "uselessItem", "mule", "a mule that carries nothing", { "custom.muleHolds": 0 }),
  forAudit("market", "dominantItem", "apprentice", "apprentices who outearn the trade", {
    "custom.apprenticeEarns": 12,
    "custom.debt": 340,
  }),
  forAudit("market", "uselessAction", "market/haul", "a rich trader who hauls for nothing", {
    "custom.haulPays": 0,
    "data.gold": 44,
  }),
  forAudit("market", "skillGap", "trader", "a bot that buys at any price", { "players.0.bot.options.buysUpTo": 20 }),

  forExplore("market", "endlessGain", "data.gold", "cloth sells for more than its wool", variants.loom),
  forExplore("mine", "endlessGain", "data.ore", "a nugget counts at every pick-up", variants.nugget),
  forExplore("mine", "deadEnd", "mine/openChest", "a chest takes the gate's only key", variants.chest),
  forExplore("mine", "deadEnd", "mine/descend", "a shaft leads to a floor with no lift", variants.shaft),
  forExplore("siege", "deadEnd", "siege/dropStone", "the trebuchet's stones run out", variants.stones),
  forExplore("siege", "crash", "on.doorOpened", "the postern is opened after the last cauldron", variants.postern),
  forExplore("market", "crash", "actions.appraise.apply", "an emptied stall is appraised", variants.appraiser),
  forExplore("market", "blindWin", "won", "two lucky wagers pay the debt", variants.wager),

  ...[
    forExplore("market", "endlessGain", "data.stock.wool", "bales round up", later.bales),
    forExplore("siege", "endlessGain", "data.renown", "a ceremony of four rites can be held again", later.ceremony),
    forExplore("mine", "deadEnd", "mine/detonate", "a keg brings down the way back", later.caveIn),
    forExplore("mine", "deadEnd", "dropItem", "a pit swallows the lift's token", later.pit),
    forExplore("market", "deadEnd", "market/sellSeal", "a fence buys the seal that the goal needs", later.fence),
    forExplore("mine", "crash", "view", "a lamp shines into an empty cart", later.lamp),
    forExplore("market", "crash", "onTurn", "a bailiff comes for goods that were sold", later.bailiff),
    forExplore("siege", "blindWin", "won", "a guessed watchword lifts the siege", later.parley),
  ].map((plant): Plant => ({ ...plant, afterwards: true })),
];

export const fairGame = (game: Game): Promise<Scenario> => loadScenario(`examples/small-games/${game}.yaml`);

export async function plantedGame({
  game,
  variant,
  changes = {},
}: Pick<Plant, "game" | "variant" | "changes">): Promise<Scenario> {
  const fair = await fairGame(game);
  return changeScenario(variant ? parseScenario({ ...fair, ...variant }) : fair, changes);
}
