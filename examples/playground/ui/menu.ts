import { WardlightError } from "wardlight";
import { readSave, writeSave } from "../game/save-file.js";
import { Session } from "../game/session.js";
import { scenes } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { byId, element } from "./dom.js";
import { notify } from "./notice.js";

const FIRST_SEED = "1";

/** The game that the address asks for, such as `?scene=haunting&seed=7`. */
export function sessionFromAddress(): Session {
  const query = new URLSearchParams(location.search);
  const ids = scenes.map(({ id }) => id);
  const wanted = query.get("scene") ?? ids[0];
  const scene = scenes.find(({ id }) => id === wanted);
  if (!scene) notify(`There is no scene "${wanted.slice(0, 40)}". Use ${ids.join(" or ")}.`);
  return begin(scene ?? scenes[0], query.get("seed") ?? "");
}

/** The ways to another game: scenes, seeds and files. Each hands its session to `play`. */
export function mountMenu(session: Session, play: (next: Session) => void): void {
  const { scene } = session;
  const { seed } = session.now.state;
  history.replaceState(null, "", `?${new URLSearchParams({ scene: scene.id, seed })}`);

  const tabs = scenes.map((each) =>
    element("button", { ariaPressed: String(each === scene), onclick: () => play(begin(each, seed)) }, each.title),
  );
  byId("scenes").replaceChildren(...tabs);

  const seedField = byId<HTMLInputElement>("seed");
  seedField.value = seed;
  byId("restart").onsubmit = (event) => {
    event.preventDefault();
    play(begin(scene, seedField.value));
  };
  byId("again").onclick = () => play(begin(scene, String(Math.floor(Math.random() * 100_000))));

  byId("save").onclick = () => download(`wardlight-${scene.id}.json`, writeSave(session));
  const picker = byId<HTMLInputElement>("file");
  byId("load").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    // Emptied, so that the same file can be chosen again.
    picker.value = "";
    if (file) await load(file, play);
  };
}

function begin(scene: Scene, seed: string): Session {
  try {
    return Session.begin(scene, seed.trim() || FIRST_SEED);
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    notify(`That seed cannot be used, so this is seed ${FIRST_SEED}. ${error.message}`);
    return Session.begin(scene, FIRST_SEED);
  }
}

async function load(file: File, play: (next: Session) => void): Promise<void> {
  try {
    const loaded = await readSave(file);
    loaded.paused = true;
    play(loaded);
    notify(`Loaded ${file.name}. Move or press Play to go on.`);
  } catch (error) {
    notify(`Could not load ${file.name}. ${error instanceof Error ? error.message : error}`);
  }
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
