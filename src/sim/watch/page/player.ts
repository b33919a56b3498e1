import { printable } from "../../../kernel/text.js";
import { element } from "../../pages/dom.js";
import { formatClock } from "../../words/format.js";
import { screenHeight } from "./camera.js";
import { type Film, placeAfter } from "./film.js";
import { keyOf } from "./key.js";
import { logPanel, statusLines, timelineMarks } from "./panels.js";
import { sceneAt } from "./scene.js";
import { paintScene } from "./screen.js";

const SPEEDS = [1, 2, 4, 8, 16];
const USUAL_SPEED = 4;
const LEAD_FRAMES = 8;
/** A tab in the background gets no frames, and must not skip what it missed. */
const LONGEST_STEP_MS = 100;

/** Fills `holder` with a player of the film, and gives the function that stops it. */
export function mountPlayer(holder: HTMLElement, film: Film): () => void {
  const { frames, logs } = film;
  const last = frames.length - 1;
  const canvas = Object.assign(document.createElement("canvas"), {
    role: "img",
    ariaLabel: "The floor at this moment of the run",
  });
  const slider = Object.assign(document.createElement("input"), {
    type: "range",
    min: 0,
    max: last,
    ariaLabel: "Time",
  });
  const playButton = element("button", "play");
  const speed = select(
    "Speed",
    SPEEDS.map((factor) => `${factor}×`),
    SPEEDS.indexOf(USUAL_SPEED),
  );
  const side = select(
    "Seen by",
    logs.map(({ playerId }) => (playerId === undefined ? "The whole floor" : `As ${printable(playerId)} saw it`)),
    0,
  );
  const [track, clock, status] = [element("div", "track"), element("output", ""), element("div", "status")];
  const screen = element(
    "div",
    "screen",
    canvas,
    element("div", "timeline", track, slider),
    element("div", "controls", playButton, speed, side, clock),
    keyOf(film),
  );
  let log = logPanel(logs[0], seek);
  holder.replaceChildren(element("div", "player", screen, element("div", "side", status, log.list)));
  if (film.caption !== undefined) holder.prepend(element("p", "caption", printable(film.caption)));

  let place = Math.max(0, (film.moment ?? 0) - LEAD_FRAMES);
  let request: number | undefined;

  function draw(): void {
    const { playerId } = logs[side.selectedIndex];
    const scene = sceneAt(film, place, playerId);
    const width = screen.clientWidth;
    if (width > 0) paintScene(canvas, scene, width, screenHeight(frames[0].map, width));
    const isTimed = frames[last].timeMs > frames[0].timeMs;
    clock.textContent = isTimed
      ? `${formatClock(scene.state.timeMs)} / ${formatClock(frames[last].timeMs)}`
      : `${Math.floor(place)} / ${last}`;
    Object.assign(slider, { value: Math.floor(place), ariaValueText: clock.textContent });
    playButton.textContent = request === undefined ? "Play" : "Pause";
    status.replaceChildren(...statusLines(scene, playerId));
    log.show(Math.floor(place));
  }

  function pause(): void {
    if (request !== undefined) cancelAnimationFrame(request);
    request = undefined;
  }

  function play(beforeMs?: number): void {
    request = requestAnimationFrame((nowMs) => {
      place = placeAfter(
        film,
        place,
        Math.min(LONGEST_STEP_MS, nowMs - (beforeMs ?? nowMs)) * SPEEDS[speed.selectedIndex],
      );
      if (place < last) play(nowMs);
      else pause();
      draw();
    });
  }

  function seek(frame: number): void {
    pause();
    place = frame;
    draw();
  }

  function changeSide(): void {
    const next = logPanel(logs[side.selectedIndex], seek);
    log.list.replaceWith(next.list);
    log = next;
    track.replaceChildren(...timelineMarks(film, logs[side.selectedIndex]));
    draw();
  }

  playButton.addEventListener("click", () => {
    if (request !== undefined) {
      pause();
    } else {
      if (place === last) place = 0;
      play();
    }
    draw();
  });
  slider.addEventListener("input", () => seek(Number(slider.value)));
  side.addEventListener("change", changeSide);
  addEventListener("resize", draw);
  changeSide();
  playButton.focus({ preventScroll: true });
  return () => {
    pause();
    removeEventListener("resize", draw);
  };
}

function select(label: string, choices: readonly string[], chosen: number): HTMLSelectElement {
  const made = Object.assign(document.createElement("select"), { ariaLabel: label });
  made.append(...choices.map((choice) => new Option(choice)));
  return Object.assign(made, { selectedIndex: chosen });
}
