import type { Result } from "../sim/tables.js";

/** These say where the runs are played or how they are printed, and a Redis URL may hold a password. */
const DROPPED_WITH_VALUE = ["--redis", "--workers"];
const DROPPED_ALONE = ["--json", "--csv"];

/** The command that was typed, reduced to what decides the figures, and with its defaults spelt out. */
export function reproducingCommand(typed: readonly string[], result: Result): string {
  // An interrupted search has no count of runs that would repeat it.
  const endedEarly = result.interrupted && result.question !== "tune";
  const dropped = [...DROPPED_WITH_VALUE, ...(endedEarly ? ["--runs", "--target-error"] : [])];
  const kept = typed.filter(
    (word, index) =>
      !DROPPED_ALONE.includes(word) && !dropped.includes(word.split("=")[0]) && !dropped.includes(typed[index - 1]),
  );
  const lacks = (option: string): boolean => !kept.some((word) => word.split("=")[0] === option);
  if (lacks("--runs") && lacks("--target-error") && (endedEarly || !result.interrupted))
    kept.push("--runs", String(result.runs));
  if (lacks("--seed")) kept.push("--seed", result.seed);
  return ["wardlight", ...kept].map(quote).join(" ");
}

function quote(word: string): string {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
