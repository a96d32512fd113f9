title: Facing the encounter
steps:
  - { set: trance.stage = "Facing", show: false }
  - say: "**${trance.met}**, strength ${trance.strength}, is in your way."
  - ask: answer
    label: What do you do?
    choices: [Undecided, Master it, Avoid it, Suppress it]
  - if: answer == "Master it"
    then:
      - ask: mastery
        label: Your mastery roll
        choices: [Not rolled yet, Success, Failure, Total failure]
      - if: mastery != "Not rolled yet"
        then:
          - if: >-
              trance.met == "Reflection of an Ancient Dream"
              or trance.met == "White Whirlwind" or trance.met == "Black Whirlwind"
            then:
              - run: struggle(struggle = mastery)
            else:
              - if: mastery == "Success"
                then:
                  - run: mastered
                else:
                  - run: unmastered(is_total = mastery == "Total failure")
  - if: answer == "Avoid it"
    then:
      - { set: trance.is_waiting = true, show: false }
      - say: It will wait here for 24 hours.
      - run: trance
  - if: answer == "Suppress it"
    then:
      - run: suppress(is_dragon = trance.met == "Dragon Dream")
      - run: wade
examples:
  - { given: { answer: Master it }, expect: trance.stage == "Facing" }
  - { given: { answer: Avoid it }, expect: trance.is_waiting and trance.stage == "Below" }
  - { given: { answer: Suppress it }, dice: [2], expect: suppress.gauge == 1 and trance.stage == "Free" }
  - { given: { answer: Suppress it, met: Dragon Dream }, dice: [3], expect: suppress.gauge == 2 }
  - given: { answer: Master it, mastery: Success, met: Dream Flower, strength: 4 }
    expect: midlands.dream_points == 16
  - { given: { answer: Master it, mastery: Total failure, met: Dragon Dream }, says: two Dragon Tails strike }
  - { given: { answer: Master it, mastery: Failure, met: Reflection of an Ancient Dream }, expect: trance.stage == "Held" }
