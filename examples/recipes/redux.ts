// Wardlight in a Redux Toolkit store, beside a slice of the app's own.
import assert from "node:assert/strict";
import { configureStore, createListenerMiddleware, createSelector, createSlice } from "@reduxjs/toolkit";
import { type Action, createGame, createReducer, parseMap, type Step, viewFor } from "wardlight";

const map = parseMap(`
  ############
  #@.........#
  ############
`);

const journal = createSlice({
  name: "journal",
  initialState: [] as string[],
  reducers: { noted: (lines, { payload }: { payload: string }) => [...lines, payload] },
});

const listener = createListenerMiddleware<{ game: Step }>();

// Mount the reducer as it is. Inside createSlice, Immer's drafts would defeat Wardlight's caches.
const store = configureStore({
  reducer: { game: createReducer(createGame({ seed: 7, map })), journal: journal.reducer },
  middleware: (defaults) => defaults().prepend(listener.middleware),
});

// The store holds the latest Step, so each action's events are there to be read once, when it changes.
listener.startListening({
  predicate: (_, now, before) => now.game !== before.game,
  effect: (_, { getState, dispatch }) => {
    const { events, refusal } = getState().game;
    if (refusal) dispatch(journal.actions.noted(`Refused: ${refusal.message}`));
    for (const event of events) {
      if (event.type === "torchLit") dispatch(journal.actions.noted(`The ${event.monsterId} lights its torch.`));
      if (event.type === "itemDropped") dispatch(journal.actions.noted(`The ${event.monsterId} drops its torch.`));
    }
  },
});

const selectView = createSelector([({ game }: { game: Step }) => game.state], (state) => viewFor(state));
const play = (action: Action): unknown => store.dispatch(action);

play({
  type: "spawnMonster",
  id: "guard",
  kind: "guard",
  position: { x: 9, y: 1 },
  alerted: true,
  pocketConsumable: { type: "torch" },
});
assert.equal(selectView(store.getState()).monsters.length, 0, "an unlit guard is hidden");

for (let turn = 0; turn < 3; turn++) play({ type: "endTurn" });
const view = selectView(store.getState());
assert.equal(view.monsters[0]?.hasLitTorch, true, "its own torch gives it away");

// A refusal and a foreign action both leave the state as it was, so the selector does not run again.
play({ type: "attackMonster", monsterId: "guard" });
store.dispatch(journal.actions.noted("A trap springs."));
assert.equal(selectView(store.getState()), view);

play({ type: "damageMonster", monsterId: "guard", amount: 20 });
assert.equal(selectView(store.getState()).groundItems.length, 1);
assert.equal(store.getState().journal.length, 4);
console.log(store.getState().journal.join("\n"));
