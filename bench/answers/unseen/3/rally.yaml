# yaml-language-server: $schema=../../../../schema/scenario.schema.json
formatVersion: 1
name: Rally
description: A driver must finish a stage within the record, on one set of tyres.

module: rally.ts

map: "@"
depth: 1

players:
  - { bot: driver, hp: 10 }

pace: { thinkMs: 1000 }

end:
  afterMs: 40000
  onEvent: tooSlow
