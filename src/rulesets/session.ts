import { perform } from "../actions/command.js";
import { checkAction, inputKeysOf } from "../game/action.js";
import { performPaced } from "../game/paced.js";
import type { CheckedAction, RulesetRuntime, Session } from "../game/ruleset-runtime.js";
import { copyOf } from "../kernel/copy.js";
import type { Data, DataChange } from "../kernel/data.js";
import { own } from "../kernel/json.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import { type Roller, rollFraction } from "../kernel/random.js";
import { faultsError } from "../kernel/validate.js";
import type { Config } from "../model/config.js";
import type { GameState, RulesetStamp } from "../model/state.js";
import { isRefusal, type Refusal, refuse } from "../model/step.js";
import { type Draft, type Hooks, NOTES } from "../world/draft.js";
import { findLivingPlayer, findPlayer } from "../world/ids.js";
import { rollBack, snapshotOf } from "../world/snapshot.js";
import { actionsIn, blameErrorsOn, failure, isNothing, refusalIn, wrongAnswer } from "./answers.js";
import type { CheckedDefinition, Hook } from "./checked-definition.js";
import { describeRunaway, ReactionQueue } from "./reactions.js";
import type { DataCheck } from "./user-schemas.js";

export interface CompiledRuleset extends RulesetRuntime {
  readonly definition: CheckedDefinition;
  readonly hasReactions: boolean;
  readonly checkData: DataCheck;
  amendConfig: Hooks["amendConfig"];
}

/** A ruleset's part in one draft: it calls the user's functions on finished states, and performs their answers. */
export class RulesetSession implements Session, Hooks {
  /** The draft as a finished state, until it is next written. */
  private snapshot: GameState | undefined;
  private readonly reactions: ReactionQueue | undefined;
  /** How many of the user's functions have answers that are still being performed. */
  private depth = 0;
  /** The library's latest refusal of an action that an `apply` or `instead` function returned. */
  private innerRefusal: { readonly refusal: Refusal; readonly source: string; readonly type: string } | undefined;

  constructor(
    private readonly rules: CompiledRuleset,
    private readonly draft: Draft,
  ) {
    const { base, events } = draft[NOTES];
    this.snapshot = base.carryMs === 0 ? base : undefined;
    this.reactions = rules.hasReactions ? new ReactionQueue(rules.definition.on, events, base) : undefined;
    draft[NOTES].hooks = this;
  }

  receive(action: CheckedAction): Refusal | undefined {
    const refusal = action.paced ? this.receivePaced(action) : this.interceptOrPerform(action);
    this.react();
    return refusal;
  }

  startGame(): void {
    this.call("onFloor");
    this.react();
  }

  runPhase(phase: (draft: Draft) => void): void {
    // The clock has moved since the last snapshot.
    this.snapshot = undefined;
    this.reactions?.begin(this.state());
    phase(this.draft);
    this.snapshot = undefined;
    this.react();
  }

  call(source: "onFloor" | "onTick" | "onTurn"): void {
    const hook = this.rules.definition[source];
    this.snapshot = undefined;
    if (hook === undefined) return;
    this.performAnswer(source, hook);
    // Reactions to `onFloor` wait for the end of the action that entered the floor, which may yet be rolled back.
    if (source !== "onFloor") this.react();
  }

  amendConfig(base: Config, change: Data): Config {
    return this.rules.amendConfig(base, change);
  }

  refuseData(data: Data, change: DataChange): Refusal | undefined {
    const { name, checkData } = this.rules;
    const faults = blameErrorsOn(name, "data", this.draft.timeMs, () => checkData(data, change));
    return faults.length === 0 ? undefined : refuse("invalidData", faultsError("invalidInput", "data", faults).message);
  }

  /**
   * Calls an `apply` or `instead` function, and performs all the actions of its answer or, if one is refused, none.
   * `otherwise` is the action to perform if the function returns nothing.
   */
  attempt(source: string, hook: Hook, subject: object, otherwise?: CheckedAction): Refusal | undefined {
    const { draft } = this;
    const before = this.state();
    const { events, soonestDeadlineMs } = draft[NOTES];
    const firstEvent = events.length;
    let performed = 0;
    let passes = false;
    let refusal = this.answering(source, () => {
      const answer = this.callHook(hook, subject);
      passes = isNothing(answer);
      const ownRefusal = refusalIn(answer);
      if (ownRefusal) return ownRefusal;
      for (const action of actionsIn(answer, this.rules)) {
        const refused = this.perform(action);
        if (refused && !this.rules.actions.has(action.type))
          this.innerRefusal = { refusal: refused, source, type: action.type };
        if (refused) return refused;
        performed++;
      }
      return undefined;
    });
    // This is outside `answering`, so that an error in the host's own action is not blamed on the function.
    if (passes && otherwise) refusal = this.perform(otherwise);
    if (refusal === undefined) return undefined;

    if (performed > 0) rollBack(draft, before, firstEvent, soonestDeadlineMs);
    else draft.ruleset = before.ruleset;
    this.reactions?.forgetUndone();
    this.snapshot = before;
    return refusal;
  }

