export const WATCH_STYLE = `
.harm, .band { --tone: var(--harm, #ff6b81); }
.hunt { --tone: var(--flame); }
.ward { --tone: var(--series-1); }
.action { --tone: var(--series-6); }
.success { --tone: var(--series-2); }
i.floor { --tone: var(--text); }
.head .moment, i.moment { --tone: var(--moment); }
.head, .player { --moment: #ff8af4; }
.head { display: grid; gap: 0.4rem; margin-bottom: 0.8rem; }
.head .caption { margin: 0 0 0.2rem; font-size: 1.05rem; }
.head button { border: 0; border-left: 4px solid var(--tone, var(--faint)); background: var(--panel); text-align: left; white-space: normal; }
.head b { margin-right: 0.3rem; color: var(--tone, var(--text)); }
.player { display: grid; grid-template: "screen log" auto "key log" auto "panels log" 1fr / minmax(0, 1fr) 20rem; gap: 0.7rem 1rem; }
.screen { grid-area: screen; display: grid; gap: 0.4rem; min-width: 0; }
.viewport { position: relative; min-width: 0; }
.viewport .floor { display: block; width: 100%; border-radius: 10px; outline: 1px solid var(--line); background: #050508; }
.viewport .pans { cursor: grab; touch-action: none; }
.overview { position: absolute; right: 0.4rem; bottom: 0.4rem; max-width: min(9rem, 27%); max-height: 40%; border-radius: 4px; outline: 1px solid var(--faint); background: #050508e6; cursor: crosshair; }
.overview[hidden] { display: none; }
.timeline { position: relative; height: 1.9rem; }
.track { position: absolute; inset: 0.55rem 0.5rem; border-radius: 4px; background: var(--line); }
.track i { position: absolute; inset-block: 0; }
.screen i { min-width: 3px; background: var(--tone); }
.screen .band { opacity: 0.5; }
.track .moment { inset-block: -0.55rem; }
.timeline input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; background: none; appearance: none; cursor: pointer; }
.timeline input::-webkit-slider-thumb { width: 1rem; height: 1.5rem; border: 3px solid var(--page); border-radius: 6px; background: var(--text); appearance: none; }
.timeline input::-moz-range-thumb { box-sizing: border-box; width: 1rem; height: 1.5rem; border: 3px solid var(--page); border-radius: 6px; background: var(--text); }
.controls { display: flex; flex-wrap: wrap; gap: 0.4rem; align-items: center; }
.controls .play { min-width: 4.8rem; border-color: var(--flame); background: var(--flame); color: #1b1305; font-weight: 600; }
.controls select { max-width: 100%; padding-inline: 0.4rem; }
.controls output { margin-left: auto; color: var(--faint); }
.zoom { display: flex; gap: 0.2rem; }
.zoom :disabled { border-color: var(--line); color: #6d697c; cursor: default; }
.key { display: flex; flex-wrap: wrap; gap: 0.2rem 0.9rem; color: var(--faint); font-size: 0.8rem; }
.player > .key { grid-area: key; }
.key span { display: flex; gap: 0.3rem; align-items: center; }
.key canvas { width: 22px; border-radius: 4px; }
.key i { height: 0.8rem; }
.key .band { width: 1rem; }
.panels { grid-area: panels; display: grid; grid-template-columns: repeat(auto-fit, minmax(min(13rem, 100%), 1fr)); gap: 0.6rem; }
.panels > div, .log { margin: 0; border: 1px solid var(--line); border-radius: 10px; background: var(--panel); font-size: 0.85rem; }
.panels > div { padding: 0.5rem 0.8rem; }
.panels h3 { margin: 0; color: var(--faint); font-size: 0.72rem; font-weight: 600; letter-spacing: 0.06em; }
.panels p { margin: 0.15rem 0; color: var(--faint); }
.panels .name { color: var(--tone, var(--text)); }
.status .name { font-weight: 600; }
.task { padding-left: 1.2em; text-indent: -1.2em; }
.task::before { content: "○" / "To do:"; display: inline-block; width: 1.2em; text-indent: 0; }
.task.success::before { content: "✓" / "Done:"; color: var(--tone); }
.log { grid-area: log; position: relative; padding: 0.3rem; list-style: none; overflow-y: auto; contain: size; }
.log button { display: grid; grid-template-columns: 3.3rem minmax(0, 1fr); width: 100%; padding: 0.15rem 0.5rem; border: 0; border-left: 3px solid var(--tone, transparent); border-radius: 0; background: none; color: var(--tone, var(--text)); font-size: inherit; text-align: left; white-space: normal; }
.log button:hover, .log [aria-current] button { background: #8884; }
.log .time, .log [aria-current] ~ li button, .log.unbegun button { color: var(--faint); }
.log .moment { outline: 1px solid var(--moment); outline-offset: -1px; }
dialog { width: min(72rem, 100vw - 1rem); max-width: none; max-height: calc(100dvh - 1rem); padding: var(--padding); border: 1px solid var(--line); border-radius: 12px; background: var(--page); color: inherit; }
dialog::backdrop { background: #000000b3; }
dialog .bar { display: flex; gap: 1rem; align-items: start; justify-content: space-between; margin-bottom: 0.8rem; }
@media screen and (max-width: 50rem) {
  .player { grid-template: "screen" auto "key" auto "log" 13rem "panels" auto / minmax(0, 1fr); }
  .controls :is(button, select) { min-width: 2.75rem; min-height: 2.75rem; }
}
@media print {
  .head, .player { --harm: #c01535; --moment: #a3129a; --series-1: #0072b2; --series-2: #007a58; --series-6: #6250d6; print-color-adjust: exact; }
  body:has(dialog[open]) main, dialog::backdrop, dialog .bar button, .controls > :not(output), .timeline input { display: none; }
  dialog { position: absolute; inset: 0 0 auto; width: auto; max-height: none; border: 0; overflow: visible; }
  .player { display: block; }
  .player > * { margin-bottom: 0.7rem; }
  .screen, .panels, .log li { break-inside: avoid; }
  .head button { display: block; }
  .log { columns: 2; border: 0; overflow: visible; contain: none; font-size: 0.75rem; }
  .player .log li button { color: var(--tone, var(--text)); }
}
`;
