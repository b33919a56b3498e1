import { describe, expect, it } from "vitest";
import * as z from "zod";
import { configSchema, createGame, defaultConfig, parseConfig, setConfig } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { after, at, errorOf, gameOn } from "../support/scene.js";

describe("parseConfig", () => {
  it("gives the defaults for nothing", () => {
    expect(parseConfig()).toBe(defaultConfig);
    expect(parseConfig({})).toStrictEqual(defaultConfig);
    expect(parseConfig({ hunt: undefined, players: { hp: undefined }, monsters: { imp: undefined } })).toStrictEqual(
      defaultConfig,
    );
  });

  it("lays a deep partial over the defaults, and changes nothing else", () => {
    const expected = structuredClone(defaultConfig);
    expected.protection.crucifix.charges = 5;
    expected.monsters.guard.torch.lightChance = 0.1;
    expect(
      parseConfig({ protection: { crucifix: { charges: 5 } }, monsters: { guard: { torch: { lightChance: 0.1 } } } }),
    ).toStrictEqual(expected);
  });

  it("lets a list or a null replace the default whole", () => {
    const { torches, monsters, world } = parseConfig({
      torches: { calmRoomKinds: ["inn"] },
      monsters: { orc: { torch: null } },
      world: { turnMs: null },
    });
    expect([torches.calmRoomKinds, monsters.orc.torch, world.turnMs]).toEqual([["inn"], null, null]);
  });

  it("fills in a group that is null by default", () => {
    expect(parseConfig({ monsters: { wolf: { torch: { spawnChance: 1 } } } }).monsters.wolf.torch).toEqual({
      spawnChance: 1,
      spawnChancePerDepth: 0,
      startLitChance: 0.25,
      lightChance: 0.55,
      bonusFuel: 0,
    });
  });

  it("gives a frozen copy, which passes again as it is", () => {
    const color = [1, 2, 3];
    const config = parseConfig({ lighting: { playerTorch: { color } }, players: { damage: -0 } });
    color[0] = 9;
    expect(config.lighting.playerTorch.color).toEqual([1, 2, 3]);
    expect(Object.isFrozen(config.lighting.playerTorch.color)).toBe(true);
    expect(config.players.damage).toBe(0);
    expect(parseConfig(config)).toBe(config);
  });

  it("lists every fault with its path, its value and its fix", () => {
    const error = errorOf(() =>
      parseConfig({
        protection: { crucifix: { charges: 0, radius: 2 } },
        hunt: { warningMs: "3s" },
        entities: { demno: {} },
      }),
    );
    expect(error.code).toBe("invalidConfig");
    expect(error.faults).toHaveLength(4);
    for (const line of [
      "protection.crucifix.charges: got 0. Use at least 1.",
      'protection.crucifix.radius: unknown key, set to 2. Did you mean "radiusMeters"?',
      'hunt.warningMs: got "3s". Use a',
      'entities.demno: unknown kind. Did you mean "demon"?',
    ]) {
      expect(error.message).toContain(line);
    }
  });

  it.each([
    [null, /got null\. Use an object/],
    [[], /a list of 0/],
    [{ lightning: {} }, /Did you mean "lighting"/],
    [{ hunt: null }, /hunt: got null/],
    [{ players: { hp: Number.NaN } }, /hp: got NaN/],
    [{ hunt: { cooldownMs: Infinity } }, /got Infinity/],
    [{ hunt: { cooldownMs: 0.5 } }, /got 0\.5\. Use a whole number/],
    [{ hunt: { attemptChancePerSecond: 5 } }, /got 5\. Use at most 1/],
    [{ world: { tickMs: 0 } }, /tickMs: got 0/],
    [{ hunt: { durationMs: { min: 50_000 } } }, /durationMs: min \(50000\) is greater than max \(40000\)/],
    [{ torches: { lightDistance: { max: 2 } } }, /min \(3\) is greater than max \(2\)/],
    [{ lighting: { playerTorch: { color: [1, 2, 256] } } }, /color\[2\]: got 256/],
    [{ entities: { wraith: { salt: "ignore" } } }, /Did you mean "ignored"/],
  ])("explains %j", (input, message) => {
    expectError(() => parseConfig(input), "invalidConfig", message);
  });

  it.each([
    ["entities", "demon", "hunt"],
    ["monsters", "orc", "torches"],
  ])("tells where a knob belongs that all %s share", (family, kind, group) => {
    for (const [knob, value] of Object.entries(defaultConfig[group])) {
      const { faults } = errorOf(() => parseConfig({ [family]: { [kind]: { [knob]: value } } }));
      expect(faults).toEqual([
        { path: [family, kind, knob], message: expect.stringContaining(`Did you mean "${group}.${knob}"?`) },
      ]);
    }
  });
});

