import { suspectsLeft } from "../game/moment.js";
import type { Session } from "../game/session.js";
import { byId, element, type Refresh, watch } from "./dom.js";
import { notify } from "./notice.js";

/** The suspects, with those that the clues rule out struck through. */
export function mountJournal(session: Session): Refresh[] {
  const { journal } = session.scene;
  byId("journal").hidden = !journal;
  byId("suspects").replaceChildren();
  if (!journal) return [];

  const suspects = Object.entries(journal.suspects).map(([kind, tell]) => {
    const button = element("button", {}, element("strong", {}, kind), element("span", {}, tell));
    button.onclick = () => {
      if (session.view.phase === "equipment") notify("Finish packing first.");
      else session.guess(kind);
    };
    byId("suspects").append(button);
    return { kind, button };
  });

  const show = (): void => {
    const possible = suspectsLeft(session.now, journal.entityId);
    for (const { kind, button } of suspects) button.disabled = !possible.includes(kind);
    const types = session.now.clues.map(({ type }) => type);
    byId("stale").hidden = !types.slice(0, types.lastIndexOf("configChanged") + 1).includes("smokeReleased");
  };
  return [watch(() => session.now.clues, show)];
}

export function focusJournal(): void {
  byId("suspects").querySelector<HTMLElement>("button:enabled")?.focus();
}
