import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parseMap } from "../../src/index.js";
import { loadScenario } from "../../src/sim/index.js";
import { errorOf, folderWith } from "./lab.js";

/** In these texts `/` parts the lines. */
const load = (text) =>
  loadScenario(join(folderWith({ "s.yaml": `${text}/players: [{ bot: camper }]`.replaceAll("/", "\n") }), "s.yaml"));

const L_SHAPED = "     ###/     #>#/  ####.#/  #@...#/  ######";

describe("a drawing of which YAML would lose rows is refused, with the line and the fix", () => {
  it.each([
    ["the first row is indented further", `map: |/${L_SHAPED}`, /:4: this row begins left of the first.*"\|2"/],
    ["the later rows begin with floor", "map: |/    .>/  @...", /:3: this row begins left/],
    ["the lost row has a legend's letters", "map:/  text: |/     .@./    #g.g", /:4: this row begins left/],
    ["a comment stands before the lost row", "map: |/    #@#/  # the hall/  #.#", /:4: this row begins left/],
    ["a row is at the margin", "map: |/  #@.#/#..#", /:3: this row begins left/],
    ["it is one of several", "map:/  oneOf:/    - '@'/    - |/        .>/      #@..", /:6: this row begins left/],
    ["it is behind an alias", "data:/  plan: &plan |/      .>/    #@../map: *plan", /:4: this row begins left/],
    ["it is merged in", "data:/  a: &a/    text: >/      @./      ../map: { <<: *a }", /:3: YAML would join/],
    ["a row follows the bar", "map: | #..>#/  #@..#", /:1: .*Begin the drawing on the next line/],
    ["there is no bar, and walls above", "map:/  #.>#/  .@..", /:3: .*for a comment. Put a bar/],
    ["there is no bar, and walls below", "map:/  .@../  #.>#", /:3: .*for a comment. Put a bar/],
    ["there is no bar, and no wall", "map:/  .@../  ...>", /:2: YAML would join.*Put a bar/],
    ["one of several is folded", "map:/  oneOf:/    - text: >/        @./        ..", /:3: YAML would join/],
    ["its quotes span lines", 'map: "@../  ..>"', /:1: YAML would join/],
    ["a listed row begins with a wall", "map:/  - .@./  - #.>", /:3: .*Write each row in quotes/],
    ["a listed row has a wall after a space", "map:/  - .@. #.>", /:2: .*Write each row in quotes/],
    ["a listed row lacks its dash", "map:/  - .@./    ..>", /:2: YAML would join.*Write each row in quotes/],
  ])("where %s", async (_, text, message) => {
    expect((await errorOf(() => load(text))).message).toMatch(message);
  });
});

it("with the fix that the error gives, every row of an L-shaped floor is read", async () => {
  expect((await load(`map: |2/${L_SHAPED}`)).map.rows).toEqual(["######", "####.#", "####.#", "#....#", "######"]);
});

it.each([
  "map: | # the hall/    #@.#/    #.>#/  # Who plays:/  #",
  "map: |/  #@.#/  #.>#/##########/# Players/#=========/# ...",
  "map:/  text: |/    #@.#/    #.>#/  #level: 2/  #rooms:",
  "map:/  - '#@.#' # .../  # - '#..#'/  - '#.>#'",
  "map:/  oneOf:/    - |/      #@.#/      #.>#/    #- old.txt",
])("a true comment beside a drawing stays one: %s", async (text) => {
  expect((await load(text)).map).toEqual(parseMap("#@.#\n#.>#"));
});

it("the indent of the file is no part of a drawing whose legend draws spaces", async () => {
  const { map } = await load("map:/  legend: { ' ': floor }/  text: |/    #@ #/    # >#");
  expect(map.rows).toEqual(["#..#", "#..#"]);
});

it("a fault in one of several drawings has the file's line and column", async () => {
  const { message } = await errorOf(() => load("map:/  oneOf:/    - '@'/    - |/      @./      .?"));
  expect(message).toMatch(/line 6, column 8: unknown character "\?"/);
});
