import { hasLineOfSight, type PlayerEvent, type PlayerView, type Position, terrainAt } from "wardlight";
import { kingMoves, mapOf, marked, sameTile, tilesOf } from "../game/map.js";
import type { Moment } from "../game/moment.js";
import { type Hint, JOURNAL_KEY } from "./scene.js";
import { countOf, crucifix, sage, salt, take, uv } from "./tools.js";
import type { Wording } from "./wording.js";

export function hauntingHint(view: PlayerView, moment: Moment, words: Wording): Hint {
  if (view.phase === "equipment") return { text: "Something walks in the parlour. Find out what, and live." };
  if (view.hunts.length > 0) return huntHint(view, moment, words);
  return (
    crucifixHint(view, moment, words) ??
    saltHint(view, moment, words) ??
    waitHint(view, moment) ??
    namingHint(moment, words)
  );
}

function huntHint({ self, hunts }: PlayerView, moment: Moment, words: Wording): Hint {
  const isWarning = hunts[0].huntPhase === "warning";
  const news = isWarning ? "A hunt is coming." : "It hunts!";
  const isHidden = terrainAt(moment.state, self.position) === "hidingSpot";
  const sinceStart = moment.clues.slice(moment.clues.findLastIndex(({ type }) => type === "huntWarningStarted"));
  const wasSeen = has(sinceStart, "playerDetected");
  if (isHidden && !wasSeen) return { text: `${news} Keep still, and hope that it does not search the wardrobes.` };
  if (countOf(self, "sage") > 0) {
    return { text: `${news} To ${isWarning ? "call it off" : "blind it"} with smoke, ${words.use(sage)}.` };
  }
  if (isHidden) return { text: "It has seen you, and may know where you are. Run if it comes near." };
  return { text: `${news} Hide in a wardrobe while it cannot see you.`, spot: wardrobeFor(self.position, moment) };
}

function crucifixHint({ self, placedItems }: PlayerView, { state }: Moment, words: Wording): Hint | undefined {
  if (countOf(self, "crucifix") === 0 || placedItems.some(({ type }) => type === "crucifix")) return undefined;
  const [spot] = marked(mapOf(state), "lair");
  if (sameTile(self.position, spot)) {
    const how = `${words.use(crucifix)}${words.keys ? "" : ", then the marker"}`;
    return { text: `To set down the crucifix, ${how}.`, spot, tool: crucifix };
  }
  const how = words.keys ? "Walk to the marker with WASD, the arrows or a click" : "Tap the marker to walk there";
  return { text: `It hunts from the parlour, so the crucifix belongs there. ${how}.`, spot };
}

function saltHint({ self, placedItems }: PlayerView, moment: Moment, words: Wording): Hint | undefined {
  const { clues } = moment;
  if (has(clues, "saltIgnored")) return undefined;
  if (has(clues, "saltTriggered")) {
    if (self.uvLight || moment.state.footprints.length === 0) return undefined;
    return { text: `It trod in the salt. To see footprints near you, ${words.use(uv)}.` };
  }
  if (placedItems.some(({ type }) => type === "salt")) {
    return { text: `Watch how it meets the salt. If it keeps clear, ${words.use(take)} by the salt and pour again.` };
  }
  if (countOf(self, "salt") === 0) return undefined;
  const [lair] = marked(mapOf(moment.state), "lair");
  if (kingMoves(self.position, lair) > 1) return { text: "Take your salt to the marker, where it walks.", spot: lair };
  const how = words.keys ? words.use(salt) : `${words.use(salt)}, then the marker`;
  const spot = words.keys ? undefined : { x: lair.x, y: lair.y - 1 };
  return { text: `To pour salt across its path, ${how}.`, spot, tool: salt };
}

/** The name may be known before the first hunt, and the player would then leave without seeing a crucifix work. */
function waitHint({ placedItems }: PlayerView, { clues, state }: Moment): Hint | undefined {
  const isWarded = placedItems.some(({ type }) => type === "crucifix");
  if (!isWarded || has(clues, "huntStarting") || state.config.hunt.attemptChancePerSecond === 0) return undefined;
  return { text: "Once your sanity is low enough, it will try to hunt. Watch the crucifix." };
}

function namingHint(moment: Moment, words: Wording): Hint {
  const journal = words.keys ? `the journal (press ${JOURNAL_KEY})` : "the journal";
  const finding = findingIn(moment.clues);
  if (!finding) return { text: `You have nothing to test it with. Guess in ${journal}, or restart and pack again.` };
  const wasWarded = moment.clues.some((clue) => clue.type === "huntPrevented" && clue.by === "crucifix");
  return { text: `${wasWarded ? "Your crucifix stopped a hunt. " : ""}${finding} Name it in ${journal}.` };
}

function findingIn(clues: readonly PlayerEvent[]): string | undefined {
  if (has(clues, "saltIgnored")) return "It left the salt untouched.";
  if (has(clues, "entitySlowed")) return "The salt slowed it.";
  return has(clues, "saltTriggered") ? "It trod in the salt at full speed." : undefined;
}

/** The nearest wardrobe that is out of sight of the lair, from which the hunter would watch the player go in. */
function wardrobeFor(here: Position, { state }: Moment): Position | undefined {
  const map = mapOf(state);
  const [lair] = marked(map, "lair");
  return tilesOf(map)
    .filter((tile) => terrainAt(state, tile) === "hidingSpot" && !hasLineOfSight(state, lair, tile))
    .toSorted((a, b) => kingMoves(here, a) - kingMoves(here, b))
    .at(0);
}

function has(clues: readonly PlayerEvent[], type: PlayerEvent["type"]): boolean {
  return clues.some((clue) => clue.type === type);
}
