import type { ItemType } from "../../../index.js";
import { own } from "../../../kernel/json.js";
import { openStream, rollBetween } from "../../../kernel/random.js";
import { variantOf } from "../../experiment/experiment.js";
import type { Changes } from "../../loading/changes.js";
import { BUILT_IN_PREFIX } from "../../play/line-up.js";
import type { Prepared } from "../../play/prepare.js";
import { type BotOption, botOptionsOf, changesOfOptions, combinationsOf, countCombinations } from "../bot-options.js";

// The ways to play a scenario that an audit chooses among.

export const ITEMS: readonly ItemType[] = ["crucifix", "sage", "salt"];

/** Who plays, with what, and how. Whatever is left out is as the scenario has it. */
export interface Play {
  /** For every player. */
  readonly bot?: Changes[string];
  readonly botName: string;
  /** For every player. */
  readonly loadout?: readonly ItemType[];
  /** The options that differ from those in force. */
  readonly options: Changes;
}

/** The scenario's own bots, or a better one in their place. */
interface LineUp extends Pick<Play, "bot" | "botName"> {
  readonly tactics: readonly BotOption[];
}

const STEPS_OF_A_RANGE = 3;
const MOST_TACTICS = 24;
/** More slots than this are filled in shares of the same number. */
const MOST_SHARES = 3;

export function changesOf({ scenario }: Prepared, { bot, loadout, options }: Play): Changes {
  const everyone = scenario.players.length === 1 ? "players.0" : "players.*";
  return {
    ...(bot !== undefined && { [`${everyone}.bot`]: bot }),
    ...options,
    ...(loadout && { [`${everyone}.loadout`]: loadout }),
  };
}

export function ownPlay({ bots }: Prepared): Play {
  return { botName: [...new Set(bots.map(({ name }) => name))].join(" and "), options: {} };
}

/** The name under which a scenario finds a built-in bot. */
export function builtInName({ module }: Prepared, name: string): string {
  return own(module.bots ?? {}, name) === undefined ? name : BUILT_IN_PREFIX + name;
}

/** Whether protection has any part in the game. */
export function hasItems(prepared: Prepared): boolean {
  const { config, scenario } = prepared;
  return (
    config.protection.slots > 0 &&
    (hasEntities(prepared) || scenario.players.some(({ loadout = [] }) => loadout.length > 0))
  );
}

function hasEntities({ sampleOpenings }: Prepared): boolean {
  return sampleOpenings.some(({ entities }) => entities.length > 0);
}

/** Every way to fill the slots. */
export function fullLoadouts({ config }: Prepared): ItemType[][] {
  const { slots } = config.protection;
  const shares = Math.min(slots, MOST_SHARES);
  const mixes = (count: number, from: number): ItemType[][] =>
    count === 0
      ? [[]]
      : ITEMS.slice(from).flatMap((item, offset) => mixes(count - 1, from + offset).map((rest) => [item, ...rest]));
  return mixes(shares, 0).map((mix) =>
    Array.from({ length: slots }, (_, slot) => mix[Math.floor((slot * shares) / slots)]),
  );
}

/** Gives the plays for a loadout, or without one for the scenario's own. */
export function playMaker(prepared: Prepared): (loadout?: readonly ItemType[]) => Play[] {
  const lineUps = lineUpsOf(prepared);
  return (loadout) => {
    const carried = loadout ?? prepared.scenario.players.flatMap((player) => player.loadout ?? []);
    // Such as `sageAt`, which can make no difference without sage.
    const bears = ({ name }: BotOption): boolean =>
      ITEMS.every((item) => !name.startsWith(item) || carried.includes(item));
    return lineUps.flatMap(({ tactics: all, ...lineUp }) => {
      const tactics = all.filter(bears);
      return someCombinationsOf(tactics).map((values) => {
        const changed = [...tactics.keys()].filter((index) => values[index] !== tactics[index].values[0]);
        return {
          ...lineUp,
          loadout,
          options: changesOfOptions(
            changed.map((index) => tactics[index]),
            changed.map((index) => values[index]),
          ),
        };
      });
    });
  };
}

function lineUpsOf(prepared: Prepared): LineUp[] {
  const given: LineUp = { botName: ownPlay(prepared).botName, tactics: botOptionsOf(prepared, STEPS_OF_A_RANGE) };
  const expert = hasEntities(prepared) || prepared.scenario.objective !== undefined ? "warden" : "thief";
  if (prepared.bots.every((bot) => bot.builtInName === expert)) return [given];
  const bot = builtInName(prepared, expert);
  const steered = variantOf(prepared, changesOf(prepared, { bot, botName: expert, options: {} })).prepared;
  return [given, { bot, botName: expert, tactics: botOptionsOf(steered, STEPS_OF_A_RANGE) }];
}

/** All of them if they are few. Otherwise those in force, each change alone, and then some drawn by lot. */
function someCombinationsOf(tactics: readonly BotOption[]): unknown[][] {
  if (countCombinations(tactics) <= MOST_TACTICS) return combinationsOf(tactics);
  const inForce = tactics.map(({ values }) => values[0]);
  const single = tactics.flatMap(({ values }, index) => values.slice(1).map((value) => inForce.with(index, value)));
  const roller = { random: openStream("audit", "tactics", 0) };
  const drawn = Array.from({ length: MOST_TACTICS }, () =>
    tactics.map(({ values }) => values[rollBetween(roller, 0, values.length - 1)]),
  );
  const distinct = new Map([inForce, ...single, ...drawn].map((values) => [JSON.stringify(values), values]));
  return [...distinct.values()].slice(0, 2 * MOST_TACTICS);
}
