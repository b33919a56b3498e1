import type { Entity, Player } from "../../../index.js";
import { printable } from "../../../kernel/text.js";
import { nameOf } from "../../../moves/move.js";
import { element } from "../../pages/dom.js";
import { actorName, describeValue } from "../../words/describe.js";
import { formatClock, formatCounted } from "../../words/format.js";
import type { Line, Log, Tone } from "../recording.js";
import type { Playback } from "./playback.js";
import type { Scene } from "./scene.js";

// The parts of the viewer that are text: the panels, the log and the timeline.

const MOST_STATUS_LINES = 12;

/** The panels under the floor: the goal, the state of each player and entity, and the followed player's custom view. */
export function panelsOf(scene: Scene, seenBy: string | undefined, followed: string | undefined): HTMLElement[] {
  const { goal, views } = scene.state;
  const tasks = goal.map(({ text, isDone, progress }) =>
    element(
      "p",
      isDone ? "task success" : "task",
      element("span", "name", printable(text)),
      progress ? ` (${printable(progress)})` : "",
    ),
  );
  const facts = (views.find(({ id }) => id === followed)?.facts ?? []).map(([name, value]) => line("", name, value));
  return [
    ...panel("goal", "The goal", tasks),
    ...panel("status", "Now", statusLines(scene, seenBy)),
    ...panel("facts", `The view of ${printable(followed ?? "")}`, facts),
  ];
}

function panel(className: string, title: string, lines: readonly HTMLElement[]): HTMLElement[] {
  return lines.length === 0 ? [] : [element("div", className, element("h3", "", title), ...lines)];
}

function line(tone: string, name: string, words: string): HTMLElement {
  return element("p", tone, element("span", "name", printable(name)), ` ${printable(words)}`);
}

function statusLines({ state, sight }: Scene, playerId: string | undefined): HTMLElement[] {
  const isHaunted = state.entities.length > 0;
  if (playerId !== undefined) {
    const self = sight?.view?.self;
    const alarms =
      sight?.view?.hunts.map(({ entityId, huntPhase }) =>
        line("hunt", entityId, huntPhase === "hunting" ? "hunts" : "warns"),
      ) ?? [];
    return [
      line(self?.alive === false ? "harm" : "", playerId, self ? playerWords(self, isHaunted) : "is not on the floor"),
      ...alarms,
    ];
  }
  return [
    ...state.players.map((player) => line(player.alive ? "" : "harm", player.id, playerWords(player, isHaunted))),
    ...(state.players.length === 0 ? [line("", "Nobody is on the floor.", "")] : []),
    ...state.entities.map((entity) =>
      line(/warning|hunting/.test(entity.huntPhase) ? "hunt" : "", actorName(entity), entityWords(entity)),
    ),
  ].slice(0, MOST_STATUS_LINES);
}

function playerWords({ alive, hp, sanity, loadout, inventory }: Player, isHaunted: boolean): string {
  const counts = new Map<string, number>();
  for (const item of inventory) {
    const name = item.type === "torch" && item.lit ? "lit torch" : nameOf(item);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const items = [
    ...loadout.map(({ type, charges }) => (charges > 1 ? `${type} (${charges})` : type)),
    ...[...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)),
  ];
  const words = [`${describeValue(hp)} hp`, isHaunted && `sanity ${sanity}`, items.join(", ")];
  return alive ? words.filter(Boolean).join(" · ") : "is dead";
}

function entityWords({ id, kind, huntPhase, heldUntilMs, blindUntilMs, slowedUntilMs }: Entity): string {
  const effects = [
    heldUntilMs !== null && "held by sage",
    blindUntilMs !== null && "blind",
    slowedUntilMs !== null && "slowed",
  ];
  return [actorName({ id, kind }) === id && kind, huntPhase, ...effects].filter(Boolean).join(" · ");
}

const MOST_MARKS = 400;

interface LogPanel {
  readonly list: HTMLElement;
  /** Highlights the chosen line, or else the last line up to `frame`, and scrolls to it. */
  show(frame: number, chosen: Line | undefined): void;
}

