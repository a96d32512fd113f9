title: Ascend
about: Spend a dream point and return to your last hex.
button: Ascend
steps:
  - if: trance.stage != "Below"
    then:
      - say: You are already up, at ${midlands.position}.
    else:
      - if: midlands.dream_points < 1
        then:
          - say: You have no dream point to spend.
        else:
          - set: midlands.dream_points = midlands.dream_points - 1
          - if: trance.is_waiting
            then:
              - ask: day_passed = false
                label: 24 hours have passed since you avoided the encounter
              - { set: trance.is_waiting = not day_passed, show: false }
          - if: trance.is_waiting
            then:
              - { set: trance.is_waiting = false, show: false }
              - run: face
            else:
              - run: arrive
examples:
  - given: { stage: Below, position: D5 }
    dice: [3]
    expect: midlands.dream_points == 11 and midlands.position == "D5" and trance.stage == "Free"
  - { given: { stage: Below, dream_points: 0 }, expect: trance.stage == "Below" }
  - { expect: midlands.dream_points == 12, says: already up }
  - { given: { stage: Below, is_waiting: true }, expect: trance.stage == "Facing" }
  - { given: { stage: Below, is_waiting: true, day_passed: true }, dice: [1], expect: trance.stage == "Free" }
