# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Vigil
description: An investigator must name a ghost and watch it for two minutes, and be out of the house in three.

map:
  text: |
    #######################
    #......#........#######
    #......#........#.....#
    #......+.......g'.....#
    #......#........#.....#
    #......#_.......#######
    ###'#######+###########
    #.....................#
    #>.@..................#
    #######################
  legend:
    g: { marker: lair }
  rooms:
    - { id: parlour, x: 8, y: 1, width: 8, height: 5, ambient: 100 }

config:
  sanity: { drainPerSecond: 0.3, darkDrainPerSecond: 0.6 }
  protection:
    sage: { preventionMs: 30000 }

players:
  - id: Ada
    bot: warden
    loadout: [crucifix, sage, salt]
    inventory: [{ type: torch }]
    sanity: 30

entities:
  - { kind: { oneOf: [demon, spirit, wraith] }, marker: lair }

objective: [{ nearEntityMs: 120000 }, { identify: true }]

end:
  afterMs: 180000
