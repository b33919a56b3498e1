import type { UserConfig } from "vite";

// Relative links let the build be served from any folder of any site.
export default { base: "./" } satisfies UserConfig;
