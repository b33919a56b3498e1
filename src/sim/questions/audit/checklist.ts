import type { Prepared } from "../../play/prepare.js";
import type { Criteria, FindingKind } from "./checks.js";
import type { Ruling } from "./judge.js";
import { ownStrategy } from "./strategies.js";
import { mayDominate, valuesOf } from "./values.js";

/** A check that the audit left out, because it could not have found a flaw, and passing it would have shown nothing. */
export interface SkippedCheck {
  readonly kind: FindingKind;
  readonly subject: string;
  readonly reason: string;
}

type Topic = Omit<SkippedCheck, "reason">;

/**
 * Every check that a scenario calls for. The checks are listed before any run, so that the Bonferroni correction can
 * count them, and so that none goes missing: each ends with a ruling or with a reason why it was skipped.
 */
export class Checklist {
  readonly #topics: readonly Topic[];
  readonly #reasons = new Map<string, string>();

  constructor(base: Prepared, { metric, picks }: Criteria) {
    const values = valuesOf(picks);
    const own = ownStrategy(base);
    const subjects: Partial<Record<FindingKind, readonly string[]>> = {
      tooEasy: [metric],
      tooHard: [metric],
      safeSpot: ["camping"],
      dominantItem: values.filter((value) => mayDominate(picks, value)).map(({ subject }) => subject),
      uselessItem: values.map(({ subject }) => subject),
      uselessAction: base.rules.ownActions.map(({ type }) => type),
      skillGap: own ? [own.botName] : [],
    };
    this.#topics = Object.entries(subjects).flatMap(([kind, all]) =>
      all.map((subject) => ({ kind: kind as FindingKind, subject })),
    );
  }

  get size(): number {
    return this.#topics.length;
  }

  /** If `reason` is undefined, the check stays open. */
  skip(kind: FindingKind, subject: string, reason: string | undefined): void {
    if (reason !== undefined) this.#reasons.set(keyOf({ kind, subject }), reason);
  }

  isOpen(topic: Topic): boolean {
    return !this.#reasons.has(keyOf(topic));
  }

  /** Keeps the rulings of open checks, and lists all other checks as skipped. `otherwise` is the default reason. */
  close(given: readonly Ruling[], otherwise: string): { rulings: Ruling[]; skipped: SkippedCheck[] } {
    const rulings = given.filter(({ finding }) => this.isOpen(finding));
    const ruled = new Set(rulings.map(({ finding }) => keyOf(finding)));
    const skipped = this.#topics
      .filter((topic) => !ruled.has(keyOf(topic)))
      .map((topic) => ({ ...topic, reason: this.#reasons.get(keyOf(topic)) ?? otherwise }));
    return { rulings, skipped };
  }
}

/** There is only one check of camping, though its subject becomes a tile once the search has found one. */
function keyOf({ kind, subject }: Topic): string {
  return kind === "safeSpot" ? kind : `${kind} ${subject}`;
}
