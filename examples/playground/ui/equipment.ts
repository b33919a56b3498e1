import type { ItemType } from "wardlight";
import { icon } from "../draw/icons.js";
import { refusalText } from "../game/messages.js";
import type { Session } from "../game/session.js";
import { byId, element, focusMap, type Refresh, watch, watchText } from "./dom.js";
import { notify } from "./notice.js";

/** The card on which the player fills their slots, before time starts to run. */
export function mountEquipment(session: Session): Refresh[] {
  const card = byId("equipment");
  const { packing } = session.scene;
  card.hidden = true;
  if (!packing) return [];

  const loadout = (): ItemType[] => session.view.self.loadout.map(({ type }) => type);
  const select = (items: ItemType[]): void => {
    const refusal = session.act({ type: "selectLoadout", loadout: items });
    if (refusal) notify(refusalText(refusal));
  };
  const shelf = () => packing.shelf(session.now.state.config);

  byId("shelf").replaceChildren();
  const rows = shelf().flatMap(([type], row) => {
    const [use, count] = [element("span"), element("b")];
    const fewer = element("button", { ariaLabel: `Less ${type}` }, "−");
    const more = element("button", { ariaLabel: `More ${type}` }, "+");
    fewer.onclick = () => select(loadout().filter((_, slot, items) => slot !== items.indexOf(type)));
    more.onclick = () => select([...loadout(), type]);
    const about = element("span", {}, element("strong", {}, type), use);
    byId("shelf").append(element("li", {}, icon(type), about, fewer, count, more));
    return [
      watchText(use, () => shelf()[row][1]),
      watchText(count, () => String(loadout().filter((held) => held === type).length)),
    ];
  });

  const enter = byId("enter");
  enter.textContent = packing.start;
  enter.onclick = () => {
    session.act({ type: "startInvestigation" });
    session.paused = false;
    focusMap();
  };
  return [
    ...rows,
    watchText(byId("slots"), () => `${loadout().length} of ${session.now.state.config.protection.slots} slots filled`),
    watch(
      () => session.view.phase,
      (phase) => {
        card.hidden = phase !== "equipment";
        if (!card.hidden && document.activeElement !== byId("timeline")) enter.focus({ preventScroll: true });
      },
    ),
  ];
}
