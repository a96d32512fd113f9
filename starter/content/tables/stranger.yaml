# yaml-language-server: $schema=../../.vscode/rollbook.schema.json
format: 1
title: Meet a stranger
steps:
  - ask: age = 16 + 5d6
  - ask: keepsake = roll(keepsakes)
  - let: coins = floor(age / 4)
  - if: 1d6 <= 2
    then:
      - say: The stranger is lost, and offers ${coins} coins for a guide.
    else:
      - say: The stranger knows the road ahead.
