import { expect, it } from "vitest";
import { eachChange } from "../../src/cli/arguments.js";
import { changesBetween } from "../../src/cli/next-commands.js";
import { changeScenario, parseScenario } from "../../src/sim/index.js";
import { oneLine } from "../../src/sim/loading/yaml.js";

const house = parseScenario({
  map: "#@....>#",
  data: { bag: { gold: 1 } },
  players: [
    { id: "Ada", bot: { name: "warden", options: { flee: "far" } }, hp: 5 },
    { id: "Bo", bot: "warden" },
  ],
  monsters: [{ kind: { oneOf: ["goblin", "orc"] } }],
  objective: [{ nearEntityMs: 1000 }],
  entities: [{ kind: "spirit" }],
});

it.each([
  [{ "hunt.warningMs": 1 }, { "hunt.warningMs": 2 }],
  [{ "hunt.warningMs": 1 }, { hunt: { graceMs: 2 } }],
  [{ hunt: { warningMs: 1, graceMs: 2 } }, { "config.hunt.warningMs": 3 }],
  [{ "players.*.hp": 9 }, { "players.0.hp": 1 }],
  [{ "players.0.hp": 9 }, { "players.*.hp": 1 }],
  [{ "players.*.bot.options.flee": "hide" }, { "players.0.bot": "fighter" }],
  [{ "players.1.bot.options.flee": "hide" }, { "players.1.bot.name": "sneaker" }],
  [{ players: [{ bot: "fighter" }, { bot: "fighter" }] }, { "players.0.bot": "sneaker" }],
  [{ "players.0.loadout": ["sage", "salt"] }, { "players.0.loadout.1": "crucifix" }],
  [{ objective: null }, { "monsters.0.kind": "orc", "monsters.orc.hp": 3 }],
  [{ objective: [{ identify: true }] }, { "data.bag.note": "3", "data.box": { a: [1] } }],
])("gives %j and then %j as one command line that makes the same scenario", (earlier, later) => {
  const played = changeScenario(changeScenario(house, earlier), later);
  const typed = Object.entries(changesBetween(house, played)).map(([path, value]) => `${path}=${oneLine(value)}`);
  const sets = typed.reduce((all, text) => eachChange(text, all), []);
  expect(changeScenario(house, Object.assign({}, ...sets))).toEqual(played);
});

it("names only what differs, by its usual path", () => {
  const changes = { "hunt.warningMs": 1, "players.0.bot": "fighter", "players.1.loadout": ["sage"] };
  expect(changesBetween(house, changeScenario(house, { ...changes, "players.0.hp": 5 }))).toEqual(changes);
});
