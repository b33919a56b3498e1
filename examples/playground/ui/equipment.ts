import type { ItemType } from "wardlight";
import { icon } from "../draw/icons.js";
import type { Session } from "../game/session.js";
import { byId, element, type Refresh, watch } from "./dom.js";
import { notify } from "./notice.js";

const USES: readonly (readonly [ItemType, string])[] = [
  ["crucifix", "Set it down, and no hunt can start inside its ring."],
  ["sage", "Its smoke blinds a hunter, and holds off the next hunt."],
  ["salt", "Takes footprints that show under UV. Your best clue."],
];

/** The card on which the player fills their slots, before time starts to run. */
export function mountEquipment(session: Session): Refresh[] {
  const card = byId("equipment");
  const loadout = (): ItemType[] => session.view.self.loadout.map(({ type }) => type);
  const select = (items: ItemType[]): void => {
    const refusal = session.act({ type: "selectLoadout", loadout: items });
    if (refusal) notify(refusal.message);
  };

  byId("shelf").replaceChildren();
  const counts = USES.map(([type, use]) => {
    const count = element("b");
    const fewer = element("button", { ariaLabel: `Less ${type}` }, "−");
    const more = element("button", { ariaLabel: `More ${type}` }, "+");
    fewer.onclick = () => select(loadout().filter((_, slot, items) => slot !== items.indexOf(type)));
    more.onclick = () => select([...loadout(), type]);
    const about = element("span", {}, element("strong", {}, type), use);
    byId("shelf").append(element("li", {}, icon(type), about, fewer, count, more));
    return watch(
      () => loadout().filter((held) => held === type).length,
      (held) => count.replaceChildren(String(held)),
    );
  });

  byId("enter").onclick = () => {
    session.act({ type: "startInvestigation" });
    session.paused = false;
    byId("canvas").focus({ preventScroll: true });
  };
  return [
    ...counts,
    watch(
      () => `${loadout().length} of ${session.now.state.config.protection.slots} slots filled`,
      (text) => byId("slots").replaceChildren(text),
    ),
    watch(
      () => session.view.phase,
      (phase) => card.toggleAttribute("hidden", phase !== "equipment"),
    ),
  ];
}
