import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { actionTypes } from "../../src/game/action.js";
import { eventTypes } from "../../src/game/who-knows.js";
import * as wardlight from "../../src/index.js";
import { after, at, gameOn } from "../support/scene.js";
import { forAll, throughJson } from "./games.js";
import { anyPlayUnderAnyRules, scribbleOn } from "./writes.js";

const { defineRuleset, diffView, flickerAt, hashState, patchView, playerOf, viewFor } = wardlight;

const eachOf = (list, ask) => (moment) => moment.state[list].map((member) => ask(moment, member));
const byId = (list, query) => eachOf(list, ({ state }, { id }) => query(state, id));
const onMap = (ask) => (moment) => (moment.state.map === null ? [] : ask(moment));
const withoutState = ({ state: _, ...told }) => told;

/** A host's sight that scales the positions that it is given. */
function canSee(from, to, target) {
  scribbleOn([from, to, target]);
  return true;
}

/** How to ask each function that returns objects, about the step from `before` to `state`. */
const QUESTIONS = {
  step: ({ rules, before, action }) => withoutState(rules.step(before, action)),
  run: ({ rules, before, action }) => withoutState(rules.run(before, [action, action], { onRefusal: "skip" })),
  createReducer: ({ reducer, before, action }) =>
    [reducer(undefined, { type: "init" }), reducer({ state: before }, action)].map(withoutState),
  viewFor: eachOf("players", ({ rules, state }, { id }) => [
    rules.viewFor(state, id),
    rules.viewFor(state, id, { canSee, tiles: false }),
  ]),
  eventsFor: eachOf("players", ({ before, step }, { id }) => [
    wardlight.eventsFor(before, step, id),
    wardlight.eventsFor(before, step, id, { canSee }),
  ]),
  soundsFor: eachOf("players", ({ before, step }, { id }) => wardlight.soundsFor(before, step, id)),
  diffView: ({ views }) => views.map((view) => diffView(undefined, view)),
  patchView: ({ views }) => views.map((view) => patchView(view, diffView(view, view))),
  choices: eachOf("players", ({ rules, state }, { id }) => rules.choices?.(state, id)),
  playerOf: byId("players", wardlight.playerOf),
  watchedTiles: byId("monsters", wardlight.watchedTiles),
  entityStatus: byId("entities", wardlight.entityStatus),
  possibleKinds: eachOf("entities", ({ state, step }, { id }) =>
    wardlight.possibleKinds(state.config, step.events, id),
  ),
  lightSources: ({ state }) => wardlight.lightSources(state),
  computeLightMap: onMap(({ state }) => wardlight.computeLightMap(state)),
  changedLightRegions: onMap(({ before, state }) => wardlight.changedLightRegions(before, state)),
  distanceMap: onMap(eachOf("players", ({ state }, { position }) => wardlight.distanceMap(state, [position]))),
  slide: eachOf("players", ({ state }, { position }) => wardlight.slide(state, position, { x: 0, y: 0 })),
  fieldOfView: eachOf("players", ({ state }, { position }) => wardlight.fieldOfView(state, position, 3)),
  visibilityPolygon: eachOf("players", ({ state }, { position }) => wardlight.visibilityPolygon(state, position, 3)),
  remember: ({ views }) => views.map((view) => wardlight.remember(undefined, view)),
  roomAt: eachOf("players", ({ state }, { position }) => wardlight.roomAt(state, position)),
  findPath: eachOf("players", ({ state }, { position }) => [
    wardlight.findPath(state, state.players[0].position, position),
    state.map &&
      wardlight.findPath(state, state.players[0].position, position, { extraCost: (tile) => scribbleOn(tile).length }),
  ]),
};

const GIVE_NO_OBJECT =
  "canHunt canReach darknessActive flickerAt flickerOf hashState hasLineOfSight lightAt monsterSees saveGame saveReplay terrainAt";
/** What they return is a state, or goes into one. The law of inputs below is theirs. */
const MAKE_INPUTS =
  "createGame createMap defineRuleset loadGame loadReplay parseAction parseConfig parseMap parsePlayerAction recordReplay verifyReplay";

it("the law knows every function of the library and of a ruleset", () => {
  const functions = Object.entries({ ...wardlight, ...defineRuleset({ name: "any" }) })
    .filter(([name, value]) => typeof value === "function" && name !== "WardlightError")
    .map(([name]) => name);
  const known = [...Object.keys(QUESTIONS), ...actionTypes(), ...`${GIVE_NO_OBJECT} ${MAKE_INPUTS}`.split(" ")];
  expect(functions.sort()).toEqual(known.sort());
});

/** A state that came through JSON has nothing frozen in it. */
const plays = fc
  .tuple(anyPlayUnderAnyRules, fc.boolean())
  .map(([play, isThawed]) => ({ ...play, game: isThawed ? throughJson(play.game) : play.game }));

