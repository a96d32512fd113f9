title: Your dreamer
state:
  willpower: { start: 3, range: 0-20 }
  perception: { start: 2, range: 0-20 }
  dexterity: { start: 2, range: 0-20 }
  lucid: { start: 2, range: 0-20, label: Lucid Dreaming }
  target: { start: 9, range: 0-100, label: Total that passes a test }
steps: []
