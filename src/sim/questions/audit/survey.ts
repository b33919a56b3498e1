import type { ItemType, Position } from "../../../index.js";
import type { Experiment } from "../../experiment/experiment.js";
import { race } from "../../experiment/race.js";
import type { Prepared } from "../../play/prepare.js";
import { objectivesOf } from "../../scenario/scenario.js";
import { type Check, dominantItem, safeSpot, skillGap, tooHard, uselessItem } from "./checks.js";
import type { Roster } from "./judge.js";
import { builtInName, fullLoadouts, hasItems, ITEMS, ownPlay, type Play, type playMaker } from "./plays.js";

// The searches of an audit: the best play under each restriction, and the checks that compare them.

/** What each search may play, in multiples of `runs`. */
export const BUDGETS = { bare: 1, all: 9, camping: 2 } as const;

export interface Surveyor {
  readonly experiment: Experiment;
  /** On the seeds of the searches. */
  readonly roster: Roster;
  readonly playsWith: ReturnType<typeof playMaker>;
}

/** The best play of each field. */
async function bestOf(
  { experiment, roster }: Surveyor,
  fields: readonly (readonly Play[])[],
  multiples: number,
): Promise<Play[]> {
  const { runs } = experiment.plan;
  const candidates = fields.map((plays) => [...new Set(plays.map(roster))]);
  const ranked = await race(experiment, candidates, { budget: multiples * runs, mostRuns: runs, sign: 1 });
  return ranked.map(([best], index) => fields[index].find((play) => roster(play) === best) as Play);
}

export async function bestWithoutItems(surveyor: Surveyor): Promise<Play> {
  const plays = surveyor.playsWith(hasItems(surveyor.experiment.base) ? [] : undefined);
  return (await bestOf(surveyor, [plays], BUDGETS.bare))[0];
}

/** The best play of all, and every check but `tooEasy`. */
export async function survey(surveyor: Surveyor, bare: Play, margin: number): Promise<{ best: Play; checks: Check[] }> {
  const { base, plan } = surveyor.experiment;
  const metric = plan.targetMetric;
  const { best, withOwnLoadout, itemChecks } = hasItems(base)
    ? await surveyItems(surveyor, bare, margin)
    : { best: bare, withOwnLoadout: bare, itemChecks: [] };
  const camp = await bestCamp(surveyor);
  const checks = [
    tooHard(metric, best, camp?.play),
    ...(camp ? [safeSpot(metric, camp.spot, camp.play, best, margin)] : []),
    ...itemChecks,
    skillGap(metric, ownPlay(base), withOwnLoadout),
  ];
  return { best, checks };
}

async function surveyItems(
  surveyor: Surveyor,
  bare: Play,
  margin: number,
): Promise<{ best: Play; withOwnLoadout: Play; itemChecks: Check[] }> {
  const { base, plan } = surveyor.experiment;
  const loaded = fullLoadouts(base).flatMap(surveyor.playsWith);
  const own = surveyor.playsWith();
  const types = ({ loadout }: Play): Set<ItemType> => new Set(loadout);
  const mixes = loaded.filter((play) => types(play).size > 1);
  const ofItems = ITEMS.flatMap((item) => [
    loaded.filter((play) => types(play).has(item)),
    [...loaded.filter((play) => !types(play).has(item)), bare],
    loaded.filter((play) => types(play).has(item) && types(play).size === 1),
  ]);
  const [best, withOwnLoadout, mixed, ...rest] = await bestOf(
    surveyor,
    [[...loaded, ...own, bare], own, mixes, ...ofItems],
    BUDGETS.all,
  );

  const identifies = objectivesOf(base.scenario).some((objective) => "identify" in objective);
  const playsOf = (index: number): [including: Play, excluding: Play, pure: Play] => [
    rest[3 * index],
    rest[3 * index + 1],
    rest[3 * index + 2],
  ];
  const itemChecks = [
    // With one slot there is no mix.
    ...(mixes.length === 0
      ? []
      : ITEMS.map((item, index) => dominantItem(plan.targetMetric, item, playsOf(index)[2], mixed, margin))),
    ...ITEMS.map((item, index) => {
      const [including, excluding, pure] = playsOf(index);
      return uselessItem(plan.targetMetric, item, { including, excluding, pure, bare }, margin, identifies);
    }),
  ];
  return { best, withOwnLoadout, itemChecks };
}

/** Whether a tile means the same in every run. */
export function hasOneMap({ scenario, sampleOpenings }: Prepared): boolean {
  return scenario.mapChoices === undefined && sampleOpenings.length === 1;
}

async function bestCamp(surveyor: Surveyor): Promise<{ spot: Position; play: Play } | undefined> {
  const { base } = surveyor.experiment;
  const spots = hasOneMap(base) ? base.game.campsOf(base) : [];
  if (spots.length === 0) return undefined;
  const name = builtInName(base, "camper");
  const plays = spots.map(
    ({ x, y }): Play => ({ bot: { name, options: { at: [x, y] } }, botName: "camper", loadout: [], options: {} }),
  );
  const [play] = await bestOf(surveyor, [plays], BUDGETS.camping);
  return { spot: spots[plays.indexOf(play)], play };
}
