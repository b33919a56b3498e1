# yaml-language-server: $schema=../../../../schema/scenario.schema.json
formatVersion: 1
name: Pearls
description: A diver trades air for pearls, and must pay a debt at the boat by sunset.

module: pearls.ts

map:
  text: |
    ...b@....
    .........
    o.......o
    .o.....o.
    ..o..oo..
    .o.oo..o.
  legend:
    b: { marker: boat }
    o: { marker: shell }
depth: 1

players:
  - { bot: diver, hp: 3 }

pace: { thinkMs: 1000, walkMetersPerSecond: 1 }

end:
  afterMs: 75000
  onEvent: debtPaid
