import { readFileSync } from "node:fs";
import { builtFile } from "../system/installation.js";
import { html, type Markup, trusted } from "./html.js";

// The series use Okabe and Ito's palette, whose hues colour-blind readers can tell apart.
const THEME = `
:root { color-scheme: dark; --page: #121118; --panel: #1b1a24; --line: #302e3e; --text: #ece7dd; --faint: #a39fb0; --flame: #ffb454;
  --series-0: #ffb454; --series-1: #6cc3f5; --series-2: #4fd1a5; --series-3: #e58fc2; --series-4: #f0e442; --series-5: #ff7a45;
  --series-6: #9d9cff; --series-7: #d8d8d8; --lighter: 0.83; --darker: 0.68; }
* { box-sizing: border-box; }
body { --padding: clamp(0.8rem, 3vw, 1.3rem); margin: 0; background: radial-gradient(70rem 26rem at 20% -8rem, #4a2f1466, transparent) no-repeat var(--page);
  color: var(--text); font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
main { max-width: 68rem; margin: 0 auto; padding: 2.5rem var(--padding) 4rem; }
main > * { margin: 0 0 1rem; }
header { margin-bottom: 1.5rem; }
h1 { margin: 0.1rem 0 0.3rem; font: 600 clamp(1.9rem, 7vw, 2.5rem)/1.15 Georgia, serif; }
h2 { margin: 0; font-size: 1.1rem; line-height: 1.35; }
header p, .note { margin: 0.2rem 0; }
.kicker { color: var(--flame); font-size: 0.8rem; font-weight: 600; letter-spacing: 0.12em; text-transform: uppercase; }
.note { color: var(--faint); font-size: 0.9rem; }
button, select { padding: 0.35rem 0.8rem; border: 1px solid #4a475c; border-radius: 6px; background: #262434; color: var(--text); font: inherit; font-size: 0.9rem; white-space: nowrap; cursor: pointer; }
button:hover, select:hover { border-color: var(--flame); }
:focus-visible { outline: 2px solid var(--flame); outline-offset: 2px; }
@page { margin: 12mm; }
@media print {
  :root { color-scheme: light; --page: #fff; --panel: #fff; --line: #cfccd8; --text: #17161d; --faint: #55525f; --flame: #a85b00; }
  body { background: none; }
}
`;

interface Page {
  readonly title: string;
  readonly styles: readonly string[];
  readonly main: Markup;
  /** Elements that hold data for the scripts. They come after `<main>`. */
  readonly data?: readonly Markup[];
  /** The names of bundled scripts in `dist/`, whose code is copied into the page. */
  readonly scripts: readonly string[];
}

/** A self-contained HTML page. Its content security policy forbids any network request. */
export function renderDocument({ title, styles, main, data, scripts }: Page): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title>
<style>${trusted([THEME, ...styles].join(""))}</style>
</head>
<body>
<main>
${main}
</main>
${data}${scripts.map((name) => html`<script>${trusted(readFileSync(builtFile(name), "utf8"))}</script>\n`)}</body>
</html>
`.markup;
}
