import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";

// Writes the public types of each entry point to api/. With --check it fails if they differ from what is there.

const checking = process.argv.includes("--check");

for (const entry of ["index", "maps", "testing", "sim"]) {
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: `<projectFolder>/dist/${entry}.d.ts`,
      compiler: { overrideTsconfig: { extends: "./tsconfig.json", include: [`dist/${entry}.d.ts`] } },
      newlineKind: "lf",
      apiReport: {
        enabled: true,
        reportFileName: reportNameOf(entry),
        reportFolder: "<projectFolder>/api",
        reportTempFolder: "<projectFolder>/reports/api",
        // A type that is not exported still shapes the signatures that use it.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: { default: { logLevel: ExtractorLogLevel.None } } },
    },
  });
  const { succeeded, apiReportChanged } = Extractor.invoke(config, { localBuild: !checking });
  checkComplete(entry);
  if (succeeded) continue;
  if (apiReportChanged)
    console.error("The public API has changed. If that is intended, and breaks no program, run `npm run api:update`.");
  process.exitCode = 1;
}

function reportNameOf(entry: string): string {
  return entry === "index" ? "core" : entry;
}

/** From the report that was just made. One that is not exported is what API Extractor calls a forgotten export. */
function declarationsOf(entry: string): { name: string; isExported: boolean; isDocumented: boolean }[] {
  const report = readFileSync(`reports/api/${reportNameOf(entry)}.api.md`, "utf8");
  const declarations = [
    ...report.matchAll(/^(.*)\n(export )?(?:class|const|function|interface|namespace|type) ([\w$]+)/gm),
  ];
  if (declarations.length === 0) throw new Error(`Found no declaration in the report of ${entry}.`);
  return declarations.map(([, comment, exported, name]) => ({
    name,
    isExported: exported !== undefined,
    isDocumented: !comment.includes("(undocumented)"),
  }));
}

/** An entry documents all that it exports, and mentions no type that neither it nor the core exports. */
function checkComplete(entry: string): void {
  const ofCore = new Set(declarationsOf("index").flatMap(({ name, isExported }) => (isExported ? name : [])));
  for (const { name, isExported, isDocumented } of declarationsOf(entry)) {
    if (isExported ? isDocumented : ofCore.has(name)) continue;
    const fault = isExported ? "has no TSDoc. Give it some." : "is part of a public type. Export it.";
    console.error(`${reportNameOf(entry)}: ${name} ${fault}`);
    process.exitCode = 1;
  }
}
