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
        reportFileName: entry === "index" ? "core" : entry,
        reportFolder: "<projectFolder>/api",
        reportTempFolder: "<projectFolder>/reports/api",
        // A type that is not exported still shapes the signatures that use it.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: { default: { logLevel: ExtractorLogLevel.None } } },
    },
  });
  const { succeeded, apiReportChanged } = Extractor.invoke(config, { localBuild: !checking });
  if (succeeded) continue;
  if (apiReportChanged)
    console.error("The public API has changed. If that is intended, and breaks no program, run `npm run api:update`.");
  process.exitCode = 1;
}
