# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Siege
description: One captain holds the yard, and must bring down two towers with the trebuchet.

module: siege.ts

map:
  text: |
    .b
    @b
    .b
  legend:
    b: { marker: breach }
depth: 1

data: { captain: knight }
picks:
  data.captain: { of: [archer, engineer, knight] }

players:
  - { bot: castellan, hp: 6 }

pace: { thinkMs: 1000 }

end:
  afterMs: 20000
  onEvent: siegeLifted
