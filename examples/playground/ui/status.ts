import type { Session } from "../game/session.js";
import type { Controls } from "./controls.js";
import { byId, clockText, element, type Refresh, watch, watchText } from "./dom.js";

/** The hints, the meters, the red of a hunt and the log. */
export function mountStatus(session: Session, controls: Controls): Refresh[] {
  const hint = (): string =>
    controls.armed
      ? `${controls.armed.label}: click a place on the map. Esc cancels.`
      : (session.outcome?.title ?? session.scene.hint(session.view, session.now));
  const { guide } = session.scene;
  byId("guide").hidden = guide.length === 0;
  byId("tips").replaceChildren(...guide.map((tip) => element("li", {}, tip)));
  return [
    watchText(byId("hint"), hint),
    ...mountMeters(session),
    watch(
      () => session.view.hunts.at(0)?.huntPhase ?? "",
      (phase) => byId("stage").setAttribute("data-hunt", phase),
    ),
    watch(
      () => session.paused && session.underway,
      (waiting) => byId("paused").toggleAttribute("hidden", !waiting),
    ),
    mountLog(session),
  ];
}

function mountMeters(session: Session): Refresh[] {
  const read = () => session.scene.meters(session.view, session.now.state);
  byId("meters").replaceChildren();
  return read().map(({ label }, index) => {
    const bar = element("progress");
    const figure = element("b");
    byId("meters").append(element("label", { className: label.toLowerCase() }, label, bar, figure));
    return watch(
      () => Math.ceil(read()[index].value),
      (value) => {
        Object.assign(bar, { max: read()[index].max, value });
        figure.textContent = String(value);
      },
    );
  });
}

function mountLog(session: Session): Refresh {
  return watch(
    () => session.now.log,
    (log) => {
      const rows = log.map(({ atMs, tone, text }) =>
        element("li", { className: tone }, element("time", {}, clockText(atMs)), text),
      );
      byId("log").replaceChildren(...rows.reverse());
    },
  );
}
