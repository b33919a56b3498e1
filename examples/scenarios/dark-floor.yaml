# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Dark floor
description: A thief feels for the stairs in the dark. The monsters know that someone is there, and some carry torches.

depth: 5
map: |
  #######################################
  #@....#########.......#########.......#
  #.....#########..#.#..........+.......#
  #.....................#########..###..#
  #.....#########..#.#..#########..###..#
  ###.###########.......#########.......#
  ###.##############.################.###
  ###.##############.################.###
  #.......######.........##########.....#
  #.......+....+...,,,..................#
  #.......######...,,,...##########.....#
  #.......######.........##########....>#
  #######################################

players:
  - id: thief
    bot: sneaker

monsters:
  - { kind: goblin, count: 4, minDistanceTiles: 8, alerted: yes }
  - { kind: orc, count: 2, minDistanceTiles: 8, alerted: yes }

end:
  afterMs: 300000
