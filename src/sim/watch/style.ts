export const WATCH_STYLE = `
.player { display: grid; grid-template-columns: minmax(0, 1fr) 19rem; gap: 0.8rem 1rem; align-items: start; }
.screen { display: grid; gap: 0.6rem; min-width: 0; }
.screen canvas { display: block; width: 100%; border: 1px solid var(--line); border-radius: 10px; background: #050508; }
.timeline { position: relative; height: 1.9rem; }
.timeline .track { position: absolute; inset: 0.55rem 0.5rem; overflow: hidden; border-radius: 4px; background: var(--line); }
.timeline .track i { position: absolute; inset-block: 0; min-width: 3px; background: var(--tone); }
.timeline .track .band { opacity: 0.55; }
.timeline input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; background: none; appearance: none; cursor: pointer; }
.timeline input::-webkit-slider-thumb { width: 1rem; height: 1.5rem; border: 3px solid var(--page); border-radius: 6px; background: var(--text); appearance: none; }
.timeline input::-moz-range-thumb { box-sizing: border-box; width: 1rem; height: 1.5rem; border: 3px solid var(--page); border-radius: 6px; background: var(--text); }
.controls { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: center; }
.controls .play { min-width: 4.8rem; border-color: var(--flame); background: var(--flame); color: #1b1305; font-weight: 600; }
.controls select { max-width: 100%; }
.controls output { margin-left: auto; color: var(--faint); }
.key { display: flex; flex-wrap: wrap; gap: 0.2rem 0.9rem; color: var(--faint); font-size: 0.8rem; }
.key span { display: flex; gap: 0.3rem; align-items: center; }
.screen .key canvas { width: 20px; border: 0; border-radius: 4px; }
.side { display: grid; grid-template-rows: auto minmax(0, 1fr); gap: 0.6rem; align-self: stretch; contain: size; min-height: 22rem; }
.status, .log { margin: 0; border: 1px solid var(--line); border-radius: 10px; background: var(--panel); font-size: 0.85rem; overflow-y: auto; }
.status { max-height: 11rem; padding: 0.5rem 0.8rem; }
.status p { margin: 0.15rem 0; color: var(--faint); }
.status .name { color: var(--tone, var(--text)); font-weight: 600; }
.log { position: relative; padding: 0.3rem; list-style: none; }
.log button { display: grid; grid-template-columns: 3.3rem minmax(0, 1fr); width: 100%; padding: 0.15rem 0.5rem; border: 0; background: none; color: var(--tone, var(--text)); font-size: inherit; text-align: left; white-space: normal; }
.log button:hover, .log [aria-current] button { background: #ffffff14; }
.log .time { color: var(--faint); }
.log [aria-current] ~ li, .log.unbegun li { opacity: 0.5; }
.harm { --tone: #ff6b81; }
.hunt { --tone: var(--flame); }
.ward { --tone: var(--series-1); }
.escape { --tone: var(--series-2); }
dialog { width: min(72rem, 100vw - 1rem); max-width: none; max-height: calc(100dvh - 1rem); padding: var(--padding); border: 1px solid var(--line); border-radius: 12px; background: var(--page); color: inherit; }
dialog::backdrop { background: #000000b3; }
dialog .bar { display: flex; gap: 1rem; align-items: start; justify-content: space-between; margin-bottom: 0.8rem; }
@media (max-width: 50rem) {
  .player { grid-template-columns: minmax(0, 1fr); }
}
`;
