import { printable } from "../../../kernel/text.js";
import { element } from "../../pages/dom.js";
import { loadFilm } from "./film.js";
import { mountPlayer } from "./player.js";

// The script that plays a recording: in a page of its own, or over a report.

function openOver(id: string): void {
  const film = loadFilm(id);
  const [close, holder] = [element("button", "", "Close"), element("div", "")];
  const dialog = element(
    "dialog",
    "",
    element("div", "bar", element("h2", "", printable(film.title)), close),
    holder,
  ) as HTMLDialogElement;
  document.body.append(dialog);
  dialog.showModal();
  const stop = mountPlayer(holder, film);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    stop();
    dialog.remove();
  });
}

for (const holder of document.querySelectorAll<HTMLElement>("[data-player]"))
  mountPlayer(holder, loadFilm(holder.dataset.player as string));
for (const button of document.querySelectorAll<HTMLElement>("[data-watch]")) {
  button.addEventListener("click", () => openOver(button.dataset.watch as string));
}
