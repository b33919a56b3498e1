import { flatPositionOf } from "../../grid/position.js";
import type { CustomAction, Data } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { nameOf } from "../../moves/index.js";
import { NOTHING_TO_DO } from "../bots/objective.js";
import type { BotPlayer, Run } from "../play/run.js";
import { type Agenda, FRESH_AGENDA, settled } from "../policy/agenda.js";
import type { Memory } from "../policy/bot.js";
import { entryKey, monstersOf, perceive, type Situation } from "../policy/knowledge.js";
import { PLAIN_SENSES } from "../policy/senses.js";

/** A thought that is kept, with its view and its choices, to see without a run what another policy would do in it. */
export interface Moment {
  /** Its `choices` are only those that would be accepted. */
  readonly situation: Situation;
  readonly agenda: Agenda;
  readonly strideTiles: number;
  /** All that the ruleset offered. */
  readonly offered: readonly CustomAction[];
  /** The names of the things and the senses that it has. */
  readonly things: readonly string[];
  readonly senses: readonly string[];
}

const MOST_CHOICES_KEPT = 128;
/** Only the first entries of a list in `view.custom` are searched for senses and places. */
const MOST_ENTRIES = 12;
const DEEPEST = 5;
/** A text of the view that is a name, and not a message or a drawing. */
const WORD = /^[\p{L}\p{N}_-]{1,24}$/u;

export function momentOf(run: Run, player: BotPlayer): Moment {
  const { state, tracker, prepared } = run;
  const { rules } = prepared;
  const { id, steering, refusals } = player;
  const memory = player.memory as Memory | undefined;
  const offered = rules.ownActions
    .filter(({ type }) => !steering.forbid.includes(type))
    .flatMap(({ type }) => rules.choices(state, id, type).slice(0, MOST_CHOICES_KEPT));
  const accepted = offered.filter((choice) => rules.step(state, choice).refusal === undefined);
  const context = {
    choices: (type: string) => accepted.filter((choice) => choice.type === type),
    progress: tracker?.progress ?? NOTHING_TO_DO,
    map: (steering.knowsMap && state.map) || undefined,
  };
  const situation = perceive(rules.viewFor(state, id), context, memory?.known);
  const agenda = memory
    ? settled(memory.agenda, memory.attempts, situation.view.self.position, refusals)
    : FRESH_AGENDA;
  return {
    situation,
    agenda,
    strideTiles: memory?.strideTiles ?? 1,
    offered,
    ...namesIn(situation, state.entities.length > 0),
  };
}

function namesIn({ view, known }: Situation, hasEntities: boolean): Pick<Moment, "things" | "senses"> {
  const things = new Set([...known.things, ...monstersOf(view)].map(({ name }) => name));
  if (view.monsters.length > 0) things.add("monsters");
  const held = [...view.self.inventory, ...view.self.loadout].map((item) => `holds.${nameOf(item)}`);
  const senses = new Set([...Object.keys(PLAIN_SENSES), ...held]);
  // Without an entity, sanity is only a clock with odd figures.
  if (!hasEntities) senses.delete("sanity");

  // A sense names an entry of a list, and a thing's name passes through all of them.
  const visit = (value: unknown, sense: string, thing: string, depth: number): void => {
    if (typeof value === "number" || typeof value === "boolean") senses.add(sense);
    else if (typeof value === "string") WORD.test(value) && senses.add(`${sense}.${value}`);
    else if (Array.isArray(value) && depth < DEEPEST) {
      senses.add(sense);
      for (const [index, entry] of value.slice(0, MOST_ENTRIES).entries()) {
        if (typeof entry === "string") visit(entry, sense, thing, depth);
        visit(entry, `${sense}.${entryKey(entry, index)}`, thing, depth + 1);
      }
    } else if (isRecord(value) && depth < DEEPEST) {
      const isPlace = flatPositionOf(value) !== undefined;
      if (isPlace) things.add(thing);
      for (const [key, inner] of Object.entries(value))
        if (WORD.test(key) && !(isPlace && key.length === 1))
          visit(inner, `${sense}.${key}`, `${thing}.${key}`, depth + 1);
    }
  };
  visit(view.custom, "custom", "custom", 0);
  for (const thing of things) senses.add(`count.${thing}`).add(`distance.${thing}`);
  senses.delete("custom");
  return { things: [...things], senses: [...senses] };
}

/** The fields of a choice that say what to do, if it has any. Ids and places mean nothing in another run. */
export function inputOf(
  { type, playerId, paced, x, y, ...input }: CustomAction,
  { situation }: Moment,
): Data | undefined {
  const { view, known } = situation;
  const ids: unknown[] = [
    ...[...known.things, ...monstersOf(view)].map(({ key }) => key),
    ...view.self.inventory.map(({ id }) => id),
  ];
  const fields = Object.entries(input).filter(
    ([, value]) => !ids.includes(value) && flatPositionOf(value) === undefined,
  );
  return fields.length === 0 ? undefined : (Object.fromEntries(fields) as Data);
}
