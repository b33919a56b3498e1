import type { Config } from "../model/config.js";
import type { Stored } from "../model/format.js";
import { difference } from "../model/hashed-knobs.js";
import { overlay } from "../model/merge-config.js";
import { defaultConfig, parseConfigOver } from "../model/parse-config.js";
import { storedDefaults } from "../model/stored-defaults.js";
import type { Rules } from "./rules.js";

// A setup's config leaves out most knobs. `createGame` fills them in from the present defaults, and a file means the
// stored ones. So a replay's setup spells out each knob on which the two would disagree, and then means the same to both.

/** For a setup that was written for this release's `createGame`. */
export function setupToStore(setup: Stored, rules: Rules | undefined): Stored {
  return spellOut(setup, defaultConfig, storedDefaults, rules);
}

/** For the setup in a file of any release. */
export function setupFromStore(setup: Stored, rules: Rules | undefined): Stored {
  return spellOut(setup, storedDefaults, defaultConfig, rules);
}

function spellOut(setup: Stored, meant: Config, other: Config, rules: Rules | undefined): Stored {
  const read = (defaults: Config): Config => (rules?.parseConfigOver ?? parseConfigOver)(defaults, setup.config);
  const disputed = difference(withoutAddedKinds(read(meant)), read(other));
  return disputed === undefined ? setup : { ...setup, config: overlay(setup.config, disputed) };
}

/** An added kind copies its parent, so it follows what is spelt out there. */
function withoutAddedKinds(config: Config): object {
  const builtIn = (kinds: Config["monsters" | "entities"]): object =>
    Object.fromEntries(Object.entries(kinds).filter(([, kind]) => kind.extends === undefined));
  return { ...config, monsters: builtIn(config.monsters), entities: builtIn(config.entities) };
}
