// One game and its players, with no network in it: actions go in, and each tick gives every player an update.
import { diffView, eventsFor, type PlayerInput, type PlayerView, type Step, soundsFor } from "wardlight";
import { MAX_UNANSWERED, type Update } from "../protocol.js";
import { type AbbeyAction, type AbbeyState, abbey } from "./rules.js";

const KIT: PlayerInput = { loadout: ["crucifix", "sage", "salt"], inventory: [{ type: "torch", lit: true }] };

/** What the server keeps for one connection. A player who reconnects gets a new one, and so a whole view. */
export class Seat {
  /** The actions since the last tick. */
  queue: AbbeyAction[] = [];
  lastView: PlayerView | undefined;

  constructor(
    readonly playerId: string,
    readonly send: (update: Update) => void,
  ) {}

  /** Throws for anything but a player's own action, and when too many wait. */
  receive(message: unknown): void {
    if (this.queue.length >= MAX_UNANSWERED) throw new Error(`More than ${MAX_UNANSWERED} actions await an answer.`);
    this.queue.push(abbey.parsePlayerAction(message, this.playerId));
  }
}

export class Match {
  #state: AbbeyState;
  /** These wait for the tick, so that the other players get their events. */
  #comingsAndGoings: AbbeyAction[] = [];

  constructor(state: AbbeyState) {
    this.#state = state;
  }

  add(playerId: string): void {
    this.#comingsAndGoings.push({ type: "addPlayer", player: { ...KIT, id: playerId } });
  }

  remove(playerId: string): void {
    this.#comingsAndGoings.push({ type: "removePlayer", playerId });
  }

  tick(ms: number, seats: readonly Seat[]): void {
    const before = this.#state;
    const actions = [...this.#comingsAndGoings.splice(0), ...seats.flatMap(({ queue }) => queue)];
    const step = abbey.run(before, [...actions, { type: "advance", ms }], { onRefusal: "skip" });
    this.#state = step.state;

    for (const seat of seats) {
      const view = abbey.viewFor(step.state, seat.playerId);
      seat.send({
        answered: seat.queue.length,
        diff: diffView(seat.lastView, view),
        events: eventsFor(before, step, seat.playerId),
        sounds: soundsFor(before, step, seat.playerId),
        refusals: refusalsFor(seat, step),
      });
      seat.lastView = view;
      seat.queue = [];
    }
  }
}

/** Only a refusal that has a `playerId` is safe to send, and only to that player. */
function refusalsFor(seat: Seat, { refusals = [] }: Step): Update["refusals"] {
  return refusals.filter(({ playerId }) => playerId === seat.playerId).map(({ code, message }) => ({ code, message }));
}
