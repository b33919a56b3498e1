import { readFileSync, writeFileSync } from "node:fs";
import { eventsPage } from "./events.js";
import { knobsPage } from "./knobs.js";

const NOTICE = "<!-- Made from the source by `npm run docs:generate`. Edit the source, not this page. -->\n\n";

for (const [path, page] of [
  ["docs/knobs.md", NOTICE + knobsPage()],
  ["docs/events.md", NOTICE + eventsPage()],
]) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, page);
  } else if (readFileSync(path, "utf8") !== page) {
    console.error(`${path} has drifted from the source. Run \`npm run docs:generate\`.`);
    process.exitCode = 1;
  }
}
