import { figureText } from "../game/messages.js";
import type { Session } from "../game/session.js";
import type { Controls } from "./controls.js";
import { deviceWording } from "./devices.js";
import { byId, clockText, element, type Refresh, watch, watchText } from "./dom.js";

/** The hints, the meters, the red of a hunt and the log. */
export function mountStatus(session: Session, controls: Controls): Refresh[] {
  return [
    watchText(byId("hint"), () => controls.hint.text),
    watch(deviceWording, ({ keys }) => {
      byId("canvas").ariaLabel = `The map. ${keys ? "Move with WASD or the arrow keys" : "Tap a place to walk there"}.`;
    }),
    watch(
      () => session.now.state.config,
      (config) => byId("tips").replaceChildren(...session.scene.guide(config).map((tip) => element("li", {}, tip))),
    ),
    ...mountMeters(session),
    watch(
      () => session.view.hunts.at(0)?.huntPhase ?? "",
      (phase) => byId("stage").setAttribute("data-hunt", phase),
    ),
    watch(
      () => session.paused && session.underway,
      (waiting) => byId("paused").toggleAttribute("hidden", !waiting),
    ),
    watchText(byId("paused"), () => (session.isInPast ? "A move replaces what came after" : "Paused: move to play on")),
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
      () => read()[index].value,
      (value) => {
        Object.assign(bar, { max: read()[index].max, value });
        figure.textContent = figureText(value);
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
      byId("log").replaceChildren(...rows);
      byId("log").scrollTop = byId("log").scrollHeight;
    },
  );
}
