# yaml-language-server: $schema=../../../../schema/scenario.schema.json
formatVersion: 1
name: Ogre
description: A duellist dodges marked blows, and must fell the ogre before the gong.

module: ogre.ts

map: |
  #....#
  ......
  @.....
  ......
  #....#
depth: 1

players:
  - { bot: duellist, hp: 2 }

monsters:
  - { kind: ogre, minDistanceTiles: 3, alerted: true }

pace: { thinkMs: 1000 }

end:
  afterMs: 30000
  onEvent: ogreSlain
