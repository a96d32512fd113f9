title: Transform
button: Work out
steps:
  - { ask: is_guest = false, label: In another's Panorama (−2) }
  - { ask: die = 5, label: Your roll, range: 0-100 }
  - let: total = die + dreamer.willpower + dreamer.lucid - (if is_guest then 2 else 0)
    label: Your total
  - success: total >= dreamer.target
  - if: total >= dreamer.target
    then:
      - say: You take the new shape, with a natural weapon if you want one.
    else:
      - say: You keep your shape.
examples:
  - { given: { die: 6, is_guest: true }, expect: total == 9, says: new shape }
  - { given: { die: 3 }, expect: total == 8, says: keep your shape }
