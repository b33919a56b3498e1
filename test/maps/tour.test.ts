import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../sim/lab.js";
import { tiled, tileLayer } from "./builders.js";

function tour(text, ...flags) {
  const file = join(folderWith({ map: text }), "map");
  return spawnSync(process.execPath, ["--import", "tsx", "examples/tour/main.ts", file, ...flags], {
    encoding: "utf8",
  });
}

test("npm start takes the options that its errors ask for, as they write them", () => {
  const room = ["1111111111", ...Array(4).fill("1222222221"), "1111111111"];
  const floor = (name) => ({ type: "group", name, layers: [tileLayer("Walls", room)] });
  const text = tiled([floor("Ground floor"), floor("Attic")], { width: 10, height: 6 });

  const asked = tour(text).stderr;
  expect(asked).toContain("--level NAME");
  const level = ["--level", /option level, such as "(.*?)"/.exec(asked)[1]];
  const legend = ["--tile-legend", /tileLegend, such as (\[\{.*\}\])/.exec(tour(text, ...level).stderr)[1]];
  expect(tour(text, ...level, ...legend)).toMatchObject({ status: 0, stderr: "" });
});

test("npm start plays on a MovingAI map, and its first picture shows both the hero and a goblin far below", () => {
  const rows = [...Array(25).fill("@.....@"), "@@@@@@@"];
  const { status, stdout } = tour(`type octile\nheight 26\nwidth 7\nmap\n${rows.join("\n")}\n`);
  expect(status).toBe(0);
  expect(/lights a torch[^\n]*\n\n(.*?)\n\n/s.exec(stdout)[1]).toMatch(/@.*g/s);
});
