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

config:
  custom: { floors: 3, guards: 4 }

players:
  - bot: burglar

# One tile in each turn, a diagonal one too.
pace: { thinkMs: 300, sneakMetersPerSecond: 5, walkMetersPerSecond: 5 }

end:
  afterMs: 180000
