import type { Position } from "../../../index.js";
import { printable } from "../../../kernel/text.js";
import { element } from "../../pages/dom.js";
import { formatClock } from "../../words/format.js";
import type { Line } from "../recording.js";
import { legendOf } from "./legend.js";
import { logPanel, panelsOf, timelineOf } from "./panels.js";
import { type Playback, playheadAfter } from "./playback.js";
import { lastPositionOf, sceneAt } from "./scene.js";
import { viewportOf } from "./viewport.js";

const SPEEDS = [1, 2, 4, 8, 16];
const USUAL_SPEED = 4;
const FEWEST_FRAMES_TO_SPEED_UP = 40;
/** About three seconds, which is enough to see who is where before the spotlighted moment. */
const FRAMES_BEFORE_MOMENT = 10;
/** A background tab gets no animation frames. This keeps playback from jumping ahead when the reader returns. */
const LONGEST_STEP_MS = 100;

/** Fills `holder` with the viewer of a recording, and returns a function that stops it. */
export function mountViewer(holder: HTMLElement, playback: Playback): () => void {
  const { frames, logs, moment } = playback;
  const last = frames.length - 1;
  const playerIds = logs.flatMap(({ playerId }) => playerId ?? []);
  const names = playerIds.map(printable);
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
    SPEEDS.indexOf(moment || last < FEWEST_FRAMES_TO_SPEED_UP ? 1 : USUAL_SPEED),
  );
  const side = select("Seen by", ["The whole floor", ...names.map((name) => `As ${name} saw it`)], 0);
  const follow = select("Follow", [...names.map((name) => `Follow ${name}`), "Stay here"], 0);
  const [track, trackKey] = [element("div", "track"), element("div", "key")];
  const [clock, panels] = [element("output", ""), element("div", "panels")];
  const viewport = viewportOf(playback, panTo, draw);
  const controls = element("div", "controls", playButton, speed, side, follow, viewport.buttons, clock);
  const screen = element(
    "div",
    "screen",
    viewport.element,
    element("div", "timeline", track, slider),
    trackKey,
    controls,
  );
  let log = logPanel(logs[0], moment, choose);
  holder.replaceChildren(
    headOf(playback, choose),
    element("div", "player", screen, legendOf(playback), panels, log.list),
  );

  let playhead = moment ? Math.max(0, moment.frame - FRAMES_BEFORE_MOMENT) : 0;
  let request: number | undefined;
  let followed: string | undefined = playerIds[0];
  /** Where the camera is held. If this is not set, the camera follows a player. */
  let pinned: Position | undefined;
  let chosen: Line | undefined;

  function draw(): void {
    const { playerId } = logs[side.selectedIndex];
    const scene = sceneAt(playback, playhead, playerId);
    const showsAll = viewport.show(scene, pinned ?? lastPositionOf(playback, scene, followed), chosen?.position);
    const isTimed = frames[last].timeMs > frames[0].timeMs;
    clock.textContent = isTimed
      ? `${formatClock(scene.state.timeMs)} / ${formatClock(frames[last].timeMs)}`
      : `${Math.floor(playhead)} / ${last}`;
    Object.assign(slider, { value: Math.floor(playhead), ariaValueText: clock.textContent });
    const label = request === undefined ? "Play" : "Pause";
    if (playButton.textContent !== label) playButton.textContent = label;
    follow.hidden = showsAll && (playerIds.length < 2 || scene.state.views.length === 0);
    const option = (pinned && !showsAll) || followed === undefined ? playerIds.length : playerIds.indexOf(followed);
    // Setting the index in every frame would undo the reader's choice while the list is open.
    if (follow.selectedIndex !== option) follow.selectedIndex = option;
    panels.replaceChildren(...panelsOf(scene, playerId, playerId ?? followed));
    log.show(Math.floor(playhead), chosen);
  }

  function pause(): void {
    if (request !== undefined) cancelAnimationFrame(request);
    request = undefined;
  }

  function play(beforeMs?: number): void {
    request = requestAnimationFrame((nowMs) => {
      const stepMs = Math.min(LONGEST_STEP_MS, nowMs - (beforeMs ?? nowMs));
      playhead = playheadAfter(playback, playhead, stepMs * SPEEDS[speed.selectedIndex]);
      if (playhead < last) play(nowMs);
      else pause();
      draw();
    });
  }

  function choose(line: Line): void {
    pause();
    [playhead, chosen] = [line.frame, line];
    aimAt(line);
    draw();
  }

  function aimAt({ playerId, position }: Line): void {
    if (playerId !== undefined && playerIds.includes(playerId)) followed = playerId;
    pinned = position;
  }

  /** Drops the chosen line. If the line was about a player, the camera goes back to following that player. */
  function leaveChosen(): void {
    if (chosen?.playerId !== undefined && pinned === chosen.position) pinned = undefined;
    chosen = undefined;
  }

  function panTo(centre: Position): void {
    pinned = centre;
    draw();
  }

  function changeSide(): void {
    const shownLog = logs[side.selectedIndex];
    const next = logPanel(shownLog, moment, choose);
    log.list.replaceWith(next.list);
    log = next;
    const { marks, key } = timelineOf(playback, shownLog);
    track.replaceChildren(...marks);
    trackKey.replaceChildren(...key);
    if (shownLog.playerId !== undefined) [followed, pinned, chosen] = [shownLog.playerId, undefined, undefined];
    draw();
  }

  playButton.addEventListener("click", () => {
    leaveChosen();
    if (request !== undefined) {
      pause();
    } else {
      if (playhead === last) playhead = 0;
      play();
    }
    draw();
  });
  slider.addEventListener("input", () => {
    pause();
    leaveChosen();
    playhead = Number(slider.value);
    draw();
  });
  follow.addEventListener("change", () => {
    const playerId = playerIds.at(follow.selectedIndex);
    pinned =
      playerId === undefined ? lastPositionOf(playback, sceneAt(playback, playhead, undefined), followed) : undefined;
    followed = playerId ?? followed;
    draw();
  });
  side.addEventListener("change", changeSide);
  addEventListener("resize", draw);
  if (moment) aimAt(moment.playerId === undefined ? moment : { ...moment, position: undefined });
  changeSide();
  playButton.focus({ preventScroll: true });
  return () => {
    pause();
    removeEventListener("resize", draw);
  };
}

/** The heading over the viewer: why the run is shown, the moment to look for, and how the run ends. */
function headOf({ caption, moment, ending, logs }: Playback, choose: (line: Line) => void): HTMLElement {
  const row = (className: string, title: string, line: Line, words: string): HTMLElement => {
    const button = element(
      "button",
      className,
      element("b", "", `${title} at ${formatClock(line.atMs)}`),
      ` ${printable(words)}`,
    );
    button.addEventListener("click", () => choose(line));
    return button;
  };
  const end = logs[0].lines.at(-1) as Line;
  return element(
    "div",
    "head",
    ...(caption === undefined ? [] : [element("p", "caption", printable(caption))]),
    ...(moment === undefined || moment.text === end.text ? [] : [row("moment", "The moment", moment, moment.text)]),
    row(`ending ${ending.tone ?? ""}`, ending.verdict, end, ending.reasons),
  );
}

function select(label: string, choices: readonly string[], chosen: number): HTMLSelectElement {
  const made = Object.assign(document.createElement("select"), { ariaLabel: label });
  made.append(...choices.map((choice) => new Option(choice)));
  return Object.assign(made, { selectedIndex: chosen });
}
