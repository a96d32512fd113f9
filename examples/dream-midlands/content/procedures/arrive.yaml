title: Entering the hex
steps:
  - { set: trance.messenger_reach = 0, show: false }
  - let: here = midlands.position
    show: false
  - if: here.name == ""
    then:
      - say: "You reach ${here}: ${here.terrain}."
    else:
      - say: "You reach ${here.name}, ${here}: ${here.terrain}."
  - let: die = 1d7
    label: Encounter die
  - if: die == 7
    then:
      - set: trance.met = roll(encounter-chances, column = here.terrain).encounter
        label: Encounter
      - set: trance.strength = roll(trance.met.strength)
        label: Strength
      - { set: trance.met_at = here, show: false }
      - run: face
    else:
      - run: wade
examples:
  - { dice: [6], says: "You reach Vesper, F7: City." }
  - { dice: [7, 100, 8, 8, 1], expect: trance.met == "Dragon Dream" and trance.strength == 17 }
  # A Changer strikes first, so the spell stays in reserve.
  - given: { marks: { F7: Sleep }, answer: Master it, mastery: Failure }
    dice: [7, 71, 3, 3, 1, 2]
    expect: midlands.position == "J4" and midlands.marks.F7 == "Sleep"
