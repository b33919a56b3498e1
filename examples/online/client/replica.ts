// What one client knows of the game: its view, its map, and where it will be once the server has caught up.
import { type FloorMemory, type PlayerAction, type Position, patchView, remember, slide } from "wardlight";
import { type AbbeyView, MAX_UNANSWERED, type Update } from "../protocol.js";

export class Replica {
  view: AbbeyView;
  memory: FloorMemory;
  /** The player's own place, ahead of the view's by the walks that are still on their way. */
  position: Position;
  /** How often the server has put the player somewhere else, as it does when a monster is in the way. */
  corrections = 0;
  readonly #unanswered: PlayerAction[] = [];

  constructor(
    first: Update,
    memory: FloorMemory | undefined,
    private readonly send: (action: PlayerAction) => void,
  ) {
    this.view = patchView<AbbeyView>(undefined, first.diff);
    this.memory = remember(memory, this.view);
    this.position = this.view.self.position;
  }

  get unanswered(): number {
    return this.#unanswered.length;
  }

  /** While the server is too far behind, the player stands still. */
  act(action: PlayerAction): void {
    if (this.unanswered >= MAX_UNANSWERED) return;
    this.send(action);
    this.#unanswered.push(action);
    this.position = this.#predict(this.position, action);
  }

  receive({ answered, diff }: Update): void {
    this.view = patchView(this.view, diff);
    this.memory = remember(this.memory, this.view);
    this.#unanswered.splice(0, answered);

    const predicted = this.position;
    this.position = this.#unanswered.reduce((from, action) => this.#predict(from, action), this.view.self.position);
    if (this.position.x !== predicted.x || this.position.y !== predicted.y) this.corrections++;
  }

  #predict(from: Position, action: PlayerAction): Position {
    return action.type === "walkPlayer" && this.view.self.alive ? slide(this.memory, from, action.by) : from;
  }
}
