import type { createJiti, Jiti } from "jiti";
import * as zod from "zod";
import * as zodMini from "zod/mini";
import * as core from "../../index.js";
import * as maps from "../../maps/index.js";
import * as bots from "../bots/index.js";
import { packageRequire, resolveFrom } from "../system/installation.js";

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/.test(path);
}

/** Compiles the module at `path` in memory, on every runtime alike, with this copy of Wardlight as its own. */
export function typeScriptLoader(path: string): Jiti {
  // Loaded here, so that a scenario without TypeScript does not wait for a compiler.
  const jiti: { createJiti: typeof createJiti } = packageRequire()("jiti");
  const lacksZod = resolveFrom(path, "zod") === undefined;
  return jiti.createJiti(path, {
    fsCache: false,
    moduleCache: false,
    virtualModules: {
      wardlight: core,
      "wardlight/maps": maps,
      "wardlight/sim": bots,
      ...(lacksZod && { zod, "zod/mini": zodMini }),
    },
  });
}
