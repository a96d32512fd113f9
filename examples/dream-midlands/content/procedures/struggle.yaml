title: A round against the trap
steps:
  - { let: here = midlands.position, show: false }
  # A whirlwind's speed in hexes is also its price in dream points.
  - let: force = if trance.met == "Black Whirlwind" then 2 else if trance.met == "White Whirlwind" then 1 else 0
    show: false
  - if: force == 0
    then:
      - ask: struggle
        label: Your mastery roll against the reflection
        choices: [Not rolled yet, Success, Failure, Roused or exhausted]
    else:
      - ask: struggle
        label: Your mastery roll against the whirlwind
        choices: [Not rolled yet, Success, Failure]
  - if: force > 0 and struggle != "Not rolled yet"
    then:
      - set: midlands.dream_points = max(0, midlands.dream_points - force)
      - set: midlands.fatigue = midlands.fatigue + 1
  - if: struggle == "Success"
    then:
      - say: You break free.
      - run: wade
  - if: struggle == "Roused or exhausted"
    then:
      - run: suppress(is_dragon = false)
      - run: trance
  - if: struggle == "Failure" or struggle == "Total failure"
    then:
      - { set: trance.stage = "Held", show: false }
      - if: force == 0
        then:
          - set: midlands.fatigue = midlands.fatigue + 1
        else:
          # The wind blows away from where it began, as far as the map allows.
          - let: far = max(distance(h, trance.met_at) for h in midlands if distance(h, here) == force)
            show: false
          - set: >-
              midlands.position =
              pick(h for h in midlands if distance(h, here) == force and distance(h, trance.met_at) == far)
            show: false
          - say: "Hexes from where it caught you: ${far}. Terrain: ${midlands.position.terrain}."
      - say: It holds you. Try again next round.
examples:
  - { given: { met: Reflection of an Ancient Dream, struggle: Failure }, expect: midlands.fatigue == 1 and midlands.position == "F7" }
  - given: { met: Reflection of an Ancient Dream, struggle: Roused or exhausted, gauge: 9 }
    dice: [10]
    expect: trance.stage == "Below"
    says: Dragon Breath
  - given: { met: White Whirlwind, struggle: Success }
    expect: midlands.dream_points == 11 and midlands.fatigue == 1 and trance.stage == "Free"
  # A second failure leaves the dreamer two hexes from the start.
  - given: { met: White Whirlwind, struggle: Failure, position: F8, met_at: F7 }
    expect: distance(midlands.position, trance.met_at) == 2 and trance.stage == "Held"
  - given: { met: Black Whirlwind, struggle: Failure }
    expect: distance(midlands.position, trance.met_at) == 2 and midlands.dream_points == 10 and midlands.fatigue == 1
