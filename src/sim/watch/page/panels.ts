import type { Entity, Player } from "../../../index.js";
import { printable } from "../../../kernel/text.js";
import { element } from "../../pages/dom.js";
import { formatClock, formatCounted } from "../../words/format.js";
import type { Log } from "../recording.js";
import type { Film } from "./film.js";
import type { Scene } from "./scene.js";

// The parts of the player that are text: who is how, what has happened, and when.

const MOST_STATUS_LINES = 12;
const MOST_MARKS = 400;

export function statusLines({ state, sight }: Scene, playerId: string | undefined): HTMLElement[] {
  const line = (tone: string, name: string, words: string): HTMLElement =>
    element("p", tone, element("span", "name", printable(name)), ` ${printable(words)}`);
  if (playerId !== undefined) {
    const self = sight?.view?.self;
    const alarms =
      sight?.view?.hunts.map(({ entityId, huntPhase }) =>
        line("hunt", entityId, huntPhase === "hunting" ? "hunts" : "warns"),
      ) ?? [];
    return [
      line(self?.alive === false ? "harm" : "", playerId, self ? playerWords(self) : "is not on the floor"),
      ...alarms,
    ];
  }
  return [
    ...state.players.map((player) => line(player.alive ? "" : "harm", player.id, playerWords(player))),
    ...(state.players.length === 0 ? [element("p", "escape", element("span", "name", "Nobody is on the floor."))] : []),
    ...state.entities.map((entity) =>
      line(/warning|hunting/.test(entity.huntPhase) ? "hunt" : "", entity.id, entityWords(entity)),
    ),
  ].slice(0, MOST_STATUS_LINES);
}

function playerWords({ alive, hp, sanity, loadout }: Player): string {
  const items = loadout.map(({ type, charges }) => (charges > 1 ? `${type} (${charges})` : type)).join(", ");
  return alive
    ? [`${Math.round(hp * 10) / 10} hp`, `sanity ${sanity}`, ...(items ? [items] : [])].join(" · ")
    : "is dead";
}

function entityWords({ kind, huntPhase, heldUntilMs, blindUntilMs, slowedUntilMs }: Entity): string {
  const effects = [
    heldUntilMs !== null && "held by sage",
    blindUntilMs !== null && "blind",
    slowedUntilMs !== null && "slowed",
  ];
  return [kind, huntPhase, ...effects].filter(Boolean).join(" · ");
}

export interface LogPanel {
  readonly list: HTMLElement;
  /** Marks the last event that a frame shows, and scrolls to it. */
  show(frame: number): void;
}

export function logPanel({ lines, omitted }: Log, seek: (frame: number) => void): LogPanel {
  const items = lines.map(({ frame, atMs, text, tone = "" }) => {
    const button = element("button", "", element("span", "time", formatClock(atMs)), element("span", "", text));
    button.addEventListener("click", () => seek(frame));
    return element("li", tone, button);
  });
  const rest = omitted > 0 ? [element("li", "note", `and ${formatCounted(omitted, "more event")}`)] : [];
  const list = Object.assign(element("ol", "log", ...items, ...rest), { ariaLabel: "Events" });
  let current: HTMLElement | undefined;
  return {
    list,
    show(frame) {
      const item = items[lines.findLastIndex((line) => line.frame <= frame)];
      list.classList.toggle("unbegun", item === undefined);
      if (item === current) return;
      current?.removeAttribute("aria-current");
      current = item;
      item?.setAttribute("aria-current", "true");
      // Not scrollIntoView, which would move the whole page as well.
      list.scrollTop = item === undefined ? 0 : item.offsetTop - list.clientHeight / 2;
    },
  };
}

/** A band for each hunt, and a tick for each event that has a tone. */
export function timelineMarks({ frames }: Film, { lines }: Log): HTMLElement[] {
  const mark = (className: string, from: number, to = from): HTMLElement => {
    const percent = (frame: number): string => `${(100 * frame) / Math.max(1, frames.length - 1)}%`;
    const made = element("i", className);
    Object.assign(made.style, { left: `min(${percent(from)}, 100% - 3px)`, width: percent(to - from) });
    return made;
  };
  const isHunt = frames.map(({ entities }) => entities.some(({ huntPhase }) => huntPhase === "hunting"));
  const bands = [...isHunt.keys()]
    .filter((index) => isHunt[index] && !isHunt[index - 1])
    .map((from) => {
      const to = isHunt.indexOf(false, from);
      return mark("band harm", from, to < 0 ? frames.length - 1 : to);
    });
  const toned = lines.filter(({ tone }) => tone !== undefined);
  const stride = Math.ceil(toned.length / MOST_MARKS);
  return [
    ...bands,
    ...toned.filter((_, index) => index % stride === 0).map(({ tone = "", frame }) => mark(tone, frame)),
  ];
}
