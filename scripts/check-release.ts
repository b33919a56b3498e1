import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeBlocks } from "./doc-blocks.js";
import { runProgram } from "./run-program.js";

// Compiles and runs the examples and doc blocks of an earlier release, unchanged, against today's packed package.
// Usage: npm run release:check [-- COMMIT]

const [commit = "a62ec2b"] = process.argv.slice(2);
const TOOLS = ["typescript", "tsx", "vite", "@types/node", "fast-check", "rot-js", "@reduxjs/toolkit"];
const TSC = "node_modules/typescript/bin/tsc";

const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const project = mkdtempSync(join(tmpdir(), "wardlight-release-"));
const npm = (...words: string[]): string => execFileSync("npm", words, { encoding: "utf8" });
const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));

const [{ filename }] = JSON.parse(npm("pack", "--json", "--pack-destination", project));
const archive = ["archive", commit, "README.md", "docs", "examples", "tsconfig.json"];
execFileSync("tar", ["-x", "-C", project], { input: execFileSync("git", archive, { maxBuffer: 1 << 26 }) });

process.chdir(project);
writeFileSync("package.json", JSON.stringify({ private: true, type: "module" }));
npm("install", "--prefer-offline", `./${filename}`, ...TOOLS.map((name) => `${name}@${devDependencies[name]}`));
mkdirSync("blocks");
const blocks = ["README.md", ...filesIn("docs", ".md")].flatMap((page) => writeBlocks(page, "blocks"));
const programs = { extends: "./tsconfig.json", include: ["blocks", "examples"], exclude: ["examples/playground"] };
writeFileSync("programs.json", JSON.stringify(programs));

runProgram("the types of the examples and blocks", [TSC, "--project", "programs.json"]);
runProgram("the types of the playground", [TSC, "--project", "examples/playground"]);
runProgram("the build of the playground", ["node_modules/vite/bin/vite.js", "build", "examples/playground"]);
const examples = [...filesIn("examples", ".ts"), ...filesIn("examples/recipes", ".ts"), "examples/tour/main.ts"];
for (const file of [...examples, ...blocks]) runProgram(file, [file]);
process.chdir(tmpdir());
rmSync(project, { recursive: true });
