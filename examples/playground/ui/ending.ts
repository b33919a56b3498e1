import { MS_PER_MOMENT, type Session } from "../game/session.js";
import { byId, focusMap, type Refresh, scrollToMap, watch } from "./dom.js";

const REWIND_MS = 5000;

export function mountEnding(session: Session): Refresh {
  const card = byId("ending");
  byId("rewind").onclick = () => {
    session.seek(session.timeline.cursor - REWIND_MS / MS_PER_MOMENT);
    focusMap();
  };
  return watch(
    () => session.outcome?.title,
    () => {
      const { outcome } = session;
      card.hidden = outcome === null;
      if (outcome === null) return;
      card.classList.toggle("lost", !outcome.won);
      byId("ending-title").textContent = outcome.title;
      byId("ending-text").textContent = outcome.text;
      // Someone who scrubs to the end keeps hold of the timeline.
      if (document.activeElement === byId("timeline")) return;
      byId("again").focus({ preventScroll: true });
      scrollToMap();
      card.scrollIntoView({ block: "nearest" });
    },
  );
}
