# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Mine
description: A miner takes two pieces of gear down, and must come up with a full sack.

module: mine.ts

map:
  text: ">@.c.s"
  legend:
    c: { marker: cart }
    s: { marker: seam }
depth: 1

data: { kit: [helmet, pickaxe] }
picks:
  data.kit: { choose: 2, of: [helmet, canary, pickaxe, powder] }

players:
  - { bot: miner, hp: 10 }

# Any walk takes one turn.
pace: { thinkMs: 1000, walkMetersPerSecond: 10 }

end:
  afterMs: 20000
