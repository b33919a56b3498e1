# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Dark floor
description: A thief feels for the stairs across a dark hall. One torch, lit in the wrong place, shows them to everyone.

depth: 5
map: |
  ############################
  #@..#......................#
  #...'...#....#....#....#...#
  #####......................#
  #..........................#
  #...#...#....#....#....#...#
  #..........................#
  #......................#####
  #...#...#....#....#....'..>#
  #......................#####
  ############################

players:
  - id: thief
    bot: sneaker

monsters:
  - { kind: goblin, count: 2, minDistanceTiles: 8, alerted: yes }
  - { kind: koboldSlinger, count: 2, minDistanceTiles: 8 }
  - { kind: orc, count: 2, minDistanceTiles: 8, alerted: yes }

end:
  afterMs: 180000
