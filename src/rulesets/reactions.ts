import { own } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import type { GameEvent } from "../model/events.js";
import type { GameState } from "../model/state.js";
import type { Hook } from "./checked-definition.js";

/** An event that the ruleset has yet to react to. */
export interface Reaction {
  readonly event: GameEvent;
  readonly eventIndex: number;
  readonly before: GameState;
  /** The reaction whose actions made the event. */
  readonly parent: Reaction | undefined;
  /** Shared by all reactions that descend from the same event, to count them against the limit. */
  readonly family: { calls: number };
}

/** Follows a step's events, and hands out those that have a reaction, first come first served. */
export class ReactionQueue {
  private readonly waiting: Reaction[] = [];
  private handedOut = 0;
  private eventsSeen = 0;
  private current: Reaction | undefined;

  constructor(
    private readonly handlers: Readonly<Record<string, Hook>>,
    private readonly events: readonly GameEvent[],
    private before: GameState,
  ) {}

  /** Call with the state before each action or phase of the clock. */
  begin(before: GameState): void {
    this.collect();
    this.before = before;
  }

  /** Call once a rollback has shortened the events. */
  forgetUndone(): void {
    const { waiting, events } = this;
    this.eventsSeen = Math.min(this.eventsSeen, events.length);
    while (waiting.length > this.handedOut && waiting[waiting.length - 1].eventIndex >= events.length) waiting.pop();
  }

  next(): Reaction | undefined {
    this.collect();
    this.current = this.waiting[this.handedOut++];
    if (this.current === undefined) this.waiting.length = this.handedOut = 0;
    else if (this.current.parent) this.current.family.calls++;
    return this.current;
  }

  private collect(): void {
    const { events, before, current: parent } = this;
    for (; this.eventsSeen < events.length; this.eventsSeen++) {
      const event = events[this.eventsSeen];
      if (own(this.handlers, event.type) === undefined) continue;
      this.waiting.push({ event, eventIndex: this.eventsSeen, before, parent, family: parent?.family ?? { calls: 0 } });
    }
  }
}

/** The error message for a reaction whose family has grown past the limit, or nothing if it has not. */
export function describeRunaway(reaction: Reaction): string | undefined {
  if (reaction.family.calls <= limits.reactions) return undefined;
  const line: string[] = [];
  for (let each: Reaction | undefined = reaction; each; each = each.parent) line.unshift(each.event.type);
  const types = [...new Set(line)];
  const fix = types.length < line.length ? "Let one of them stop the loop." : "Make fewer events.";
  return `more than ${limits.reactions} reactions descend from one event: ${types.join(" → ")}. ${fix}`;
}
