# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Dominant item
description: Sage holds the spirit only briefly, and nothing else holds it at all, so every slot goes to sage.

depth: 1
map:
  text: |
    ########
    #......#
    #>@..g.#
    #......#
    ########
  legend:
    g: { marker: lair }

config:
  hunt: { attemptChancePerSecond: 0.3 }
  protection:
    slots: 2
    sage: { preventionMs: 4000 }
  entities:
    spirit: { crucifixRadiusFactor: 0, roamMeters: 2 }

players:
  - { bot: warden, loadout: [crucifix, sage], sanity: 0 }
entities:
  - { kind: spirit, marker: lair }

objective: { nearEntityMs: 15000 }
end: { afterMs: 25000 }
