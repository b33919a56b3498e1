import type { Position } from "wardlight";
import type { Renderer } from "../draw/renderer.js";
import type { Session } from "../game/session.js";
import type { Controls } from "./controls.js";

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

export function listenToKeys(session: Session, controls: Controls, signal: AbortSignal): void {
  const down = new Map<string, Position>();
  const steer = (): void => {
    const sum = (axis: "x" | "y"): number => Math.sign([...down.values()].reduce((total, way) => total + way[axis], 0));
    controls.walker.held = sum("x") || sum("y") ? { x: sum("x"), y: sum("y") } : null;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || isForField(event)) return;
    const direction = DIRECTIONS[event.code];
    if (direction) event.preventDefault();
    if (event.repeat) return;
    const key = event.code.startsWith("Digit") ? event.code.slice(-1) : event.key.toUpperCase();
    const tool = session.scene.tools.find((each) => each.key === key);
    if (direction) {
      down.set(event.code, direction);
      controls.press(direction);
      steer();
    } else if (tool) controls.use(tool);
    else if (key === "P") session.paused = !session.paused;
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

/** A text field or a menu keeps all its keys, and a slider its arrows. */
function isForField({ target, code }: KeyboardEvent): boolean {
  if (target instanceof HTMLSelectElement) return true;
  if (!(target instanceof HTMLInputElement)) return false;
  return target.type === "text" || (target.type === "range" && code.startsWith("Arrow"));
}
