import { type Config, defaultConfig, type PlayerAction, type PlayerView, type Position } from "../../../../index.js";
import type { BotContext, BotDecision } from "../../../bots/bot.js";
import { type DefinedBot, defineBot } from "../../../bots/define.js";
import { followRoute } from "../../../bots/routes.js";
import { keepTorchLit, strikeAlerted } from "../habits.js";
import { routeToRefuge, shutDoorBehind } from "./flight.js";
import { mayLearnMore, needsSalt, type SaltTest, saltTestAfter, tendSalt } from "./identify.js";
import { BURN_SAGE, carried, fendOff, type ItemTask, tendCrucifix } from "./items.js";
import { assess, type Knowledge, type Situation } from "./knowledge.js";
import { approach, enterRoom, followEntity, type Movement, makeForExit } from "./movement.js";
import { type Briefing, briefingOf, type Tactics, tacticsSchema } from "./tactics.js";

interface Memory {
  readonly known: Knowledge;
  readonly saltTest: SaltTest;
  /** The crucifixes that the warden started with. */
  readonly crucifixIds: readonly string[];
  readonly patrolTo?: Position;
}

/** What the warden does in one thought: first the actions, and then the walk. */
interface Plan extends Movement {
  readonly actions?: readonly PlayerAction[];
}

/**
 * A bot that uses its loadout to meet the objective, and leaves once that is met and `leaveAtMs` has passed. A warden
 * that a scenario names knows the scenario's knobs. This one, for your own bot to call, plans with the default knobs.
 */
export const warden: DefinedBot = wardenFor(defaultConfig);

export function wardenFor(config: Config): DefinedBot {
  const briefing = briefingOf(config);
  return defineBot({
    options: tacticsSchema,
    think: (view, last: Memory | undefined, random, context) => think(view, last, random, context, briefing),
  }) as DefinedBot;
}

function think(
  view: PlayerView,
  last: Memory | undefined,
  random: () => number,
  context: BotContext<Tactics>,
  briefing: Briefing,
): BotDecision<Memory> {
  const old = last?.known.tiles.depth === view.depth ? last : undefined;
  const situation = assess(view, old?.known, context, briefing);
  const memory: Memory = {
    known: situation.known,
    saltTest: saltTestAfter(old?.saltTest, situation),
    crucifixIds: last?.crucifixIds ?? view.self.loadout.filter(({ type }) => type === "crucifix").map(({ id }) => id),
    patrolTo: old?.patrolTo,
  };
  const { actions = [], route, patrolTo } = planFor(situation, memory, random);
  const known = actions.includes(BURN_SAGE) ? { ...memory.known, sageAtMs: view.timeMs } : memory.known;
  return {
    actions: [...keepTorchLit(view), ...strikeAlerted(view), ...actions, ...followRoute(route)],
    memory: { ...memory, known, patrolTo },
  };
}

function planFor(situation: Situation, memory: Memory, random: () => number): Plan {
  const { hunts } = situation.view;
  if (hunts.length === 0) return planBetweenHunts(situation, memory, random);
  const isHunted = hunts.some(({ huntPhase }) => huntPhase === "hunting");
  return isHunted ? flee(situation, memory) : heedWarning(situation, memory);
}

function planBetweenHunts(situation: Situation, memory: Memory, random: () => number): Plan {
  const task = isFinished(situation, memory)
    ? undefined
    : (tendCrucifix(situation, memory.crucifixIds) ??
      (wantsSalt(situation, memory) ? tendSalt(situation, memory.saltTest) : undefined));
  return task ? doTask(situation, task) : pursueObjective(situation, memory, random);
}

function pursueObjective(situation: Situation, memory: Memory, random: () => number): Plan {
  if (isFinished(situation, memory)) return { route: makeForExit(situation, !mayLeave(situation, memory)) };
  const { unmet } = situation.context.progress;
  const near = unmet.some((objective) => "nearEntityMs" in objective);
  if (near || wantsSalt(situation, memory)) return followEntity(situation, memory.patrolTo, random);
  // If identifying remains, the warden has only to wait for a hunt, which it can hear from anywhere.
  const region = unmet.find((objective) => objective.region)?.region;
  return { route: region ? enterRoom(situation, region) : makeForExit(situation, true) };
}

function heedWarning(situation: Situation, memory: Memory): Plan {
  const isAtStake = !isFinished(situation, memory) || situation.entity !== undefined;
  // Identifying needs sage, since the time from the sage to the entity's next attempt reveals its kind.
  const wantsSage = isIdentifying(situation) || (situation.context.options.sageAt === "warning" && isAtStake);
  return wantsSage && carried(situation, "sage") ? { actions: [BURN_SAGE], route: [] } : flee(situation, memory);
}

function flee(situation: Situation, memory: Memory): Plan {
  const route = routeToRefuge(situation, mayLeave(situation, memory));
  return { actions: [...fendOff(situation), ...shutDoorBehind(situation, route)], route };
}

function doTask(situation: Situation, { actions, towards }: ItemTask): Plan {
  return { actions, route: towards ? approach(situation, towards, 2) : [] };
}

function isIdentifying({ context }: Situation): boolean {
  return context.progress.unmet.some((objective) => "identify" in objective);
}

function wantsSalt(situation: Situation, { saltTest }: Memory): boolean {
  return isIdentifying(situation) && needsSalt(situation, saltTest);
}

/** Whether the objective is met, or can no longer be. */
function isFinished(situation: Situation, { saltTest }: Memory): boolean {
  return situation.context.progress.met || (isIdentifying(situation) && !mayLearnMore(situation, saltTest));
}

function mayLeave(situation: Situation, memory: Memory): boolean {
  return isFinished(situation, memory) && situation.view.timeMs >= (situation.context.leaveAtMs ?? 0);
}
