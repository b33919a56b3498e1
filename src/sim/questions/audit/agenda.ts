import type { Prepared } from "../../play/prepare.js";
import type { FindingKind, Terms } from "./checks.js";
import type { Ruling } from "./judge.js";
import { ownStrategy } from "./strategies.js";
import { mayDominate, valuesOf } from "./values.js";

/** A check that could not have failed, and so shows nothing. */
export interface SkippedCheck {
  readonly kind: FindingKind;
  readonly subject: string;
  readonly reason: string;
}

type Topic = Omit<SkippedCheck, "reason">;

/**
 * Every check that a scenario calls for. They are known before any run, so that the risk can be shared among them,
 * and so that none can go missing: each ends with a ruling or with the reason why it has none.
 */
export class Agenda {
  readonly #topics: readonly Topic[];
  readonly #reasons = new Map<string, string>();

  constructor(base: Prepared, { metric, picks }: Terms) {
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

  /** Without a reason, the check stays open. */
  skip(kind: FindingKind, subject: string, reason: string | undefined): void {
    if (reason !== undefined) this.#reasons.set(keyOf({ kind, subject }), reason);
  }

  isOpen(topic: Topic): boolean {
    return !this.#reasons.has(keyOf(topic));
  }

  /** The rulings that stand, and all other checks as skipped: each for its own reason, or else for `otherwise`. */
  close(given: readonly Ruling[], otherwise: string): { rulings: Ruling[]; skipped: SkippedCheck[] } {
    const rulings = given.filter(({ finding }) => this.isOpen(finding));
    const ruled = new Set(rulings.map(({ finding }) => keyOf(finding)));
    const skipped = this.#topics
      .filter((topic) => !ruled.has(keyOf(topic)))
      .map((topic) => ({ ...topic, reason: this.#reasons.get(keyOf(topic)) ?? otherwise }));
    return { rulings, skipped };
  }
}

/** There is one check of camping, whichever tile it comes to be about. */
function keyOf({ kind, subject }: Topic): string {
  return kind === "safeSpot" ? kind : `${kind} ${subject}`;
}
