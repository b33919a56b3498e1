import { Renderer } from "./draw/renderer.js";
import type { Session } from "./game/session.js";
import { Controls } from "./ui/controls.js";
import { deviceWording, listenToKeys, listenToPointer } from "./ui/devices.js";
import { byId, focusMap, scrollToMap } from "./ui/dom.js";
import { mountEnding } from "./ui/ending.js";
import { mountEquipment } from "./ui/equipment.js";
import { mountJournal } from "./ui/journal.js";
import { mountMenu, sessionFromAddress } from "./ui/menu.js";
import { notify } from "./ui/notice.js";
import { mountSliders } from "./ui/sliders.js";
import { mountStatus } from "./ui/status.js";
import { mountTimeline } from "./ui/timeline.js";
import { mountToolbar } from "./ui/toolbar.js";

/** A longer gap is a hidden tab or a stall, and the game waits for the player. */
const LONGEST_FRAME_MS = 100;

const canvas = byId<HTMLCanvasElement>("canvas");
const revealAll = byId<HTMLInputElement>("reveal");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Wires a session to the page and runs it, until the menu brings another. */
function play(session: Session): void {
  const ended = new AbortController();
  const renderer = new Renderer(canvas, session);
  const controls = new Controls(session, notify, deviceWording);
  session.onChange = (change) => renderer.effects.add(change);
  listenToKeys(session, controls, ended.signal);
  listenToPointer(canvas, renderer, controls);
  const panels = [
    mountMenu(session, (next) => {
      ended.abort();
      play(next);
      focusMap();
      scrollToMap();
    }),
    mountStatus(session, controls),
    mountToolbar(session, controls),
    mountTimeline(session),
    mountSliders(session),
    mountEquipment(session),
    mountJournal(session),
    mountEnding(session),
  ].flat();

  let lastMs: number | undefined;
  const frame = (clockMs: number): void => {
    if (ended.signal.aborted) return;
    const elapsedMs = Math.min(LONGEST_FRAME_MS, clockMs - (lastMs ?? clockMs));
    lastMs = clockMs;
    controls.update(elapsedMs);
    session.tick(elapsedMs);
    renderer.draw({
      elapsedMs,
      clockMs,
      revealAll: revealAll.checked,
      still: reducedMotion.matches,
      marks: [controls.pointer, controls.walker.destination].filter((tile) => tile !== null),
      spot: controls.hint.spot,
      preview: controls.preview,
    });
    for (const refresh of panels) refresh();
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

play(sessionFromAddress());
