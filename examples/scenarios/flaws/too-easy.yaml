# yaml-language-server: $schema=../../../schema/scenario.schema.json
name: Too easy
description: The watch is over long before sanity is low enough for a hunt.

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

players:
  - { bot: warden, loadout: [crucifix, sage, salt], sanity: 55 }
entities:
  - { kind: spirit, marker: lair }

objective: { nearEntityMs: 15000 }
end: { afterMs: 25000 }
