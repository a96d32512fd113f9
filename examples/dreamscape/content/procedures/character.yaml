title: A real-world character
button: Roll a character
steps:
  - { ask: name, label: Name }
  - repeat:
      - ask: attribute = each(1d6 for a in attributes)
        label: Attributes
        range: 1-6
      - { let: again = false, show: false }
      - if: sum(attribute) < 8
        then:
          - say: These add up to only ${sum(attribute)}.
          - ask: reroll = false
            label: Start over, if the Dream Master agrees
          - { set: again = reroll, show: false }
    until: not again
  - { buy: level, label: Skill levels, from: skills, points: 12, max: 6 }
  - let: total = each(attribute[s.attribute] + level[s] for s in skills)
    label: Skill totals
examples:
  - given: { level: { Climbing: 6, Stealth: 3, Medicine: 2, Contacts: 1 } }
    dice: [6, 2, 4, 1]
    expect: >-
      total.climbing == 12 and total.stealth == 5 and total.medicine == 6
      and total.contacts == 2 and total.persuasion == 1
  - { dice: [2, 2, 2, 1], expect: sum(attribute) == 7, says: only 7 }
  - { given: { reroll: true }, dice: [2, 2, 2, 1, 5, 4, 3, 6], expect: attribute.body == 5 and sum(attribute) == 18 }
  # A total of 8 stands.
  - { given: { reroll: true }, dice: [2, 2, 2, 2], expect: sum(attribute) == 8 }
  - { expect: sum(level) == 12 and max(level) <= 6 }
