import { carried, type ItemTask, saltItsPath, takeBack } from "./items.js";
import { nearestTo, type Situation } from "./knowledge.js";

// How a warden tells an entity's kind: first by salt, and then by how soon it hunts after sage.

/** The progress of a warden's test with salt. */
export interface SaltTest {
  /** How many kinds were possible when the test began. The test is over once that falls, or the salt is crossed. */
  readonly kinds: number;
  readonly isOver: boolean;
  /** The pile of salt that is waiting to be crossed. */
  readonly pile?: { readonly id: string; readonly charges: number; readonly atMs: number };
}

/** An entity that has not crossed a pile within this time has gone another way. */
const PILE_TIMEOUT_MS = 6000;

export function saltTestAfter(old: SaltTest | undefined, situation: Situation): SaltTest {
  const { view, context } = situation;
  const kinds = context.progress.possibleKinds.length;
  // If more kinds are possible than before, the progress is now about the next entity, and a new test begins.
  if (old === undefined || kinds > old.kinds) return { kinds, isOver: false };
  if (old.isOver) return old;
  const piles = view.placedItems.filter(({ type }) => type === "salt");
  const lying = piles.find(({ id }) => id === old.pile?.id) ?? nearestTo(view.self.position, piles);
  const pile =
    lying && (lying.id === old.pile?.id ? old.pile : { id: lying.id, charges: lying.charges, atMs: view.timeMs });
  const wasCrossed = lying !== undefined && pile !== undefined && lying.charges < pile.charges;
  return { kinds, pile, isOver: kinds < old.kinds || wasCrossed };
}

/** Whether salt may still give a clue. */
export function needsSalt(situation: Situation, { isOver, pile }: SaltTest): boolean {
  return !isOver && (pile !== undefined || carried(situation, "salt") !== undefined);
}

export function tendSalt(situation: Situation, { pile }: SaltTest): ItemTask | undefined {
  const { view, briefing, entity } = situation;
  const lying = view.placedItems.find(({ id }) => id === pile?.id);
  if (pile === undefined || lying === undefined) return entity && saltItsPath(situation, entity);
  return view.timeMs - pile.atMs < PILE_TIMEOUT_MS ? undefined : takeBack(situation, lying, briefing.saltReachTiles);
}

/** Whether the team still has an item that can give a clue, or a hunt soon after sage may still give one. */
export function mayLearnMore(situation: Situation, test: SaltTest): boolean {
  const { view, context, briefing, known } = situation;
  const loadouts = [view, ...context.team.map((mate) => mate.view)].flatMap(({ self }) => self.loadout);
  return (
    needsSalt(situation, test) ||
    view.timeMs < known.sageAtMs + briefing.sageHoldMs ||
    loadouts.some(({ type }) => type === "sage" || (type === "salt" && !test.isOver))
  );
}
