import type { Session } from "../../examples/playground/game/session.js";
import { KEYBOARD, TOUCH } from "../../examples/playground/scenes/wording.js";
import { Controls } from "../../examples/playground/ui/controls.js";
import { FRAME_MS } from "./newcomer.js";

const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

export const logOf = (session: Session): string[] => session.now.log.map(({ text }) => text);

/** The playground's controls and frame loop without a page, with the hands that `followHints` asks for. */
export function pageless(session: Session, device: "keyboard" | "touch" = "keyboard") {
  const { scene } = session;
  const notices: string[] = [];
  const wording = () => (device === "touch" ? TOUCH : KEYBOARD);
  const controls = new Controls(session, (text) => notices.push(text), wording);
  const hint = () => controls.hint;

  const keyboard = {
    press(name) {
      if (name in ARROWS) controls.press(ARROWS[name]);
      else controls.use(scene.tools.find(({ key }) => key === name.toUpperCase()));
    },
  };
  const touch = {
    tapTile: (tile) => controls.click(tile),
    tapTool(name) {
      const tool = scene.tools.find(({ label }) => label === name);
      if (tool.aheadTiles === undefined) controls.use(tool);
      else controls.arm(tool);
    },
  };
  return {
    ...(device === "touch" ? touch : keyboard),
    session,
    controls,
    notices,
    hint,
    look: () => ({ ...hint(), state: session.now.state, isOver: session.outcome !== null }),
    enter: () => session.act({ type: "startInvestigation" }),
    name: (kind) => session.guess(kind),
    wait(ms) {
      for (let spentMs = 0; spentMs < ms; spentMs += FRAME_MS) {
        controls.update(FRAME_MS);
        session.tick(FRAME_MS);
      }
    },
  };
}
