title: Carry on
about: Take up an open encounter, a trap or a wet hex.
button: Next round
steps:
  - if: trance.stage == "Below"
    then:
      - say: You are in your body. Ascend to go on.
  - if: trance.stage == "Free"
    then:
      - say: Nothing holds you at ${midlands.position}. Step to another hex, or cast.
  # Each of these may change the stage, so the branches are nested.
  - if: trance.stage == "Facing"
    then:
      - run: face
    else:
      - if: trance.stage == "Held"
        then:
          - run: struggle
        else:
          - if: trance.stage == "Wading"
            then:
              - run: wade
examples:
  - { says: Nothing holds you at F7 }
  - { given: { stage: Facing, answer: Avoid it }, expect: trance.stage == "Below" }
  - { given: { stage: Held, met: Reflection of an Ancient Dream, struggle: Success }, expect: trance.stage == "Free" }
  - { given: { stage: Wading, position: G7, water: Success }, expect: trance.stage == "Free" }
