# yaml-language-server: $schema=../../schema/scenario.schema.json
formatVersion: 1
name: Market
description: A trader hires three hands, and has eight days to pay a debt.

module: market.ts

map: "@"
depth: 1

data: { hires: [mule, crier, apprentice] }
picks:
  data.hires: { choose: 3, of: [mule, crier, apprentice], repeats: yes }

players:
  - { bot: trader, hp: 10 }

# A turn is a day.
pace: { thinkMs: 1000 }

end:
  afterMs: 8000
