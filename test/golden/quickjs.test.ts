import { getQuickJS } from "quickjs-emscripten";
import { it } from "vitest";
import { expectSameResultsOn } from "./engine.js";

it("gives the same hashes on QuickJS as on Node", async () => {
  const quickJs = await getQuickJS();
  await expectSameResultsOn((script) => quickJs.evalCode(script), 6);
});