  private interceptOrPerform(action: CheckedAction): Refusal | undefined {
    const instead = own(this.rules.definition.instead, action.type);
    return instead ? this.intercept(action, instead) : this.perform(action);
  }

  private receivePaced(action: CheckedAction): Refusal | undefined {
    const { instead } = this.rules.definition;
    const { type } = action;
    // A client could use these two to get round a rule that the ruleset has for `movePlayer`.
    if ((type === "walkPlayer" || type === "openDoor") && instead.movePlayer && !instead[type])
      return refuse("blocked", `This game has rules for movePlayer and none for ${type}. Send movePlayer.`);
    const refusal = performPaced(this.draft, action, (allowed) => this.interceptOrPerform(allowed));
    this.snapshot = undefined;
    const inner = this.innerRefusal;
    this.innerRefusal = undefined;
    if (inner === undefined || inner.refusal !== refusal) return refusal;
    // That refusal was worded for the host, and may quote the game's data or name an actor whom the player does not see.
    const message = `${inner.source} returned ${inner.type}, which was refused. To see why, apply the action without paced.`;
    return { code: inner.refusal.code, message };
  }

  private intercept(action: CheckedAction, instead: Hook): Refusal | undefined {
    const { type, input } = action;
    // The function gets a copy, made by checking the action again, so it cannot change an action that it lets pass.
    const filled: Record<string, unknown> = { type, ...checkAction({ type, ...input }, "instead").input };
    // An announcement is the one action whose player may be nobody.
    if (type !== "announce" && inputKeysOf(type).includes("playerId")) {
      const find = type === "removePlayer" ? findPlayer : findLivingPlayer;
      const index = find(this.draft, filled.playerId as string | undefined);
      if (isRefusal(index)) return index;
      filled.playerId = this.draft.players[index].id;
    }
    return this.attempt(`instead.${type}`, instead, filled, action);
  }

  private react(): void {
    const { reactions, rules, draft } = this;
    for (let reaction = reactions?.next(); reaction; reaction = reactions?.next()) {
      const { event, before } = reaction;
      const source = `on.${event.type}`;
      const runaway = describeRunaway(reaction);
      if (runaway) throw failure(rules.name, source, draft.timeMs, wrongAnswer(runaway));
      this.performAnswer(source, rules.definition.on[event.type], copyOf(event), before);
    }
  }

  /** Performs what can be performed of the answer, and lists the rest. */
  private performAnswer(source: string, hook: Hook, subject?: object, before?: GameState): void {
    this.answering(source, () => {
      for (const [index, action] of actionsIn(this.callHook(hook, subject, before), this.rules).entries()) {
        const refusal = this.perform(action);
        if (refusal === undefined) continue;
        if (source === "onFloor") throw wrongAnswer(`action ${index} (${action.type}) was refused: ${refusal.message}`);
        const notes = this.draft[NOTES];
        notes.refusals ??= [];
        const count = notes.refusals.push({ ...refusal, index, source });
        if (count > limits.eventsPerStep) {
          throw limitExceeded("refusals in one step", count, limits.eventsPerStep, "Advance in shorter steps.");
        }
      }
    });
  }

  private answering<Result>(source: string, work: () => Result): Result {
    try {
      if (++this.depth > limits.nestingDepth) {
        throw wrongAnswer(`actions call each other more than ${limits.nestingDepth} deep. Let one of them stop.`);
      }
      return work();
    } catch (error) {
      throw failure(this.rules.name, source, this.draft.timeMs, error);
    } finally {
      this.depth--;
    }
  }

  private callHook(hook: Hook, subject: object | undefined, before?: GameState): unknown {
    const state = this.state();
    const ruleset = state.ruleset as RulesetStamp;
    const roller: Roller = { random: ruleset.random };
    const context = { state, data: state.data, knobs: state.config.custom, random: () => rollFraction(roller) };
    const answer = hook(before ? Object.assign(context, { before }) : context, subject);
    if (roller.random !== ruleset.random) {
      const { name, version, defaults } = ruleset;
      this.draft.ruleset = { name, version, random: roller.random, defaults };
      this.snapshot = undefined;
    }
    return answer;
  }

  private perform({ type, apply, input }: CheckedAction): Refusal | undefined {
    // `setData` emits no event, so no reaction needs a snapshot from before it.
    // Many writes can then share one copy of the data.
    const isSilent = type === "setData" && this.draft[NOTES].soonestDeadlineMs > this.draft.timeMs;
    if (!isSilent) this.reactions?.begin(this.state());
    const refusal = perform(this.draft, apply, input);
    this.snapshot = undefined;
    return refusal;
  }

  private state(): GameState {
    this.snapshot ??= snapshotOf(this.draft);
    return this.snapshot;
  }
}
