title: Come down
about: End the trance. The marker stays where it is.
button: Come down
steps:
  - if: trance.stage == "Free"
    then:
      - run: trance
    else:
      - if: trance.stage == "Below"
        then:
          - say: You are already down.
        else:
          - say: Something has hold of you. Settle it under **Carry on**.
examples:
  - { given: { stage: Below }, says: already down }
  - { expect: trance.stage == "Below" and midlands.dream_points == 12 }
  - { given: { stage: Wading, position: G7 }, expect: trance.stage == "Wading" }
