# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Too hard
description: The spirit hunts at once, and there is no slot for protection.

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
  protection: { slots: 0 }

players:
  - { bot: warden, sanity: 0 }
entities:
  - { kind: spirit, marker: lair }

objective: { nearEntityMs: 15000 }
end: { afterMs: 25000 }
