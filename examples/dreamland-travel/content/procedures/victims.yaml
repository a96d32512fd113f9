title: Who suffers
steps:
  - { ask: count = 1, range: 1-6 }
  - ask: harm = "Injured"
  - { ask: untrained = 2, label: Dreamers without Wilderness, range: 0-12, setting: true }
  - { ask: trained = 2, label: Dreamers with Wilderness, range: 0-12, setting: true }
  - if: count >= untrained + trained
    then:
      - say: Every dreamer is **${harm}**.
    else:
      - { let: reaches_trained = count >= untrained, show: false }
      - if: reaches_trained and untrained > 0
        then:
          - say: Everyone without Wilderness is **${harm}**.
      - { let: left = if reaches_trained then count - untrained else count, show: false }
      - { let: group = if reaches_trained then trained else untrained, show: false }
      - if: left > 0
        then:
          # A fair die with as many sides as the group has dreamers.
          - repeat:
              - { let: first = 1d12, show: false }
            until: first <= group
          - say: >-
              **${harm}:** ${left} of the ${group} ${if reaches_trained then "with" else "without"} Wilderness,
              starting from number ${first} round the table.
examples:
  - { given: { count: 5 }, says: Every dreamer is Injured }
  - { given: { count: 2 }, expect: left == 0, says: Everyone without Wilderness }
  - { given: { count: 1, untrained: 3 }, dice: [9, 3], expect: first == 3, says: 1 of the 3 without }
  - { given: { count: 3 }, dice: [2], says: 1 of the 2 with Wilderness }
