title: Your dreamer
button: Work out
state:
  willpower: { start: 3, range: 0-20 }
  perception: { start: 2, range: 0-20 }
  dexterity: { start: 2, range: 0-20 }
  lucid: { start: 2, range: 0-20, label: Lucid Dreaming }
  target: { start: 9, range: 0-100, label: Total that passes a test }
steps:
  - { let: bonus = willpower + lucid, label: Added to most actions }
  - let: wait = max(0, 10 - willpower)
    label: Minutes lost to a setback
examples:
  - { given: { willpower: 4, lucid: 1 }, expect: bonus == 5 and wait == 6 }
  - { given: { willpower: 12 }, expect: wait == 0 }
