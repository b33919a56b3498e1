# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Name the ghost
description: Two investigators must tell which ghost haunts the house, and get back to the van alive.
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

players:
  - { id: Ada, bot: ghostHunter, loadout: [sage] }
  - { id: Ben, bot: ghostHunter, loadout: [sage] }

end:
  afterMs: 300000
  onEvent: caseClosed
