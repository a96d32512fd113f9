title: Attack
button: Work out
steps:
  - { ask: is_guest = false, label: In another's Panorama (−2) }
  - { ask: die = 5, label: Your roll, range: 0-100 }
  - let: total = die + dreamer.willpower + dreamer.lucid - (if is_guest then 2 else 0)
    label: Your total
  - success: total >= dreamer.target
  - if: total >= dreamer.target
    then:
      - { let: damage = 3 * dreamer.willpower, label: Essence damage }
    else:
      - say: The attack comes to nothing.
examples:
  - { given: { die: 4, willpower: 5 }, expect: total == 11 and damage == 15 }
  - { given: { die: 5, is_guest: true }, expect: total == 8, says: comes to nothing }
