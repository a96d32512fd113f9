title: Start again
about: Choose a first hex, and take the dream points from your character sheet.
button: Start again
steps:
  - { ask: first = "F7", from: midlands, label: First hex }
  - { ask: points = 12, range: 0-99, label: Dream points }
  - { set: midlands.position = first, show: false }
  - { set: midlands.dream_points = points, show: false }
  - { set: midlands.fatigue = 0, show: false }
  - { set: midlands.marks = each("" for h in midlands), show: false }
  - { set: suppress.gauge = 0, show: false }
  - { set: trance.is_waiting = false, show: false }
  - run: trance
examples:
  - given: { first: B9, points: 15, gauge: 6, marks: { D5: Sleep } }
    expect: >-
      midlands.position == "B9" and midlands.dream_points == 15 and suppress.gauge == 0
      and midlands.marks.D5 == "" and trance.stage == "Below"
