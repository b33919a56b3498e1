export const STYLE = `
:root { color-scheme: dark; --page: #121118; --panel: #1b1a24; --line: #302e3e; --text: #ece7dd; --faint: #a39fb0; --flame: #ffb454; }
* { box-sizing: border-box; }
body { margin: 0; background: radial-gradient(70rem 26rem at 20% -8rem, #4a2f1466, transparent) no-repeat var(--page);
  color: var(--text); font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
main { max-width: 68rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem; display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr); }
header { margin-bottom: 0.5rem; }
h1 { margin: 0.1rem 0 0.3rem; font: 600 2.5rem/1.15 Georgia, serif; }
h2 { margin: 0; font-size: 1.1rem; }
p { margin: 0.2rem 0; }
.kicker { color: var(--flame); font-size: 0.8rem; font-weight: 600; letter-spacing: 0.12em; text-transform: uppercase; }
.note, .card span, .card small, th { color: var(--faint); }
.note { font-size: 0.9rem; }
section, .card, .verdict { background: var(--panel); border: 1px solid var(--line); border-radius: 10px; padding: 1.1rem 1.3rem; }
section > .note { margin-bottom: 0.9rem; }
.verdict { border-left: 4px solid var(--flame); font-size: 1.15rem; }
.cards { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)); }
.card { display: grid; align-content: space-between; }
.card strong { font-size: 2.1rem; font-weight: 600; line-height: 1.3; }
.card:first-child strong { color: var(--flame); }
.card.higher small, .card.lower small { color: var(--text); }
.card.higher small::before { content: "▲ "; }
.card.lower small::before { content: "▼ "; }
.grid { display: grid; gap: 1.2rem 1.6rem; grid-template-columns: repeat(auto-fill, minmax(13.5rem, 1fr)); }
.grid.wide { grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%), 1fr)); }
figure { margin: 0; min-width: 0; }
figcaption, caption { font-size: 0.9rem; font-weight: 600; text-align: left; }
svg, canvas { display: block; max-width: 100%; }
canvas { margin: 0 auto; border-radius: 6px; }
.legend { display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; font-size: 0.85rem; margin-bottom: 0.3rem; }
.legend i { display: inline-block; width: 1rem; height: 3px; margin-right: 0.4rem; vertical-align: middle; }
.scroll { overflow-x: auto; }
.scroll + .scroll { margin-top: 1.5rem; }
table { width: 100%; border-collapse: collapse; font-size: 0.88rem; white-space: nowrap; }
th, td { padding: 0.4rem 0.45rem; border-bottom: 1px solid var(--line); text-align: right; font-weight: 400; }
th { white-space: normal; overflow-wrap: normal; vertical-align: bottom; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
pre { margin: 0; padding: 0.8rem 1rem; border-radius: 6px; background: var(--page); white-space: pre-wrap; user-select: all; }
`;
