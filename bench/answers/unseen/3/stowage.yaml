# yaml-language-server: $schema=../../../../schema/scenario.schema.json
formatVersion: 1
name: Stowage
description: A docker must load a barge without capsizing her or running up too many fines.

module: stowage.ts

map: "@"
depth: 1

players:
  - { bot: docker, hp: 10 }

pace: { thinkMs: 1000 }

end:
  afterMs: 30000
  onEvent: [capsized, sacked]
