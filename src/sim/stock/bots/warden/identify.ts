import { type Chore, carried, saltItsPath, takeBack } from "./items.js";
import { nearestTo, type Situation } from "./knowledge.js";
import { ASSUMED } from "./tactics.js";

// How a warden tells an entity's kind: first by salt, and then by how soon it hunts after sage.

/** Where its test with salt stands. */
export interface SaltTest {
  /** How many kinds were possible as the test began. It is over once that changes, or the salt is crossed. */
  readonly kinds: number;
  readonly isOver: boolean;
  /** The pile that lies ready. */
  readonly pile?: { readonly id: string; readonly charges: number; readonly atMs: number };
}

/** An entity that has not crossed a pile by then has gone another way. */
const PILE_PATIENCE_MS = 6000;

export function saltTestAfter(old: SaltTest | undefined, situation: Situation): SaltTest {
  const { view, context } = situation;
  const kinds = context.progress.possibleKinds.length;
  // With more kinds than before, it is of the next entity.
  if (old === undefined || kinds > old.kinds) return { kinds, isOver: false };
  if (old.isOver) return old;
  const piles = view.placedItems.filter(({ type }) => type === "salt");
  const lying = piles.find(({ id }) => id === old.pile?.id) ?? nearestTo(view.self.position, piles);
  const pile =
    lying && (lying.id === old.pile?.id ? old.pile : { id: lying.id, charges: lying.charges, atMs: view.timeMs });
  const wasCrossed = lying !== undefined && pile !== undefined && lying.charges < pile.charges;
  return { kinds, pile, isOver: kinds < old.kinds || wasCrossed };
}

/** Whether salt may still tell something. */
export function needsSalt(situation: Situation, { isOver, pile }: SaltTest): boolean {
  return !isOver && (pile !== undefined || carried(situation, "salt") !== undefined);
}

export function tendSalt(situation: Situation, { pile }: SaltTest): Chore | undefined {
  const { view, entity } = situation;
  const lying = view.placedItems.find(({ id }) => id === pile?.id);
  if (pile === undefined || lying === undefined) return entity && saltItsPath(situation, entity);
  return view.timeMs - pile.atMs < PILE_PATIENCE_MS ? undefined : takeBack(situation, lying, ASSUMED.saltReachTiles);
}

/** Whether anyone of the team has the means to learn more, or an early hunt may yet tell. */
export function mayLearnMore(situation: Situation, test: SaltTest): boolean {
  const { view, context, known } = situation;
  const loadouts = [view, ...context.team.map((mate) => mate.view)].flatMap(({ self }) => self.loadout);
  return (
    needsSalt(situation, test) ||
    view.timeMs < known.sageAtMs + ASSUMED.sageHoldMs ||
    loadouts.some(({ type }) => type === "sage" || (type === "salt" && !test.isOver))
  );
}
