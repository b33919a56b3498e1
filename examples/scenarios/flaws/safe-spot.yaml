# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Safe spot
description: A hiding spot overlooks the haunt, and the spirit never searches it.

depth: 1
map:
  text: |
    ##########
    #........#
    #>@..g.._#
    #........#
    ##########
  legend:
    g: { marker: lair }

config:
  hunt: { attemptChancePerSecond: 0.2, hidingSearchChance: 0, durationMs: { min: 8000, max: 8000 } }
  protection: { slots: 0 }
  entities:
    spirit: { roamMeters: 2 }

players:
  - { bot: { name: warden, options: { flee: hide } }, sanity: 0 }
entities:
  - { kind: spirit, marker: lair }

objective: { nearEntityMs: 15000 }
end: { afterMs: 35000 }