describe("a new kind", () => {
  it("copies its parent as the same config leaves it, through a chain in any order", () => {
    const { monsters } = parseConfig({
      monsters: {
        chief: { extends: "hobgoblin", damage: 9 },
        hobgoblin: { extends: "goblin", torch: { bonusFuel: 5 } },
        goblin: { hp: 11 },
      },
    });
    const torch = { ...defaultConfig.monsters.goblin.torch, bonusFuel: 5 };
    expect(monsters.chief).toEqual({
      ...defaultConfig.monsters.goblin,
      extends: "hobgoblin",
      hp: 11,
      damage: 9,
      torch,
    });
  });

  it("is the only way that one kind follows another", () => {
    expect(parseConfig({ entities: { spirit: { sanityThreshold: 1 } } }).entities.wraith).toEqual(
      defaultConfig.entities.wraith,
    );
  });

  it("survives JSON", () => {
    const config = parseConfig({ entities: { banshee: { extends: "shade", shyOfCrowd: null } } });
    expect(parseConfig(JSON.parse(JSON.stringify(config)))).toStrictEqual(config);
  });

  it.each([
    [{ hobgoblin: { hp: 3 } }, /hobgoblin: unknown kind.*give it extends/],
    [{ imp: { extends: "gobiln" } }, /imp\.extends: .*Did you mean "goblin"/],
    [{ imp: { extends: "spirit" } }, /"spirit", which is not a kind/],
    [{ imp: { extends: "imp" } }, /leads back to "imp"/],
    [{ a: { extends: "b" }, b: { extends: "a" } }, /leads back/],
    [{ orc: { extends: "goblin" } }, /exists already/],
    [{ "": { extends: "goblin" } }, /cannot be the name/],
    [
      Object.fromEntries(Array.from({ length: 99 }, (_, n) => [`k${n}`, { extends: n < 98 ? `k${n + 1}` : "orc" }])),
      /more than 64 long/,
    ],
  ])("is refused in the case %#", (monsters, message) => {
    expect(errorOf(() => parseConfig({ monsters })).message).toMatch(message);
  });
});

describe("configSchema", () => {
  it("nests in a schema of the user's, and agrees with parseConfig", () => {
    const schema = z.object({ config: configSchema });
    const config = { monsters: { imp: { extends: "bat" } } };
    expect(schema.parse({ config }).config).toEqual(parseConfig(config));
    expect(schema.safeParse({ config: { monsters: { imp: {} } } }).error.issues[0].path).toEqual([
      "config",
      "monsters",
      "imp",
    ]);
  });

  it("describes every knob, with its default", () => {
    const undescribed = (schema, usual, path) => {
      const properties = schema.properties ?? schema.anyOf?.[0].properties;
      if (properties === undefined || usual === null) {
        return schema.description && JSON.stringify(schema.default ?? null) === JSON.stringify(usual) ? [] : [path];
      }
      return Object.keys(usual).flatMap((key) => undescribed(properties[key], usual[key], `${path}.${key}`));
    };
    expect(undescribed(z.toJSONSchema(configSchema, { io: "input" }), defaultConfig, "config")).toEqual([]);
  });
});

describe("setConfig", () => {
  const state = createGame({ seed: 1, config: { players: { hp: 5 }, monsters: { imp: { extends: "goblin" } } } });

  it("merges over the game's config, not over the defaults, and says so", () => {
    const result = setConfig(state, { config: { players: { damage: 1 } } });
    expect(result.state.config.players).toMatchObject({ hp: 5, damage: 1 });
    expect(result.events).toMatchObject([{ type: "configChanged", atMs: 0 }]);
  });

  it("changes a new kind without extends, and no longer through its parent", () => {
    const { monsters } = setConfig(state, { config: { monsters: { goblin: { hp: 99 }, imp: { damage: 3 } } } }).state
      .config;
    expect(monsters.imp).toMatchObject({ hp: 7, damage: 3 });
  });

  it("throws for a change to the world, but takes its knobs as they are", () => {
    expect(errorOf(() => setConfig(state, { config: { world: { tickMs: 50 } } })).message).toMatch(
      /world\.tickMs: got 50.*createGame/,
    );
    expect(setConfig(state, { config: state.config }).state.config).toEqual(state.config);
  });

  it("checks a min against the game's max", () => {
    const long = setConfig(state, { config: { hunt: { durationMs: { max: 90_000 } } } }).state;
    const change = { config: { hunt: { durationMs: { min: 80_000 } } } };
    expect(setConfig(long, change).state.config.hunt.durationMs).toEqual({ min: 80_000, max: 90_000 });
    expect(errorOf(() => setConfig(state, change)).code).toBe("invalidConfig");
  });

  it("leaves fuel, charges, slots and deadlines as they are, even above the new knobs", () => {
    const before = after(
      gameOn("@.", { players: [{ loadout: ["crucifix", "sage", "salt"], inventory: [{ type: "torch" }] }] }),
      { type: "spawnEntity", kind: "spirit", position: at(1, 0) },
      { type: "applyProtection", itemType: "sage" },
    );
    const protection = { slots: 0, salt: { charges: 1 }, sage: { preventionMs: 1, smokeMs: 1 } };
    const next = setConfig(before, { config: { protection, torches: { playerFuel: { min: 1, max: 1 } } } }).state;
    expect({ ...next, config: before.config }).toEqual(before);
  });
});
