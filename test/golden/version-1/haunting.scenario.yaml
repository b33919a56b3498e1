# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Haunting
description: An investigator must last three and a half minutes in a house with a demon, and then reach the front door.

map:
  text: |
    #######################
    #......#........#######
    #......#........#.....#
    #......+........'...d.#
    #......#........#.....#
    #......#_.......#######
    ###'#######+###########
    #.....................#
    #>.@..................#
    #######################
  legend:
    d: { marker: lair }
  rooms:
    - { id: parlour, x: 8, y: 1, width: 8, height: 5, ambient: 100 }
    - { id: hall, x: 1, y: 7, width: 21, height: 2 }

# A short night, in which sanity falls fast enough for every kind of entity to hunt.
config:
  sanity: { drainPerSecond: 0.3, darkDrainPerSecond: 0.6 }

players:
  - id: Ada
    bot: investigator
    loadout: [crucifix, sage, salt]
    inventory: [{ type: torch }]
    sanity: 80
    leaveAtMs: 210000

entities:
  - { kind: demon, marker: lair }

end:
  afterMs: 300000
