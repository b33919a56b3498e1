import { beginWithSeed, readAddress, writeAddress } from "../game/address.js";
import { errorText } from "../game/messages.js";
import { readSave, writeSave } from "../game/save-file.js";
import type { Session } from "../game/session.js";
import { scenes } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { byId, element, type Refresh, watch } from "./dom.js";
import { notify } from "./notice.js";

/** Browsers refuse a page that rewrites its address as often as a dragged slider moves. */
const ADDRESS_DELAY_MS = 300;
let addressTimer: ReturnType<typeof setTimeout> | undefined;

/** The latest game of each scene, which its tab leads back to. */
const games = new Map<Scene, Session>();

export function sessionFromAddress(): Session {
  const complaints: string[] = [];
  const session = readAddress(location.search, (text) => complaints.push(text));
  if (complaints.length > 0) notify(complaints.join("\n"));
  return session;
}

/** The ways to another game: scenes, seeds and files. Each hands its session to `play`. */
export function mountMenu(session: Session, play: (next: Session) => void): Refresh {
  const { scene } = session;
  const { seed } = session.now.state;
  games.set(scene, session);

  const visit = (other: Scene): void => {
    if (other === scene) return;
    session.paused = true;
    play(games.get(other) ?? beginWithSeed(other, seed, {}, notify));
  };
  const tabs = scenes.map((each) =>
    element("button", { ariaPressed: String(each === scene), onclick: () => visit(each) }, each.title),
  );
  byId("scenes").replaceChildren(...tabs);

  const restart = (nextSeed: string): void => play(beginWithSeed(scene, nextSeed, session.settings, notify));
  const seedField = byId<HTMLInputElement>("seed");
  seedField.value = seed;
  byId("restart").onsubmit = (event) => {
    event.preventDefault();
    restart(seedField.value);
  };
  byId("again").onclick = () => restart(String(Math.floor(Math.random() * 100_000)));

  mountFiles(session, play);
  return mountAddress(session);
}

function mountAddress(session: Session): Refresh {
  const write = (): void => history.replaceState(null, "", writeAddress(session));
  write();
  return watch(
    () => session.settings,
    () => {
      clearTimeout(addressTimer);
      addressTimer = setTimeout(write, ADDRESS_DELAY_MS);
    },
  );
}

function mountFiles(session: Session, play: (next: Session) => void): void {
  byId("save").onclick = () => download(`wardlight-${session.scene.id}.json`, writeSave(session));
  const picker = byId<HTMLInputElement>("file");
  byId("load").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    // Emptied, so that the same file can be chosen again.
    picker.value = "";
    if (file) await load(file, session.scene, play);
  };
}

async function load(file: File, shown: Scene, play: (next: Session) => void): Promise<void> {
  try {
    const loaded = await readSave(file);
    const { scene } = loaded;
    const isCostly = scene !== shown && (games.get(scene)?.view.timeMs ?? 0) > 0;
    if (isCostly && !confirm(`${file.name} is a game of ${scene.title}. Replace the one that you left in that tab?`)) {
      return;
    }
    loaded.paused = true;
    play(loaded);
    notify(`Loaded ${file.name}.`);
  } catch (error) {
    notify(`Could not load ${file.name}. ${errorText(error)}`);
  }
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