export function logPanel({ lines, omitted }: Log, moment: Line | undefined, choose: (line: Line) => void): LogPanel {
  const items = lines.map((line) => {
    const button = element(
      "button",
      "",
      element("span", "time", formatClock(line.atMs)),
      element("span", "", unbroken(line.text)),
    );
    button.addEventListener("click", () => choose(line));
    return element("li", `${line.tone ?? ""} ${isSame(line, moment) ? "moment" : ""}`, button);
  });
  const rest = omitted > 0 ? [element("li", "note", `${formatCounted(omitted, "late event")} did not fit.`)] : [];
  const list = Object.assign(element("ol", "log", ...items, ...rest), { ariaLabel: "Events" });
  let current: HTMLElement | undefined;
  return {
    list,
    show(frame, chosen) {
      const clicked =
        chosen && (items[lines.indexOf(chosen)] ?? items[lines.findIndex((line) => isSame(line, chosen))]);
      const item = clicked ?? items[lines.findLastIndex((line) => line.frame <= frame)];
      list.classList.toggle("unbegun", item === undefined);
      if (item === current) return;
      current?.removeAttribute("aria-current");
      current = item;
      item?.setAttribute("aria-current", "true");
      // Do not scroll a line that was just clicked. `scrollIntoView` is no use here, as it would scroll the page too.
      if (!item?.contains(document.activeElement) || !clicked)
        list.scrollTop = item === undefined ? 0 : item.offsetTop - list.clientHeight / 2;
    },
  };
}

/** Keeps the two coordinates of a position on one line. */
function unbroken(text: string): string {
  return text.replace(/(?<=\d,) (?=-?\d)/g, "\u00a0");
}

function isSame(line: Line, other: Line | undefined): boolean {
  return line.frame === other?.frame && line.atMs === other.atMs && line.text === other.text;
}

/** The timeline's marks in the order of painting, so that a more important mark lies on top. */
const MEANINGS: Readonly<Record<Tone | "band" | "floor" | "moment", string>> = {
  band: "a hunt",
  action: "the game's own action",
  hunt: "danger",
  ward: "protection at work",
  floor: "a new floor",
  harm: "harm or loss",
  success: "success",
  moment: "the moment",
};

/**
 * The timeline's marks, a band for each hunt and a tick for each line that has a tone, and the legend of those marks.
 */
export function timelineOf({ frames, moment }: Playback, { lines }: Log): Record<"marks" | "key", HTMLElement[]> {
  const isHunt = frames.map(({ entities }) => entities.some(({ huntPhase }) => huntPhase === "hunting"));
  const spansOf = (sort: string): (readonly [from: number, to?: number])[] => {
    if (sort === "moment") return moment ? [[moment.frame]] : [];
    if (sort === "floor")
      return frames.flatMap(({ map }, index) => (index > 0 && map !== frames[index - 1].map ? [[index]] : []));
    if (sort !== "band") return lines.filter(({ tone }) => tone === sort).map(({ frame }) => [frame]);
    const starts = [...isHunt.keys()].filter((index) => isHunt[index] && !isHunt[index - 1]);
    return starts.map((from) => [from, Math.min(frames.length - 1, [...isHunt, false].indexOf(false, from))]);
  };
  const percent = (frame: number): string => `${(100 * frame) / Math.max(1, frames.length - 1)}%`;
  const sorts = Object.entries(MEANINGS)
    .map(([sort, meaning]) => ({ sort, meaning, spans: spansOf(sort) }))
    .filter(({ spans }) => spans.length > 0);
  return {
    marks: sorts.flatMap(({ sort, spans }) =>
      spans
        .filter((_, index) => index % Math.ceil(spans.length / MOST_MARKS) === 0)
        .map(([from, to = from]) => {
          const mark = element("i", sort);
          Object.assign(mark.style, { left: `min(${percent(from)}, 100% - 3px)`, width: percent(to - from) });
          return mark;
        }),
    ),
    key: sorts.map(({ sort, meaning }) => element("span", "", element("i", sort), meaning)),
  };
}
