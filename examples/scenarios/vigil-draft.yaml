# yaml-language-server: $schema=../../schema/scenario.schema.json
# The first draft of vigil.yaml, with its flaws left in: docs/balance-lab.md finds them.
formatVersion: 1
name: Vigil, first draft
description: An investigator must watch a ghost for two minutes, and get out of the house alive.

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

players:
  - id: Ada
    bot: warden
    loadout: [crucifix, sage, salt]
    inventory: [{ type: torch }]

entities:
  - { kind: { oneOf: [demon, spirit, wraith] }, marker: lair }

objective: { nearEntityMs: 120000 }

end:
  afterMs: 300000
