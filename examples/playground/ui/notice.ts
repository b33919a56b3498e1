import { byId } from "./dom.js";

const MS_PER_CHARACTER = 70;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a message over the canvas, for as long as it takes to read. */
export function notify(text: string): void {
  const notice = byId("notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 2000 + MS_PER_CHARACTER * text.length);
}