it("a write to what a step, a view or a query returns works, and changes no state and no later answer", () => {
  const frozen = new Set();
  forAll(plays, 25, ({ ruleset: rules, game, actions }) => {
    const reducer = rules.createReducer(game);
    let before = game;
    for (const action of actions.slice(0, 20)) {
      const step = rules.step(before, action);
      const { state } = step;
      const views = state.players.map(({ id }) => rules.viewFor(state, id));
      const moment = { rules, reducer, before, action, step, state, views };
      const [hash, text] = [hashState(state), JSON.stringify(moment)];
      for (const [name, ask] of Object.entries(QUESTIONS)) {
        const answer = ask(moment);
        const wanted = JSON.stringify(answer);
        for (const path of scribbleOn(answer))
          frozen.add(name + path.replace(/\.\d+/g, "").replace(/.*\.data$/, ".data"));
        expect(JSON.stringify(ask(moment)), name).toBe(wanted);
      }
      expect([hashState(state), JSON.stringify(moment)]).toEqual([hash, text]);
      before = state;
    }
  });
  expect([...frozen].sort()).toEqual(["playerOf.data", "remember", "roomAt"]);
});

it("that holds for the events of whole games, of nearly every type", () => {
  const unmet = new Set(eventTypes());
  forAll(plays, 150, ({ ruleset, game, actions }) => {
    let state = game;
    for (const action of actions) {
      const step = ruleset.step(state, action);
      const text = JSON.stringify([state, step.state]);
      for (const { type } of step.events) unmet.delete(type);
      expect(scribbleOn(withoutState(step))).toEqual([]);
      expect(JSON.stringify([state, step.state]) === text, action.type).toBe(true);
      state = step.state;
    }
  });
  expect(unmet.size, [...unmet].join()).toBeLessThan(5);
});

it("a write to an input, after the call, changes no state", () => {
  forAll(anyPlayUnderAnyRules, 20, ({ ruleset, game, actions }) => {
    const { map, config, data } = game;
    const players = game.players.map(({ id, inventory }) => ({ id, inventory, position: game.players[0].position }));
    const setup = throughJson({ seed: 1, map, config, data, players });
    const [stored, list] = [game, actions].map(throughJson);
    const parsed = list.map((action) => ruleset.parseAction(action));
    const replay = throughJson(ruleset.recordReplay(game, actions.slice(0, 5)));
    const opened = ruleset.loadReplay(replay);
    const states = [
      ruleset.createGame(setup),
      ruleset.loadGame(stored),
      ...[list, parsed].map((each) => ruleset.run(game, each, { onRefusal: "skip" }).state),
      ...[replay, opened].map((each) => ruleset.verifyReplay(each).state),
    ];
    const text = JSON.stringify(states);
    scribbleOn([setup, stored, list, parsed, replay, opened]);
    expect(JSON.stringify(states)).toBe(text);
  });
});

describe("a ruleset", () => {
  const map = wardlight.parseMap("@..");
  const move = { type: "movePlayer", to: at(1, 0) };

  it("changes nothing by writing to the event or the action that its function gets", () => {
    const scribble = (_, subject) => void scribbleOn(subject);
    const rules = defineRuleset({ name: "test", on: { playerMoved: scribble }, instead: { movePlayer: scribble } });
    const { state, events } = rules.step(rules.createGame({ seed: 1, map }), move);
    const stock = wardlight.step(gameOn("@.."), move);
    expect([state.players[0].position, events]).toEqual([at(1, 0), stock.events]);
  });

  it("may hand out the state's own objects, and the caller gets copies", () => {
    const rules = defineRuleset({
      name: "test",
      actions: {
        aim: {
          input: z.object({ spot: z.unknown() }),
          apply: ({ state }) => [{ type: "announce", name: "aimed", data: state.players }],
          choices: ({ state }) => [{ spot: state.players[0].position }],
        },
      },
      view: ({ state }) => state.players,
    });
    const state = rules.createGame({ seed: 1, map });
    const hash = hashState(state);
    const [choice] = rules.choices(state);
    expect(scribbleOn([rules.step(state, choice).events, choice, rules.viewFor(state)])).toEqual([]);
    expect(hashState(state)).toBe(hash);
  });
});

it("flickerAt follows a view's lights as they are now, whether or not it was asked before", () => {
  const state = after(gameOn("@........"), {
    type: "addItem",
    item: { type: "torch", lit: true },
    to: { playerId: "player-1" },
  });
  const [asked, fresh] = [viewFor(state), viewFor(state)];
  const still = flickerAt(asked, at(8, 0), 100);
  for (const { lights } of [asked, fresh]) Object.assign(lights[0], { position: at(7.5, 0), radius: 2.5 });
  expect(flickerAt(asked, at(8, 0), 100)).toBe(flickerAt(fresh, at(8, 0), 100));
  expect(flickerAt(asked, at(8, 0), 100)).not.toBe(still);
});

it("playerOf does not copy data, and roomAt gives one object for one room, in a state that came through JSON too", () => {
  const map = wardlight.parseMap("@.", { rooms: [{ id: "hall", x: 0, y: 0, width: 2, height: 1 }] });
  const state = wardlight.createGame({ seed: 1, map, players: [{ data: { seen: [1] } }] });
  expect(playerOf(state).data).toBe(state.players[0].data);
  for (const each of [state, throughJson(state)])
    expect(wardlight.roomAt(each, at(0, 0))).toBe(wardlight.roomAt(each, at(1, 0)));
});
