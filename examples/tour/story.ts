import { type Action, type EventType, type GameEvent, type GameState, run } from "wardlight";
import { describeEvent } from "wardlight/sim";

/** Footsteps would drown the rest. */
const UNTOLD: readonly EventType[] = [
  "playerMoved",
  "monsterMoved",
  "entityMoved",
  "noiseEmitted",
  "playerUpdated",
  "roomLightChanged",
];

/** A scene that has not reached its point after this many steps never will. */
const MOST_STEPS = 20_000;

/** A game that says what happens in it. */
export interface Story {
  readonly state: GameState;
  play(...actions: Action[]): readonly GameEvent[];
  /** Repeats `next` until an event of the type comes. */
  playUntil(type: EventType, next: () => Action[]): void;
}

export function tell(start: GameState): Story {
  let state = start;
  function play(...actions: Action[]): readonly GameEvent[] {
    const step = run(state, actions);
    if (step.refusal) throw new Error(`The scene cannot go on: ${step.refusal.message}`);
    for (const event of step.events.filter(({ type }) => !UNTOLD.includes(type))) {
      console.log(`${(event.atMs / 1000).toFixed(1).padStart(7)} s  ${describeEvent(event)}`);
    }
    state = step.state;
    return step.events;
  }
  return {
    get state() {
      return state;
    },
    play,
    playUntil(type, next) {
      for (let steps = 0; steps < MOST_STEPS; steps++) if (play(...next()).some((event) => event.type === type)) return;
      throw new Error(`The scene cannot go on: ${type} never happened.`);
    },
  };
}
