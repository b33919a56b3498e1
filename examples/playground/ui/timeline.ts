import type { Session } from "../game/session.js";
import { byId, clockText, type Refresh, watch, watchText } from "./dom.js";

export function mountTimeline(session: Session): Refresh[] {
  const slider = byId<HTMLInputElement>("timeline");
  const pause = byId("pause");
  slider.oninput = () => session.seek(slider.valueAsNumber);
  pause.onclick = () => {
    session.paused = !session.paused;
  };
  return [
    watchText(pause, () => (session.paused ? "Play" : "Pause")),
    watchText(byId("clock"), () => clockText(session.view.timeMs)),
    watch(
      () => `${session.timeline.cursor}/${session.timeline.last}`,
      () => {
        const { cursor, last } = session.timeline;
        Object.assign(slider, { max: last, value: cursor, ariaValueText: clockText(session.view.timeMs) });
      },
    ),
  ];
}
