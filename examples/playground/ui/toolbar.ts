import { icon } from "../draw/icons.js";
import type { Session } from "../game/session.js";
import type { Tool } from "../scenes/tools.js";
import type { Controls } from "./controls.js";
import { byId, element, type Refresh, watch } from "./dom.js";

export function mountToolbar(session: Session, controls: Controls): Refresh[] {
  byId("tools").replaceChildren();
  return session.scene.tools.flatMap((tool) => mountTool(session, controls, tool));
}

function mountTool(session: Session, controls: Controls, tool: Tool): Refresh[] {
  const isAimed = tool.aheadTiles !== undefined;
  const badge = element("small");
  const key = element("kbd", { ariaHidden: "true" }, tool.key);
  const button = element("button", { ariaKeyShortcuts: tool.key }, icon(tool.name), tool.label, badge, key);
  button.onclick = ({ detail: clicks }) => {
    // Enter on the button makes no clicks, and comes with no pointer to aim.
    if (isAimed && clicks > 0) controls.arm(tool);
    else controls.use(tool);
  };
  byId("tools").append(button);

  return [
    watch(
      () => tool.count?.(session.view.self),
      (count) => {
        badge.textContent = count === undefined ? "" : `×${count}`;
        button.classList.toggle("spent", count === 0);
      },
    ),
    watch(
      () => (isAimed ? controls.armed === tool : tool.isOn?.(session.view.self)),
      (on) => Object.assign(button, { ariaPressed: on === undefined ? null : String(on) }),
    ),
  ];
}
