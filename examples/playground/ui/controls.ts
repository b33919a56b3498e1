import type { PlacedItem, Position } from "wardlight";
import type { Deed } from "../game/deed.js";
import { sameTile, tileOf } from "../game/map.js";
import { refusalText } from "../game/messages.js";
import type { Session } from "../game/session.js";
import { Walker } from "../game/walker.js";
import type { Hint } from "../scenes/scene.js";
import type { Tool } from "../scenes/tools.js";
import type { Wording } from "../scenes/wording.js";

/** The scene shows itself for this long, and then waits, so that nobody dies while reading the page. */
const OPENING_MS = 12_000;

/** What the player means to do, whichever device they say it with. */
export class Controls {
  readonly walker: Walker;
  /** The tile under the pointer. */
  pointer: Position | null = null;
  /** The tool that the next click on the map will use. */
  armed: Tool | null = null;
  readonly #session: Session;
  readonly #tell: (text: string) => void;
  readonly #wording: () => Wording;
  #inOpening: boolean;

  /** `tell` takes the reason why something cannot be done. */
  constructor(session: Session, tell: (text: string) => void, wording: () => Wording) {
    this.#session = session;
    this.#wording = wording;
    this.#tell = tell;
    this.walker = new Walker(session, tell);
    this.#inOpening = session.view.timeMs === 0;
  }

  update(ms: number): void {
    this.walker.update(ms);
    if (!this.#session.underway) this.armed = null;
    if (this.#inOpening && this.#session.view.timeMs >= OPENING_MS) {
      this.#inOpening = false;
      this.#session.paused = true;
    }
  }

  /** The scene's hint, unless the game is over, a tool waits to be aimed, or a walk waits for a guard. */
  get hint(): Hint {
    const { scene, view, now, outcome } = this.#session;
    if (outcome) return { text: outcome.title };
    const words = this.#wording();
    const hint = scene.hint(view, now, words);
    if (this.armed) {
      const cancel = words.keys ? "Esc cancels" : "Its button cancels";
      return { ...hint, text: `${this.armed.label}: ${words.point} a place on the map. ${cancel}.` };
    }
    if (!this.walker.isWaiting || hint.tool) return hint;
    return { ...hint, text: `You wait for the red tiles to clear. To go another way, ${words.point} there.` };
  }

  /** What the next click would place. Reducers are pure, so the rules themselves can be asked. */
  get preview(): PlacedItem | undefined {
    if (this.armed === null || this.pointer === null) return undefined;
    const { state } = this.#session.now;
    const steps = this.#choices(this.armed, this.pointer).map((deed) => this.#session.attempt(deed));
    return steps.find(({ refusal }) => !refusal)?.state.placedItems.at(state.placedItems.length);
  }

  press(direction: Position): void {
    if (this.#resume()) this.walker.tap(direction);
  }

  click(tile: Position): void {
    const { spot, tool: hinted } = this.hint;
    const tool = this.armed ?? (spot && sameTile(spot, tile) ? hinted : undefined);
    if (tool) this.use(tool, tile);
    else if (this.#resume()) this.walker.goTo(tile);
  }

  /** Makes the next click on the map use this tool, or takes that back. */
  arm(tool: Tool): void {
    this.armed = this.armed !== tool && this.#isAtHand(tool) ? tool : null;
  }

  use(tool: Tool, target: Position = tool.quarry?.(this.#session.view) ?? this.#ahead(tool.aheadTiles ?? 0)): void {
    this.armed = null;
    if (!this.#isAtHand(tool)) return;
    const refusal = this.#session.act(...this.#choices(tool, target));
    // What is refused is no move, and must not cost a player in the past their later timeline.
    if (refusal) this.#tell(refusalText(refusal));
    else this.#resume();
  }

  #choices(tool: Tool, target: Position): Deed[] {
    const session = this.#session;
    const deeds = tool.choices(session.view.self, target, session.now.state);
    return tool.byHost ? deeds : deeds.map((deed) => session.fromPlayer(deed));
  }

  #isAtHand(tool: Tool): boolean {
    const { view, underway } = this.#session;
    if (view.phase === "equipment") this.#tell("Finish packing first.");
    if (!underway) return false;
    const isSpent = tool.count?.(view.self) === 0;
    if (isSpent) this.#tell(`You have no ${tool.name}.`);
    return !isSpent;
  }

  /** Any move ends a pause. False if there is no game to move in. */
  #resume(): boolean {
    this.#inOpening = false;
    if (this.#session.underway) this.#session.paused = false;
    return this.#session.underway;
  }

  #ahead(tiles: number): Position {
    const { x, y } = tileOf(this.#session.view.self.position);
    const { facing } = this.walker;
    return { x: x + tiles * facing.x, y: y + tiles * facing.y };
  }
}
