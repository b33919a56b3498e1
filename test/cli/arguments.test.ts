import { describe, expect, it } from "vitest";
import { changes, eachChange, eachKnob, knobValues } from "../../src/cli/arguments.js";
import { oneLine } from "../../src/sim/loading/yaml.js";

const typed = (collect, ...texts) => texts.reduce((earlier, text) => collect(text, earlier), undefined);

describe("the values of a knob", () => {
  it.each([
    ["1,2", [1, 2]],
    ["[1, 2]", [1, 2]],
    ["[sage,sage],[crucifix]", [["sage", "sage"], ["crucifix"]]],
    ["[[sage], []]", [["sage"], []]],
    ["[{ type: torch }],[]", [[{ type: "torch" }], []]],
  ])("are read from %s", (text, values) => {
    expect(knobValues(`a=${text}`)).toEqual(["a", values]);
  });

  it.each([
    [["sage", "sage"], "[sage, sage]"],
    [[{ type: "torch" }], "[{type: torch}]"],
    [["no", "a,b"], '["no", "a,b"]'],
    ["x=1,y=2", '"x=1,y=2"'],
    ["#ff0000", '"#ff0000"'],
    [{}, "{}"],
  ])("are named so that --set reads them back: %j", (value, text) => {
    expect(oneLine(value)).toBe(text);
    expect(changes(`a=${text}`)).toEqual({ a: value });
  });
});

describe("changes that are typed", () => {
  it.each([
    ['a="x=1,y=2"', { a: "x=1,y=2" }],
    ["a='x=1,y=2,z=3',b=4", { a: "x=1,y=2,z=3", b: 4 }],
    ["a=[x=1,y=2],b=[3,4]", { a: ["x=1", "y=2"], b: [3, 4] }],
    ['a={ x: 1, y: "p=q" },b=2', { a: { x: 1, y: "p=q" }, b: 2 }],
    ['a="say \\",b=1",c=2', { a: 'say ",b=1', c: 2 }],
    ["a=it's,b=it's", { a: "it's", b: "it's" }],
  ])("part at a comma only outside quotes and brackets: %s", (text, expected) => {
    expect(changes(text)).toEqual(expected);
  });

  it.each([
    ['a="x=1,y=2', /Check its quotes/],
    ["a=#ff0000", /begins a comment/],
  ])("are refused as %s", (text, message) => {
    expect(() => changes(text)).toThrow(message);
  });

  it.each([
    [["depth=1", "depth=2"]],
    [["depth=1,depth=2"]],
    [["hunt.warningMs=1", "config.hunt.warningMs=2"]],
    [["monsters[0].count=1", "monsters.0.count=2"]],
    [["hunt={ warningMs: 1 }", "hunt={ cooldownMs: 2 }"]],
    [["hunt={ warningMs: 1 }", "hunt.warningMs=2"]],
    [["players.0.hp=1", "players.*.hp=2"]],
    [["data.bag.rope=1", "data.bag={}"]],
    [["players.0.loadout.1=salt", "players.0.loadout=[sage, sage]"]],
  ])("are refused where one would undo another: %j", (texts) => {
    expect(() => typed(eachChange, ...texts)).toThrow(/has been given already/);
  });

  it.each([
    [["depth=1", "depth=1"]],
    [["hunt={ warningMs: 1 }", "hunt.cooldownMs=2"]],
    [["players.*.hp=2", "players.0.hp=1"]],
    [["monsters.1.count=1", "monsters.10.count=2"]],
    [["players.0.loadout=[sage, sage]", "players.0.loadout.1=salt"]],
  ])("are all kept otherwise: %j", (texts) => {
    expect(typed(eachChange, ...texts)).toEqual(texts.map(changes));
  });

  it("sweep no knob twice, however it is spelt", () => {
    expect(Object.fromEntries(typed(eachKnob, "a=1", "b=2"))).toEqual({ a: [1], b: [2] });
    for (const again of ["a=2", "config.a=2"]) expect(() => typed(eachKnob, "a=1", again)).toThrow(/given already/);
  });
});
