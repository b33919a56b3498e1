import { printable } from "../../../kernel/text.js";
import { element } from "../../pages/dom.js";
import { loadPlayback } from "./playback.js";
import { mountViewer } from "./viewer.js";

// The script that plays a recording, either on a page of its own or in a dialog over a report.

function openOver(id: string): void {
  const playback = loadPlayback(id);
  const [close, holder] = [element("button", "", "Close"), element("div", "")];
  const dialog = element(
    "dialog",
    "",
    element("div", "bar", element("h2", "", printable(playback.title)), close),
    holder,
  ) as HTMLDialogElement;
  document.body.append(dialog);
  dialog.showModal();
  const stop = mountViewer(holder, playback);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    stop();
    dialog.remove();
  });
}

for (const holder of document.querySelectorAll<HTMLElement>("[data-player]"))
  mountViewer(holder, loadPlayback(holder.dataset.player as string));
for (const button of document.querySelectorAll<HTMLElement>("[data-watch]")) {
  button.addEventListener("click", () => openOver(button.dataset.watch as string));
}
