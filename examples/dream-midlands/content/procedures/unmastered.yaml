title: Not mastered
steps:
  - { ask: is_total = false, label: Total failure }
  - { let: met = trance.met, show: false }
  - { let: here = midlands.position, show: false }
  - say: ${met.not_mastered}
  - if: met == "Dream Eater"
    then:
      - set: midlands.dream_points = max(0, midlands.dream_points - trance.strength)
  - if: met == "Dragon Dream" and is_total
    then:
      - say: The failure is total, so **two Dragon Tails strike**.
  - if: met == "Dream Changer"
    then:
      - set: midlands.position = pick(h for h in midlands if h.terrain == here.terrain and h != here)
        show: false
      - run: arrive
    else:
      - if: met == "Dream Breaker"
        then:
          - run: trance
        else:
          - run: wade
examples:
  - { given: { met: Dream Messenger, strength: 5 }, expect: trance.messenger_reach == 0 }
  - { given: { met: Dream Flower, strength: 5 }, expect: midlands.dream_points == 12 }
  - { given: { met: Dream Eater, strength: 5 }, expect: midlands.dream_points == 7 }
  - { given: { met: Dream Eater, strength: 5, dream_points: 2 }, expect: midlands.dream_points == 0 }
  - { given: { met: Dream Changer }, dice: [2, 1], expect: midlands.position == "D5" }
  - { given: { met: Dream Breaker }, expect: trance.stage == "Below" }
  - { given: { met: Dragon Dream, strength: 14 }, expect: midlands.dream_points == 12, says: sanity }
