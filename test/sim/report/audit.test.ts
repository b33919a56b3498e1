import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { csvOf, linesOf } from "../../../src/cli/formats.js";
import { parseScenario, renderReport } from "../../../src/sim/index.js";
import { chartsOf, headingsOf, wordsOf } from "./reading.js";

const hall = parseScenario({ map: "#@....>#", players: [{ bot: "sneaker" }] });
const around = (mean, reach = 0.02) => ({ mean, low: mean - reach, high: mean + reach });
const ROPE = {
  kind: "uselessItem",
  subject: "rope",
  message: "Rope is useless.",
  effect: around(0),
  seed: "1:0",
  changes: {},
};
const UNUSED = { kind: "uselessAction", subject: "dig<b>", reason: "No bot used it." };
const WORTH = [
  { kind: "monsters", subject: "orc", effect: around(-0.2) },
  { kind: "pick", subject: "rope", effect: around(0) },
  { kind: "action", subject: "dig", effect: around(0.3) },
  { kind: "torches", subject: "torches", effect: around(0.04, 0.1) },
];

const audited = (fields) => ({
  ...{ question: "audit", scenario: "Hall", seed: "1", runs: 10, runsPlayed: 90, metric: "survived", margin: 0.05 },
  ...{ findings: [], unclear: [], cleared: [], skipped: [], worth: [], warnings: [], interrupted: false },
  ...{ actions: {}, inapplicableMetrics: [], bestPlay: { ...around(0.5), description: "sneaker", changes: {} } },
  ...fields,
});
const textOf = (fields) => linesOf(audited(fields), "survived", (_, seed) => `run ${seed}`);

it.each([
  [{}, "No flaw was found."],
  [{ unclear: [ROPE] }, "No finding, but 1 check is undecided."],
  [{ skipped: [UNUSED, UNUSED] }, "No finding, but 2 checks were skipped."],
  [{ interrupted: true }, "No finding before the interruption."],
  [{ findings: [ROPE, ROPE] }, "2 flaws were found."],
  [
    { findings: [ROPE], unclear: [ROPE, ROPE], skipped: [UNUSED] },
    "1 flaw was found; 2 checks are undecided and 1 check was skipped.",
  ],
])("an audit's last line counts all that is open: %#", (fields, tally) => {
  expect(textOf(fields).at(-1)).toBe(`${tally} The best play is sneaker: survived is 50.0% (48.0% to 52.0%).`);
});

describe("an audit with things of worth, a finding and a skipped check", () => {
  const fields = { worth: WORTH, findings: [ROPE], skipped: [UNUSED] };

  it("is told in words in the terminal, the most helpful thing first", () => {
    const lines = textOf(fields);
    expect(lines.slice(4, 8).map((line) => line.split(/ {2,}/))).toEqual([
      ["dig (action)", "+30.0 points (+28.0 to +32.0)", "helps"],
      ["the monsters' torches", "+4.0 points (-6.0 to +14.0)", "unclear"],
      ["rope", "0.0 points (-2.0 to +2.0)", "replaceable"],
      ["orc (monsters)", "-20.0 points (-22.0 to -18.0)", "harms"],
    ]);
    expect(lines.join("\n")).toContain(
      "Findings\n  Rope is useless.\n    run 1:0\n\nSkipped\n  Is the action dig<b> of use?\n    No bot used it.",
    );
  });

  it("has a row of CSV for each", () => {
    const rows = csvOf(audited(fields)).split("\n");
    expect(rows.map((row) => row.split(",")[0])).toEqual(["outcome", "found", "skipped", ...WORTH.map(() => "worth")]);
    expect(rows[2]).toBe("skipped,uselessAction,dig<b>,,,,,,No bot used it.");
    expect(rows[4]).toBe("worth,pick,rope,0,-0.02,0.02,,,");
  });

  it("leads its report with bars, and opens a run beside its sentence", () => {
    const page = renderReport(hall, audited(fields));
    expect(headingsOf(page)).toEqual(["What each thing is worth", "Findings", "Skipped", "All figures"]);
    expect(chartsOf(page, "intervals")[0].rows[0]).toMatchObject({ name: "dig (action)", bands: [{ mean: 30 }] });
    expect(wordsOf(page)).toContain("Is the action dig<b> of use?No bot used it.");
    const [, packed] = /id="run-0">([^<]*)/.exec(page);
    expect(JSON.parse(gunzipSync(Buffer.from(packed, "base64")))).toMatchObject({
      title: "Is rope of use? (seed 1:0)",
      caption: "Rope is useless.",
    });
  });
});

it("gives a reason once for all the checks that it holds for", () => {
  const skipped = ["rope", "lamp"].map((subject) => ({ kind: "uselessItem", subject, reason: "It is too easy." }));
  expect(textOf({ skipped }).slice(2, 6)).toEqual([
    "Skipped",
    "  Is rope of use? Is lamp of use?",
    "    It is too easy.",
    "",
  ]);
});

it("does not call a value negligible because the best play has picked another", () => {
  expect(textOf({ worth: [{ kind: "pick", subject: "lamp", effect: around(0, 0) }] })[4]).toMatch(
    /^lamp .* replaceable$/,
  );
});
