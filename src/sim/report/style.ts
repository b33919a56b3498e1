// Any rule that changes a chart's width in print belongs to the class `paper`, because the charts are drawn before the
// browser applies `@media print`.
export const REPORT_STYLE = `
.changes code { display: inline-block; margin: 0.15rem 0; padding: 0.05rem 0.5rem; border: 1px solid var(--flame); border-radius: 6px; color: var(--flame); font-size: 0.9rem; }
.card em, .card small, th, .axis-title, .legend .title { color: var(--faint); }
section, .card, .verdict { background: var(--panel); border: 1px solid var(--line); border-radius: 10px; padding: 1.1rem var(--padding); }
section > .note:not(:last-child), .scoped > .note { margin-bottom: 0.9rem; }
.verdict { border-left: 4px solid var(--flame); font-size: 1.1rem; }
.verdict.stopped { border-left-color: #e5284f; font-size: 1rem; }
.verdict.warning { padding-block: 0.6rem; border-left-color: var(--series-4); font-size: 0.9rem; }
samp { display: block; margin-top: 0.4rem; font-size: 0.85rem; white-space: pre-wrap; }
.cards { display: grid; gap: var(--gap, 1rem); grid-template-columns: repeat(auto-fit, minmax(var(--card, 13rem), 1fr)); }
.card { display: grid; grid-row: span 3; grid-template-rows: subgrid; gap: 0; }
.card em { display: block; font-size: 0.8rem; font-style: normal; }
.card strong { font-size: var(--figure, 2.1rem); font-weight: 600; line-height: 1.3; }
.card:first-child strong { color: var(--flame); }
.card.higher small, .card.lower small { color: var(--text); }
.card.higher small::before { content: "▲ "; }
.card.lower small::before { content: "▼ "; }
.stack > figure + figure { margin-top: 20px }
.grid { --least: 12.5rem; display: grid; gap: 1.2rem 1.6rem; grid-template-columns: repeat(auto-fill, minmax(min(var(--least), 100%), 1fr)); }
.grid.wide { --least: 17rem; }
.grid.rows { --least: 26rem; }
.grid:not(.rows) figure { display: grid; grid-template-columns: minmax(0, 1fr); align-content: space-between; }
figure { margin: 0; min-width: 0; }
figcaption, h3 { margin: 0; font-size: 0.9rem; font-weight: 600; }
svg, canvas { display: block; max-width: 100%; }
canvas { border-radius: 4px; }
.plan { margin: 0.7rem auto 0; }
.axis-title { display: block; font-size: 12px; text-align: center; }
.legend { display: flex; flex-wrap: wrap; gap: 0.2rem 1.1rem; font-size: 0.85rem; margin-bottom: 0.5rem; }
.entry { display: flex; align-items: center; gap: 0.4rem; }
.entry > :first-child { flex: none; }
.intervals { display: grid; grid-template-columns: fit-content(42%) minmax(0, 1fr); gap: 0.4rem; align-items: start; margin-top: 0.3rem; }
.names { font-size: 0.8rem; line-height: 1.25; text-align: right; }
.names > div { display: grid; align-items: center; padding: 3px 0; }
/* A glow at the right edge shows that there are more columns. The cover scrolls with the table, and hides it at the end. */
.scroll { overflow-x: auto; background: linear-gradient(var(--panel), var(--panel)) right / 1.5rem 100% no-repeat local,
  linear-gradient(to left, #ffb45455, transparent) right 1px top / 1.2rem 100% no-repeat; }
.table + .table { margin-top: 1.5rem; }
table { width: 100%; border-collapse: collapse; font-size: 0.88rem; white-space: nowrap; }
th, td { padding: 0.4rem 0.45rem; border-bottom: 1px solid var(--line); text-align: right; font-weight: 400; }
th { white-space: normal; overflow-wrap: normal; vertical-align: bottom; }
.long { min-width: 12em; white-space: normal; overflow-wrap: anywhere; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
pre { margin: 0; padding: 0.8rem 1rem; border-radius: 6px; background: var(--page); white-space: pre-wrap; user-select: all; }
.option { white-space: nowrap; }
.findings { display: grid; gap: 0.7rem; margin: 0; padding: 0; list-style: none; }
.finding { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0.3rem 1rem; align-items: center; padding: 0.8rem 1rem; border-left: 4px solid var(--tone); border-radius: 6px; background: var(--page); }
.finding.found { --tone: #ff6b81; }
.finding.unclear { --tone: var(--flame); }
.finding.cleared { --tone: var(--series-2); padding-block: 0.5rem; font-size: 0.9rem; }
.finding.skipped { --tone: var(--faint); }
.finding.run { --tone: var(--series-1); }
.finding p { margin: 0; }
.finding ol { margin: 0.4rem 0 0; padding-left: 1.8rem; font-size: 0.9rem; overflow-wrap: anywhere; }
.finding b { display: block; color: var(--tone); font-size: 0.78rem; letter-spacing: 0.04em; }
.finding code { display: block; margin-top: 0.2rem; color: var(--faint); font-size: 0.78rem; }
.command { white-space: pre-wrap; user-select: all; }
.podium { display: grid; gap: 0.7rem; margin: 0 0 1rem; padding: 0; list-style: none; counter-reset: place; }
.podium li { display: grid; grid-template-columns: 2rem minmax(0, 1fr) auto; gap: 0.2rem 1rem; align-items: center; padding: 0.8rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--page); counter-increment: place; }
.podium li::before { content: counter(place); color: var(--faint); font: 600 1.7rem Georgia, serif; }
.podium li:first-child { border-color: var(--flame); }
.podium li:first-child::before, .podium li:first-child strong { color: var(--flame); }
.podium code { display: block; font-size: 0.85rem; }
.podium .score { text-align: right; }
.podium strong { display: block; font-size: 1.5rem; font-weight: 600; }
.podium small { display: block; color: var(--faint); }
details { margin-top: 0.5rem; font-size: 0.88rem; }
summary { cursor: pointer; }
details p { margin: 0.4rem 0 0; color: var(--faint); }
@media screen and (max-width: 30rem) {
  .finding { grid-template-columns: minmax(0, 1fr); justify-items: start; }
  .podium li { grid-template-columns: 1.4rem minmax(0, 1fr); }
  .podium .score { grid-column: 2; text-align: left; }
  .verdict { font-size: 1rem; }
  .finding button { min-height: 44px; }
  body { --card: 9rem; --figure: 1.5rem; --gap: 0.6rem; }
}
body.paper { --padding: 0.9rem; --card: 9.5rem; --figure: 1.5rem; --gap: 0.6rem; }
.paper main { width: 184mm; padding: 0; }
.paper .grid.rows { --least: 19rem; }
@media print {
  :root { --series-0: #d98200; --series-1: #0072b2; --series-2: #009e73; --series-3: #c2589b; --series-4: #8f8a00; --series-5: #c8350e;
    --series-6: #6250d6; --series-7: #55525f; --lighter: 0.68; --darker: 0.5; }
  body { font-size: 13px; }
  .note { font-size: 12px; }
  section { box-decoration-break: clone; }
  section:not(:has(.grid, table, .findings)), figure:not(:has(.intervals + *)), .intervals, .note, .card, tr, .table:not(:has(tr:nth-child(20))) { break-inside: avoid; }
  h2, h3, figcaption, .note, figure:has(.legend):not(:last-child) { break-after: avoid; }
  .scroll { overflow: visible; background: none; }
  button { display: none; }
  .finding, .podium li { break-inside: avoid; }
  table { font-size: 10px; }
  th, td { padding: 0.25rem 0.3rem; }
  pre { padding: 0; font-size: 11px; }
}
`;
