import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

const tour = (...args) =>
  spawnSync(process.execPath, ["--import", "tsx", "examples/tour/main.ts", ...args], {
    encoding: "utf8",
    env: { ...process.env, INIT_CWD: "." },
  });

test.each([[[]], [["examples/maps/crypt.tmx"]], [["examples/maps/manor.ldtk"]]])(
  "npm start %j tells both stories, in plain text on a pipe",
  (args) => {
    const { status, stdout } = tour(...args);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /goblin lights a torch.*goblin drops torch.*a crucifix stops the hunt.*footprint in the salt.*sage blinds.*8,2 is a safe spot.*drop the relic.*took data.gold from/s,
    );
    expect(stdout).toContain("▓▓");
    expect(stdout).not.toContain("\x1b");
  },
);

test("npm start names a map file that is missing", () => {
  const { status, stderr } = tour("no-such.map");
  expect(status).toBe(1);
  expect(stderr).toMatch(/no-such\.map.*\nUsage/);
});
