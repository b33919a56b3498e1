import { element } from "../../pages/dom.js";
import { formatClock, formatCounted } from "../../words/format.js";
import type { Line, Log, Tone } from "../recording.js";
import type { Film } from "./film.js";

// What has happened, as a list and along the timeline.

const MOST_MARKS = 400;

export interface LogPanel {
  readonly list: HTMLElement;
  /** Marks the chosen event, or else the last that a frame shows, and scrolls to it. */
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
      // A line must not slip away from under the click. And scrollIntoView would move the whole page as well.
      if (!item?.contains(document.activeElement) || !clicked)
        list.scrollTop = item === undefined ? 0 : item.offsetTop - list.clientHeight / 2;
    },
  };
}

/** A line must not break between the two numbers of a place. */
function unbroken(text: string): string {
  return text.replace(/(?<=\d,) (?=-?\d)/g, "\u00a0");
}

function isSame(line: Line, other: Line | undefined): boolean {
  return line.frame === other?.frame && line.atMs === other.atMs && line.text === other.text;
}

/** In the order of painting, so that the graver mark lies on top. */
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

/** A band for each hunt and a tick for each event that has a tone, and the key to those that there are. */
export function timelineOf({ frames, moment }: Film, { lines }: Log): Record<"marks" | "key", HTMLElement[]> {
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
