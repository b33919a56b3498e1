import type { PlayerView, Refusal, Step } from "wardlight";
import type { Outcome, Scene } from "../scenes/scene.js";
import { type Deed, type Sequence, sequenceOf } from "./deed.js";
import { figureText } from "./messages.js";
import { type Change, firstMoment, type Moment, witness } from "./moment.js";
import { changesFrom, configWith, needsRestart, type Settings, settingsOf } from "./settings.js";

export const MS_PER_MOMENT = 250;
/** Ten minutes. States share what did not change, so a moment costs little. */
const MOST_MOMENTS = 2400;

/** One game and its timeline: the only place where the playground's game changes. */
export class Session {
  readonly scene: Scene;
  paused = false;
  /** Called with what the player notices of each step. */
  onChange: (change: Change) => void = () => {};
  #moments: Moment[];
  #cursor = 0;
  #view: PlayerView;
  #settings: Settings;

  /** `waiting` are knobs that the player has moved, and that the moment is not played with yet. */
  constructor(scene: Scene, moment: Moment, waiting: Settings = {}) {
    this.scene = scene;
    this.#moments = [moment];
    this.#view = this.scene.rules.viewFor(moment.state);
    this.#settings = settingsOf(scene, configWith(scene, waiting, moment.state.config));
  }

  static begin(scene: Scene, seed: string, settings: Settings = {}): Session {
    return new Session(scene, firstMoment(scene.create(seed, configWith(scene, settings))));
  }

  get now(): Moment {
    return this.#moments[this.#cursor];
  }

  get view(): PlayerView {
    return this.#view;
  }

  /** Where the player has put the knobs. They are no part of the timeline, so they outlast a rewind and a restart. */
  get settings(): Settings {
    return this.#settings;
  }

  get timeline(): { readonly cursor: number; readonly last: number } {
    return { cursor: this.#cursor, last: this.#moments.length - 1 };
  }

  /** Whether playing on would replace later moments. */
  get isInPast(): boolean {
    return this.#cursor < this.#moments.length - 1;
  }

  get outcome(): Outcome | null {
    return this.scene.outcome(this.now, this.#view);
  }

  /** Whether the player is on the floor: neither choosing equipment nor done. */
  get underway(): boolean {
    return this.#view.phase === "investigation" && this.outcome === null;
  }

  tick(ms: number): void {
    if (this.paused || !this.underway) return;
    this.#applySettings();
    const { turn } = this.now.state;
    this.#accept(this.attempt({ type: "advance", ms }));
    if (this.now.state.turn !== turn) this.act(...(this.scene.onTurn?.(this.now.state) ?? []));
  }

  /** A deed as a server would take it from a client, so that the library holds it to the pace. */
  fromPlayer(deed: Deed): Sequence {
    const { actions, ...words } = sequenceOf(deed);
    return {
      ...words,
      actions: actions.map((action) => this.scene.rules.parsePlayerAction(action, this.#view.self.id)),
    };
  }

  /** What would come of a deed now. Reducers are pure, so trying one that is refused costs nothing. */
  attempt(deed: Deed): Step {
    return this.scene.rules.run(this.now.state, sequenceOf(deed).actions);
  }

  /** Does the first of these that the rules allow. If they allow none, returns the last refusal. */
  act(...choices: readonly Deed[]): Refusal | undefined {
    let refusal: Refusal | undefined;
    for (const deed of choices) {
      const result = this.attempt(deed);
      refusal = result.refusal;
      if (refusal) continue;
      this.#accept(result, sequenceOf(deed));
      break;
    }
    return refusal;
  }

  /**
   * Moves knobs, or throws a `WardlightError` and moves none. A moment of the past stays as it was, and so does all
   * that came after it: there the change waits until time runs again.
   */
  tune(changes: Settings): void {
    this.#settings = settingsOf(this.scene, configWith(this.scene, { ...this.#settings, ...changes }));
    if (!this.isInPast && this.outcome === null) this.#applySettings();
  }

  guess(kind: string): void {
    if (this.underway) this.#record({ ...this.now, guess: kind });
  }

  /** Shows another moment, paused. The later ones are kept until the game goes on from here. */
  seek(cursor: number): void {
    this.#cursor = Math.max(0, Math.min(cursor, this.#moments.length - 1));
    this.#view = this.scene.rules.viewFor(this.now.state);
    this.paused = true;
  }

  #applySettings(): void {
    const { state } = this.now;
    const changes = changesFrom(state.config, this.#settings).filter(([name]) => !needsRestart(this.scene, name));
    if (changes.length === 0) return;
    const change: Sequence = {
      actions: [{ type: "setConfig", config: configWith(this.scene, Object.fromEntries(changes), state.config) }],
      text: changes.map(([name, value]) => `${name} is set to ${figureText(value)}.`).join(" "),
      topic: changes.map(([name]) => name).join(" "),
    };
    this.#accept(this.attempt(change), change);
  }

  #accept(result: Step, cause?: Sequence): void {
    const change = witness(this.scene, this.now, this.#view, result, cause);
    this.#record(change.moment);
    this.#view = change.view;
    this.onChange(change);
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
