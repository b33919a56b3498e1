import type { Audit } from "../questions/audit/audit.js";
import type { Comparison } from "../questions/compare.js";
import type { Exploration } from "../questions/explore.js";
import type { Learning } from "../questions/learn.js";
import type { Ranking } from "../questions/rank/rank.js";
import type { Search } from "../questions/search.js";
import type { Simulation } from "../questions/simulate.js";
import type { Sweep } from "../questions/sweep.js";
import type { JointTuning } from "../questions/tune/joint/joint.js";
import type { Tuning } from "../questions/tune/tune.js";
import type { Presentation } from "./presentation.js";
import { audit } from "./questions/audit.js";
import { compare } from "./questions/compare.js";
import { explore } from "./questions/explore.js";
import { jointTune } from "./questions/joint-tune.js";
import { learn } from "./questions/learn.js";
import { rank } from "./questions/rank.js";
import { search } from "./questions/search.js";
import { simulate } from "./questions/simulate.js";
import { sweep } from "./questions/sweep.js";
import { tune } from "./questions/tune.js";

/** The answer to any question. */
export type QuestionResult =
  Simulation | Comparison | Sweep | Tuning | JointTuning | Ranking | Search | Audit | Exploration | Learning;

type Presentations = { readonly [Result in QuestionResult as Result["question"]]: Presentation<Result> };

export const PRESENTATIONS: Presentations = {
  simulate,
  compare,
  sweep,
  tune,
  "joint-tune": jointTune,
  rank,
  search,
  audit,
  explore,
  learn,
};

export function presentationOf({ question }: QuestionResult): Presentation<QuestionResult> {
  return PRESENTATIONS[question];
}

export function basisOf(result: QuestionResult): string {
  return `${presentationOf(result).basis(result)}, seed ${result.seed}${result.interrupted ? " (interrupted)" : ""}`;
}
