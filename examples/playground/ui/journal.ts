import { possibleKinds } from "wardlight";
import type { Session } from "../game/session.js";
import { ENTITY_ID, haunting, SUSPECTS } from "../scenes/haunting.js";
import { byId, element, type Refresh, watch } from "./dom.js";
import { notify } from "./notice.js";

/** The suspects, with those that the clues rule out struck through. */
export function mountJournal(session: Session): Refresh {
  byId("journal").hidden = session.scene !== haunting;
  const suspects = Object.entries(SUSPECTS).map(([kind, tell]) => {
    const button = element("button", {}, element("strong", {}, kind), element("span", {}, tell));
    button.onclick = () => {
      if (session.view.phase === "equipment") notify("Enter the house first.");
      else session.guess(kind);
    };
    return { kind, button };
  });
  byId("suspects").replaceChildren(...suspects.map(({ button }) => button));

  return watch(
    () => session.now.clues,
    (clues) => {
      const possible = possibleKinds(session.now.state.config, clues, ENTITY_ID);
      for (const { kind, button } of suspects) button.disabled = !possible.includes(kind);
    },
  );
}
