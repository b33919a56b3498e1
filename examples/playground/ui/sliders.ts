import { WardlightError } from "wardlight";
import { errorText, figureText } from "../game/messages.js";
import type { Session } from "../game/session.js";
import { changesFrom, isInGroup, needsRestart, settingOf, settingsOf } from "../game/settings.js";
import { byId, element, type Refresh, watch } from "./dom.js";
import { type Knob, knobsOf } from "./knobs.js";

const FEATURED = "This scene";

export function mountSliders(session: Session): Refresh[] {
  const { scene } = session;
  const knobs = knobsOf(scene);
  const menu = byId<HTMLSelectElement>("knob-group");
  // Someone who restarts to try a knob finds it where they left it.
  const chosen = menu.value;
  const groups = [FEATURED, ...scene.knobs.groups];
  menu.replaceChildren(...groups.map((group) => element("option", { selected: group === chosen }, group)));

  const reset = byId("reset-knobs");
  reset.onclick = () => session.tune(settingsOf(scene, scene.config));

  let sliders: Refresh[] = [];
  const showGroup = (group: string): void => {
    const members = group === FEATURED ? scene.knobs.featured : [group];
    byId("sliders").replaceChildren();
    sliders = members
      .flatMap((member) => knobs.filter(({ name }) => isInGroup(name, member) && name in session.settings))
      .flatMap((knob) => mountSlider(session, knob));
  };
  return [
    watch(() => menu.value, showGroup),
    watch(
      () => session.settings,
      (settings) => reset.toggleAttribute("disabled", changesFrom(scene.config, settings).length === 0),
    ),
    () => {
      for (const refresh of sliders) refresh();
    },
  ];
}

function mountSlider(session: Session, knob: Knob): Refresh[] {
  const { name } = knob;
  const input = element("input", { type: "range", ariaLabel: name, min: String(knob.min), step: String(knob.step) });
  const figure = element("b");
  const problem = element("p", { className: "problem", role: "alert" });
  const label = element("label", { title: knob.description }, element("code", {}, name), figure, input);
  const note = element("p", { className: "pending", role: "status" });
  byId("sliders").append(label, problem, note);

  const show = (): void => {
    const value = session.settings[name];
    // A scene, an address or a save may have gone past the usual span.
    input.max = String(Math.max(knob.max, value, Number(input.max)));
    input.valueAsNumber = value;
    figure.textContent = figureText(value);
    problem.textContent = "";
  };
  const follow = watch(() => session.settings, show);
  const otherInForce = (): number | undefined => {
    const inForce = settingOf(session.now.state.config, name);
    return inForce === session.settings[name] ? undefined : inForce;
  };
  const explain = watch(otherInForce, (value) => note.replaceChildren(...pendingNote(session, name, value)));
  input.oninput = () => {
    try {
      session.tune({ [name]: input.valueAsNumber });
    } catch (error) {
      if (!(error instanceof WardlightError)) throw error;
      // Catches up first, or a move earlier in this frame would wipe the message at the frame's end.
      follow();
      show();
      problem.textContent = errorText(error);
    }
    explain();
    // The last slider in sight has its answer below the panel's edge.
    for (const answer of [note, problem]) if (answer.textContent) answer.scrollIntoView({ block: "nearest" });
  };
  return [follow, explain];
}

/** Says what the game on the screen is played with, where that is not what the slider shows. */
function pendingNote({ scene }: Session, name: string, inForce: number | undefined): (Node | string)[] {
  if (inForce === undefined) return [];
  if (!needsRestart(scene, name)) return [`It is ${figureText(inForce)} at this moment, and changes when you play on.`];
  const restart = element("button", { onclick: () => byId<HTMLFormElement>("restart").requestSubmit() }, "Restart now");
  return [`It stays ${figureText(inForce)} until a restart.`, restart];
}
