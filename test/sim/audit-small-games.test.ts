import { describe, expect, it } from "vitest";
import { audit } from "wardlight/sim";
import { fairGame, PLANTS, plantedGame } from "../../bench/answers/small-games.js";

// The benchmark audits every plant over many seeds. Here is one of each kind, with fewer runs.

const OPTIONS = { runs: 120, workers: 0 };

const named = ({ findings }) => findings.map(({ kind, subject }) => `${kind} ${subject}`);

describe("an audit of a small game", () => {
  it.each(["uselessItem", "dominantItem", "uselessAction", "skillGap"])(
    "names the siege's planted %s",
    async (kind) => {
      const plant = PLANTS.find((each) => each.kind === kind && each.game === "siege");
      expect(named(await audit(await plantedGame(plant), {}, OPTIONS))).toContain(`${kind} ${plant.subject}`);
    },
  );

  it("names nothing in the fair siege, and clears its oil", async () => {
    const { findings, cleared } = await audit(await fairGame("siege"), {}, OPTIONS);
    expect(findings).toEqual([]);
    expect(named({ findings: cleared })).toContain("uselessAction siege/pourOil");
  });
});
