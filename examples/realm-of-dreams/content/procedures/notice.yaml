title: Notice the dream
button: Work out
steps:
  - { ask: is_aware = false, label: Situational Awareness (+2) }
  - { ask: levels = 0, label: Success Levels from meditating, range: 0-20 }
  - { ask: die = 5, label: Your roll, range: 0-100 }
  - let: total = die + dreamer.perception + dreamer.lucid + levels + (if is_aware then 2 else 0)
    label: Your total
  - success: total >= dreamer.target
  - if: total >= dreamer.target
    then:
      - say: You know that this is a dream.
    else:
      - say: The dream carries you on until you wake.
examples:
  - { given: { die: 5 }, expect: total == 9, says: You know }
  - { given: { die: 5, lucid: 0 }, expect: total == 7, says: carries you on }
  - { given: { die: 1, is_aware: true, levels: 3 }, expect: total == 10 }
