title: Fly
button: Work out
steps:
  - if: dreamer.lucid == 0
    then:
      - say: You need the Lucid Dreaming skill to fly.
    else:
      - { let: speed = 100 * dreamer.willpower, label: Top speed in km/h }
      - { ask: is_hard = false, label: Try a hard manoeuvre }
      - if: is_hard
        then:
          - { ask: is_guest = false, label: In another's Panorama (−2) }
          - { ask: die = 5, label: Your roll, range: 0-100 }
          - let: total = die + dreamer.dexterity + dreamer.lucid - (if is_guest then 2 else 0)
            label: Your total
          - success: total >= dreamer.target
examples:
  - { given: { willpower: 4 }, expect: speed == 400 }
  - { given: { lucid: 0 }, says: You need the Lucid Dreaming skill }
  - { given: { is_hard: true, is_guest: true, dexterity: 4, die: 6 }, expect: total == 10 }
