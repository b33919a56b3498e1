# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Haunting
description: An investigator must last five minutes in a house with a demon, and then reach the front door.

map:
  text: |
    ########################
    #_.....#.......#.......#
    #......#.......#.......#
    #......'.......'...d...#
    #......#.......#.......#
    #......#.......#.......#
    ###+#######'############
    #....................._#
    #.@....................#
    #>######################
    ########################
  legend:
    d: { marker: lair }
  rooms:
    - { id: bedroom, x: 1, y: 1, width: 6, height: 5 }
    - { id: parlour, x: 8, y: 1, width: 7, height: 5 }
    - { id: hall, x: 1, y: 7, width: 22, height: 3 }

players:
  - id: investigator
    bot: investigator
    loadout: [crucifix, sage, salt]
    inventory: [{ type: torch }]
    sanity: 70
    leaveAtMs: 300000

entities:
  - { id: demon, kind: demon, marker: lair }

end:
  afterMs: 360000
