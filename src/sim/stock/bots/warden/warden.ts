import type { PlayerAction, PlayerView, Position } from "../../../../index.js";
import type { BotContext, BotDecision } from "../../../bots/bot.js";
import { type DefinedBot, defineBot } from "../../../bots/define.js";
import { followRoute } from "../../../bots/routes.js";
import { keepTorchLit, strikeAlerted } from "../habits.js";
import { routeToRefuge, shutDoorBehind } from "./flight.js";
import { mayLearnMore, needsSalt, type SaltTest, saltTestAfter, tendSalt } from "./identify.js";
import { BURN_SAGE, type Chore, carried, fendOff, tendCrucifix } from "./items.js";
import { assess, type Knowledge, type Situation } from "./knowledge.js";
import { approach, enterRoom, makeForExit, shadowEntity, type Way } from "./movement.js";
import { type Tactics, tacticsSchema } from "./tactics.js";

interface Memory {
  readonly known: Knowledge;
  readonly saltTest: SaltTest;
  /** The crucifixes that it came with. */
  readonly crucifixIds: readonly string[];
  readonly roundTo?: Position;
}

/** What it does in one thought: first the actions, and then the walk. */
interface Plan extends Way {
  readonly actions?: readonly PlayerAction[];
}

/** Meets the objective with the help of its loadout, and leaves once that is met and `leaveAtMs` has passed. */
export const warden: DefinedBot = defineBot({ options: tacticsSchema, think }) as DefinedBot;

function think(
  view: PlayerView,
  last: Memory | undefined,
  random: () => number,
  context: BotContext<Tactics>,
): BotDecision<Memory> {
  const old = last?.known.tiles.depth === view.depth ? last : undefined;
  const situation = assess(view, old?.known, context);
  const memory: Memory = {
    known: situation.known,
    saltTest: saltTestAfter(old?.saltTest, situation),
    crucifixIds: last?.crucifixIds ?? view.self.loadout.filter(({ type }) => type === "crucifix").map(({ id }) => id),
    roundTo: old?.roundTo,
  };
  const { actions = [], route, roundTo } = planFor(situation, memory, random);
  const known = actions.includes(BURN_SAGE) ? { ...memory.known, sageAtMs: view.timeMs } : memory.known;
  return {
    actions: [...keepTorchLit(view), ...strikeAlerted(view), ...actions, ...followRoute(route)],
    memory: { ...memory, known, roundTo },
  };
}

function planFor(situation: Situation, memory: Memory, random: () => number): Plan {
  const { hunts } = situation.view;
  if (hunts.length === 0) return work(situation, memory, random);
  const isHunted = hunts.some(({ huntPhase }) => huntPhase === "hunting");
  return isHunted ? flee(situation, memory) : heedWarning(situation, memory);
}

function work(situation: Situation, memory: Memory, random: () => number): Plan {
  const chore = isThrough(situation, memory)
    ? undefined
    : (tendCrucifix(situation, memory.crucifixIds) ??
      (wantsSalt(situation, memory) ? tendSalt(situation, memory.saltTest) : undefined));
  return chore ? doChore(situation, chore) : pursueObjective(situation, memory, random);
}

function pursueObjective(situation: Situation, memory: Memory, random: () => number): Plan {
  if (isThrough(situation, memory)) return { route: makeForExit(situation, !mayLeave(situation, memory)) };
  const { unmet } = situation.context.progress;
  const near = unmet.some((objective) => "nearEntityMs" in objective);
  if (near || wantsSalt(situation, memory)) return shadowEntity(situation, memory.roundTo, random);
  // What is left of identifying is to wait for a hunt, which is heard from anywhere.
  const region = unmet.find((objective) => objective.region)?.region;
  return { route: region ? enterRoom(situation, region) : makeForExit(situation, true) };
}

function heedWarning(situation: Situation, memory: Memory): Plan {
  const isAtStake = !isThrough(situation, memory) || situation.entity !== undefined;
  // Only sage sets the clock by which an entity's next attempt tells its kind.
  const wantsSage = mustIdentify(situation) || (situation.context.options.sageAt === "warning" && isAtStake);
  return wantsSage && carried(situation, "sage") ? { actions: [BURN_SAGE], route: [] } : flee(situation, memory);
}

function flee(situation: Situation, memory: Memory): Plan {
  const route = routeToRefuge(situation, mayLeave(situation, memory));
  return { actions: [...fendOff(situation), ...shutDoorBehind(situation, route)], route };
}

function doChore(situation: Situation, { actions, towards }: Chore): Plan {
  return { actions, route: towards ? approach(situation, towards, 2) : [] };
}

function mustIdentify({ context }: Situation): boolean {
  return context.progress.unmet.some((objective) => "identify" in objective);
}

function wantsSalt(situation: Situation, { saltTest }: Memory): boolean {
  return mustIdentify(situation) && needsSalt(situation, saltTest);
}

/** Whether the objective is met, or can no longer be. */
function isThrough(situation: Situation, { saltTest }: Memory): boolean {
  return situation.context.progress.met || (mustIdentify(situation) && !mayLearnMore(situation, saltTest));
}

function mayLeave(situation: Situation, memory: Memory): boolean {
  return isThrough(situation, memory) && situation.view.timeMs >= (situation.context.leaveAtMs ?? 0);
}
