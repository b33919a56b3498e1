# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Name the ghost
description: Two investigators must take readings, tell which ghost haunts the house, and both get back to the van alive.
module: lab.ts

map:
  text: |
    ###########################
    #_......#........_#......_#
    #.......#.........#.......#
    #.......+.........+.......#
    #.......#.........#.......#
    #....s..#.....s...#..s....#
    ####+########+########+####
    #.........................#
    #f..........s.............#
    ####+########D########+####
    #....s..#.........#..s....#
    #.......#...@.@...#.......#
    #.......#....v....#.......#
    #_......#.........#......_#
    ###########################
  legend:
    s: { marker: switch }
    f: { marker: fuseBox }
    _: { marker: closet, terrain: hidingSpot }
    v: { marker: van }
    D: { marker: frontDoor, terrain: closedDoor }
  rooms:
    - { id: kitchen, x: 1, y: 1, width: 7, height: 5 }
    - { id: parlour, x: 9, y: 1, width: 9, height: 5 }
    - { id: study, x: 19, y: 1, width: 7, height: 5 }
    - { id: hall, x: 1, y: 7, width: 25, height: 2 }
    - { id: cellar, x: 1, y: 10, width: 7, height: 4 }
    - { id: nursery, x: 19, y: 10, width: 7, height: 4 }

# Hunts are short and frequent, and a closet is poor shelter, so each hunt that the team is spared counts.
config:
  custom: { startsTripped: yes }
  sanity: { start: 90, darkDrainPerSecond: 4 }
  hunt:
    attemptChancePerSecond: 0.15
    durationMs: { min: 10000, max: 15000 }
    cooldownMs: 10000
    hidingSearchChance: 0.75
  protection:
    crucifix: { radiusMeters: 4, charges: 3 }
    sage: { preventionMs: 20000, blindMs: 12000 }

data:
  instruments: [camera]

# What the team chooses before a case. `audit` and `search` try each.
picks:
  data.instruments: { choose: 1, of: [camera, meter] }
  players.0.loadout: { choose: 1, of: [crucifix, sage] }

players:
  - { id: Ada, bot: ghostHunter, loadout: [sage] }
  - { id: Ben, bot: ghostHunter }

end:
  afterMs: 180000
  onFirstDeath: yes
  onEvent: caseClosed
