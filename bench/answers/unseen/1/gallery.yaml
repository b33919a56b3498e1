# yaml-language-server: $schema=../../../../schema/scenario.schema.json
formatVersion: 1
name: Gallery
description: A porter winds three clocks and leaves, among statues that move when the lamp is off them.

module: gallery.ts

map:
  text: |
    c........c
    ..........
    ..........
    >@........
    ..........
    ..........
    .......c..
  legend:
    c: { marker: clock }
depth: 1

players:
  - { bot: porter, hp: 2 }

monsters:
  - { kind: statue, count: 4, minDistanceTiles: 4, alerted: true }

# A turn allows one step, straight or diagonal.
pace: { thinkMs: 1000, walkMetersPerSecond: 1.5 }

end:
  afterMs: 60000
