import {
  type Action,
  advance,
  type PlayerEvent,
  type PlayerView,
  type Refusal,
  type Step,
  step,
  viewFor,
} from "wardlight";
import type { Outcome, Scene } from "../scenes/scene.js";
import { firstMoment, type Moment, witness } from "./moment.js";

export const MS_PER_MOMENT = 250;
/** Ten minutes. States share what did not change, so a moment costs little. */
const MOST_MOMENTS = 2400;

/** One game and its timeline: the only place where the playground's game changes. */
export class Session {
  readonly scene: Scene;
  paused = false;
  /** Called with what the player notices of each step. */
  onEvents: (events: readonly PlayerEvent[]) => void = () => {};
  #moments: Moment[];
  #cursor = 0;
  #view: PlayerView;

  constructor(scene: Scene, moment: Moment) {
    this.scene = scene;
    this.#moments = [moment];
    this.#view = viewFor(moment.state);
  }

  static begin(scene: Scene, seed: string): Session {
    return new Session(scene, firstMoment(scene.create(seed)));
  }

  get now(): Moment {
    return this.#moments[this.#cursor];
  }

  get view(): PlayerView {
    return this.#view;
  }

  get timeline(): { readonly cursor: number; readonly last: number } {
    return { cursor: this.#cursor, last: this.#moments.length - 1 };
  }

  get outcome(): Outcome | null {
    return this.scene.outcome(this.now);
  }

  /** Whether the player is on the floor: neither choosing equipment nor done. */
  get underway(): boolean {
    return this.#view.phase === "investigation" && this.outcome === null;
  }

  tick(ms: number): void {
    if (this.paused || !this.underway) return;
    const { turn } = this.now.state;
    this.#accept(advance(this.now.state, { ms }));
    if (this.now.state.turn !== turn) this.act(...(this.scene.onTurn?.(this.now.state) ?? []));
  }

  /** Takes the first of these actions that the rules allow. If they allow none, returns the last refusal. */
  act(...choices: readonly Action[]): Refusal | undefined {
    let refusal: Refusal | undefined;
    for (const action of choices) {
      const result = step(this.now.state, action);
      refusal = result.refusal;
      if (refusal) continue;
      this.#accept(result);
      break;
    }
    return refusal;
  }

  guess(kind: string): void {
    if (this.underway) this.#record({ ...this.now, guess: kind });
  }

  /** Shows another moment, paused. The later ones are kept until the game goes on from here. */
  seek(cursor: number): void {
    this.#cursor = Math.max(0, Math.min(cursor, this.#moments.length - 1));
    this.#view = viewFor(this.now.state);
    this.paused = true;
  }

  #accept(result: Step): void {
    const { moment, view, events } = witness(this.now, this.#view, result);
    this.#record(moment);
    this.#view = view;
    this.onEvents(events);
  }

  #record(moment: Moment): void {
    const slotOf = ({ state }: Moment): number => Math.floor(state.timeMs / MS_PER_MOMENT);
    const replacesNow = this.#cursor > 0 && slotOf(moment) === slotOf(this.now);
    this.#moments.length = this.#cursor + (replacesNow ? 0 : 1);
    this.#moments.push(moment);
    if (this.#moments.length > MOST_MOMENTS) this.#moments.shift();
    this.#cursor = this.#moments.length - 1;
  }
}
