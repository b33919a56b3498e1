# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Fair
description: Only sage holds the spirit, only a crucifix stops the wraith, and only salt tells them apart.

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
  entities:
    spirit: { crucifixRadiusFactor: 0, roamMeters: 2 }
    wraith: { sagePreventionFactor: 0, crucifixRadiusFactor: 2, roamMeters: 2 }

players:
  - { bot: warden, loadout: [crucifix, sage, salt], sanity: 0 }
entities:
  - { kind: { oneOf: [spirit, wraith] }, marker: lair }

objective: [{ nearEntityMs: 15000 }, { identify: true }]
end: { afterMs: 25000 }
