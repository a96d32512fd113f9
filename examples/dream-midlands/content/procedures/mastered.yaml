title: Mastered
steps:
  - { let: met = trance.met, show: false }
  - { let: here = midlands.position, show: false }
  - say: ${met.mastered}
  - if: met == "Dream Messenger"
    then:
      - { set: trance.messenger_reach = trance.strength, show: false }
  - if: met == "Dream Flower" or met == "Dragon Dream"
    then:
      - set: midlands.dream_points = midlands.dream_points + trance.strength
  - if: met == "Dream Smuggler" or met == "Dream Changer"
    then:
      - ask: destination = here
        label: Go to
        from: >-
          h for h in midlands
          if (met == "Dream Smuggler" and distance(h, here) <= trance.strength)
          or (met == "Dream Changer" and h.terrain == here.terrain)
      - { set: midlands.position = destination, show: false }
  - if: midlands.position == here
    then:
      - run: wade
    else:
      - run: arrive
examples:
  - { given: { met: Dream Messenger, strength: 5 }, expect: trance.messenger_reach == 5 }
  - { given: { met: Dream Smuggler, strength: 3, destination: F10 }, dice: [1], expect: midlands.position == "F10" }
  - { given: { met: Dream Smuggler, strength: 3 }, expect: midlands.position == "F7" and trance.stage == "Free" }
  - { given: { met: Dream Changer, strength: 2, destination: M7 }, dice: [1], expect: midlands.position == "M7" }
  - { given: { met: Dragon Dream, strength: 14 }, expect: midlands.dream_points == 26 }
  - { given: { met: Dream Eater, strength: 5 }, expect: midlands.dream_points == 12 }
  - { given: { met: Dream Breaker, position: G7 }, expect: trance.stage == "Wading" }
