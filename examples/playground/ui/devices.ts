import type { Position } from "wardlight";
import type { Renderer } from "../draw/renderer.js";
import type { Session } from "../game/session.js";
import { JOURNAL_KEY } from "../scenes/scene.js";
import { KEYBOARD, TOUCH, type Wording } from "../scenes/wording.js";
import type { Controls } from "./controls.js";
import { focusMap } from "./dom.js";
import { focusJournal } from "./journal.js";

// By the key's place, so that WASD is the same four keys on any layout.
const DIRECTIONS: Readonly<Record<string, Position | undefined>> = {
  KeyW: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: 1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

// The style sheet hides the keys on the buttons by the same query.
const touchScreen = matchMedia("(pointer: coarse)");

export function deviceWording(): Wording {
  return touchScreen.matches ? TOUCH : KEYBOARD;
}

export function listenToKeys(session: Session, controls: Controls, signal: AbortSignal): void {
  const down = new Map<string, Position>();
  const isForField = followFields(session, signal);
  const steer = (): void => {
    const sum = (axis: "x" | "y"): number => Math.sign([...down.values()].reduce((total, way) => total + way[axis], 0));
    controls.walker.held = sum("x") || sum("y") ? { x: sum("x"), y: sum("y") } : null;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || isForField(event)) return;
    const direction = DIRECTIONS[event.code];
    const key = event.code.startsWith("Digit") ? event.code.slice(-1) : event.key.toUpperCase();
    const tool = session.scene.tools.find((each) => each.key === key);
    if (direction || tool || ["P", JOURNAL_KEY, "ESCAPE"].includes(key)) {
      // A menu would take a letter as the start of one of its options.
      event.preventDefault();
      if (isField(event.target)) focusMap();
    }
    if (event.repeat) return;
    if (direction) {
      down.set(event.code, direction);
      controls.press(direction);
      steer();
    } else if (tool) controls.use(tool);
    else if (key === "P") session.paused = !session.paused;
    else if (key === JOURNAL_KEY) focusJournal();
    else if (key === "ESCAPE") controls.armed = null;
  };
  const onKeyUp = ({ code }: KeyboardEvent): void => {
    down.delete(code);
    steer();
  };
  // A key that is let go in another window sends no keyup here.
  const onBlur = (): void => {
    down.clear();
    steer();
  };
  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", onKeyUp, { signal });
  addEventListener("blur", onBlur, { signal });
}

export function listenToPointer(canvas: HTMLCanvasElement, renderer: Renderer, controls: Controls): void {
  canvas.onclick = ({ offsetX, offsetY }) => controls.click(renderer.tileAt(offsetX, offsetY));
  canvas.onpointermove = ({ offsetX, offsetY }) => {
    controls.pointer = renderer.tileAt(offsetX, offsetY);
  };
  canvas.onpointerleave = () => {
    controls.pointer = null;
  };
}

/**
 * Returns a test for the keys that a field keeps from the game. A text field keeps all. A slider or a menu keeps the
 * arrows for someone who came to it by Tab, and none for someone who works it with the pointer. The timeline always
 * keeps them, and in the past every field does, since a step there would cost the later game.
 */
function followFields(session: Session, signal: AbortSignal): (event: KeyboardEvent) => boolean {
  let pointedAt: Element | null = null;
  const onPointerDown = ({ target }: PointerEvent): void => {
    pointedAt = target instanceof Element ? target.closest("label, input, select") : null;
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === "Tab") pointedAt = null;
  };
  addEventListener("pointerdown", onPointerDown, { signal });
  addEventListener("keydown", onKeyDown, { signal });
  return ({ target, code }) => {
    if (!isField(target)) return false;
    if (target.type === "text") return true;
    if (!code.startsWith("Arrow")) return false;
    if (target.id === "timeline" || session.isInPast) return true;
    return target.type !== "checkbox" && !pointedAt?.contains(target);
  };
}

function isField(target: EventTarget | null): target is HTMLInputElement | HTMLSelectElement {
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
}
