import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printable } from "../../kernel/text.js";
import { builtFile, importFile, importUrl, requireModule } from "../system/installation.js";
import { isTypeScript, type TracedFile } from "./bundler/protocol.js";
import { scenarioFault } from "./faults.js";

// TypeScript is compiled to one file of JavaScript, which the runtime then links and runs as it would any other.

export async function importModule(path: string): Promise<unknown> {
  if (!isTypeScript(path)) return importFile(path);
  if (path.endsWith(".cts")) return requireModuleAt(path);
  const code = askBundler<string>("compile", path);
  // Bun 1.3 refuses a long `data:` URL, and Node cannot import a `blob:`.
  return importUrl(
    process.versions.bun === undefined
      ? `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`
      : URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
  );
}

/** Loads a module synchronously. `require` takes only files, so compiled TypeScript goes through a temporary file. */
export function requireModuleAt(path: string): unknown {
  if (!isTypeScript(path)) return requireModule(path);
  const folder = mkdtempSync(join(tmpdir(), "wardlight-"));
  try {
    const file = join(folder, path.endsWith(".cts") ? "module.cjs" : "module.mjs");
    writeFileSync(file, askBundler<string>("compile", path));
    return requireModule(file);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Lists the module and the user's files that it imports or names by URL, at any depth, without running any of them. */
export function filesOfModule(path: string): readonly TracedFile[] {
  try {
    return askBundler("trace", path);
  } catch (error) {
    throw scenarioFault(["module"], printable(`the files of ${path} cannot be listed: ${(error as Error).message}`));
  }
}

function askBundler<Answer>(job: "compile" | "trace", path: string): Answer {
  const printed = execFileSync(process.execPath, [builtFile("sim-bundler.js"), job, path], {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const { answer, fault } = JSON.parse(printed);
  if (fault !== undefined) throw new Error(fault);
  return answer;
}
