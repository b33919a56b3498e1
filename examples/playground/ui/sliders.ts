import { WardlightError } from "wardlight";
import type { Session } from "../game/session.js";
import { byId, element, type Refresh, watch } from "./dom.js";
import { changeTo, type Knob, knobs, settingOf } from "./knobs.js";

const FEATURED = "This scene";

export function mountSliders(session: Session): Refresh {
  const menu = byId<HTMLSelectElement>("knob-group");
  const groups = [FEATURED, ...new Set(knobs.map(groupOf))];
  menu.replaceChildren(...groups.map((group) => element("option", {}, group)));

  let sliders: Refresh[] = [];
  const showGroup = watch(
    () => menu.value,
    (group) => {
      const featured = session.scene.knobs.flatMap((path) => knobs.filter((knob) => knob.path.join(".") === path));
      byId("sliders").replaceChildren();
      sliders = (group === FEATURED ? featured : knobs.filter((knob) => groupOf(knob) === group))
        .filter((knob) => settingOf(session.now.state.config, knob) !== undefined)
        .map((knob) => mountSlider(session, knob));
    },
  );
  return () => {
    showGroup();
    for (const refresh of sliders) refresh();
  };
}

function mountSlider(session: Session, knob: Knob): Refresh {
  const name = knob.path.join(".");
  const input = element("input", { type: "range", ariaLabel: name, min: String(knob.min), step: String(knob.step) });
  const figure = element("b");
  const problem = element("p", { className: "problem", role: "alert" });
  const label = element("label", { title: knob.description }, element("code", {}, name), figure, input);
  byId("sliders").append(label, problem);

  const setting = (): number => settingOf(session.now.state.config, knob) ?? knob.min;
  const show = (value: number): void => {
    // A scene or a save may have gone past the usual span.
    input.max = String(Math.max(knob.max, value, Number(input.max)));
    input.valueAsNumber = value;
    figure.textContent = String(Number(value.toFixed(3)));
  };
  input.oninput = () => {
    try {
      session.act({ type: "setConfig", config: changeTo(knob, input.valueAsNumber) });
      problem.textContent = "";
    } catch (error) {
      if (!(error instanceof WardlightError)) throw error;
      problem.textContent = error.message;
      show(setting());
    }
  };
  return watch(setting, show);
}

function groupOf({ path }: Knob): string {
  return path.slice(0, path[0] === "monsters" || path[0] === "entities" ? 2 : 1).join(".");
}
