# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Heist
description: A burglar gets through a gatehouse, and then through generated floors. Each has a key, a lurker and guards.

module: lab.ts

# The first floor, in the symbols of generator.ts. The ruleset fills it, and generates those below.
map:
  text: |
    #####S#######S##########
    #........#.......#.....#
    #...#....+...p...+..k..#
    #@.......#.......#.....#
    ###...#S####...#S#######
    #........#.......#.....#
    #..p..#......#.p.#.....#
    #........#.......*..v..#
    ########################
  legend:
    S: { terrain: wall, marker: sconce }
    p: { marker: post }
    k: { marker: key }
    v: { marker: stairs }

# Harder than the ruleset's own knobs, which are for a person at the keys. Sconces light whole rooms, and a thief
# outruns a guard only slowly, so it pays to put the light out.
config:
  custom: { floors: 3, guards: 4, guardDie: 4, sconceTiles: 9, douseTiles: 8, relightChance: 0.05, lanternTiles: 3 }
  monsters: { guard: { speed: 0.65, sightDegrees: 160 } }
  players: { hp: 9 }

data:
  tools: [dagger]

# What the thief chooses before a heist. `audit` and `search` try each.
picks:
  data.tools: { choose: 1, of: [dagger, jerkin, tonic] }

players:
  - bot: burglar

# One tile in each turn, a diagonal one too.
pace: { thinkMs: 300, sneakMetersPerSecond: 5, walkMetersPerSecond: 5 }

end:
  afterMs: 180000
