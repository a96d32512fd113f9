# What follows the encounter, on any hex: the water if there is some, then the spells.
title: The hex itself
steps:
  - { set: trance.stage = "Free", show: false }
  - { let: here = midlands.position, show: false }
  - if: here.terrain.water == "Wet"
    then:
      - { set: trance.stage = "Wading", show: false }
      - ask: water
        label: Your mastery roll against the water
        choices: [Not rolled yet, Success, Failure, Total failure]
      - if: water == "Success"
        then:
          - { set: trance.stage = "Free", show: false }
          - say: You keep your footing.
      - if: water == "Total failure"
        then:
          - say: You suffer a **Dragon Breath**.
      - if: water == "Failure" or water == "Total failure"
        then:
          - run: trance
  - let: >-
      due = each(midlands.marks[h] != ""
      and (h == here or (h.terrain.water != "Dry" and here.terrain.water != "Dry")) for h in midlands)
    show: false
  - if: trance.stage == "Free" and sum(1 for h in midlands if due[h]) > 0
    then:
      - repeat:
          - let: spot = pick(h for h in midlands if due[h])
            show: false
          - say: "**${midlands.marks[spot]}**, in reserve at ${spot}, goes off."
          - set: midlands.marks[spot] = ""
            show: false
          - set: due[spot] = false
            show: false
        until: sum(1 for h in midlands if due[h]) == 0
examples:
  - { given: { position: E5, water: Failure }, expect: trance.stage == "Below" }
  - { given: { position: L10, water: Total failure }, expect: trance.stage == "Below", says: Dragon Breath }
  - given: { marks: { F7: Sleep, D5: Fog } }
    expect: midlands.marks.F7 == "" and midlands.marks.D5 == "Fog"
    says: Sleep, in reserve at F7, goes off
  - given: { position: H7, water: Success, marks: { C2: Fog, L10: Rain, F7: Sleep } }
    expect: midlands.marks.C2 == "" and midlands.marks.L10 == "" and midlands.marks.F7 == "Sleep"
  - { given: { position: G6, marks: { C2: Fog } }, expect: midlands.marks.C2 == "" }
  - { given: { position: H7, water: Failure, marks: { H7: Fog } }, expect: midlands.marks.H7 == "Fog" }
