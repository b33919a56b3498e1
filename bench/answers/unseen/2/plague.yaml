# yaml-language-server: $schema=../../../../schema/scenario.schema.json
formatVersion: 1
name: Plague
description: A doctor must keep six of seven houses alive for thirty turns.

module: plague.ts

map: "...@..."
depth: 1

players:
  - { bot: doctor }

pace: { thinkMs: 1000 }

end:
  afterMs: 35000
