title: Come down
about: End the trance. The marker stays where it is.
button: Come down
steps:
  - if: trance.stage == "Free"
    then:
      - run: trance
    else:
      - run: carry-on
examples:
  - { expect: trance.stage == "Below" and midlands.dream_points == 12 }
  - { given: { stage: Wading, position: G7 }, expect: trance.stage == "Wading" }
