title: Plan a journey
about: Enter the roads between two stops.
button: Roll the target
steps:
  - ask: weeks = each(0 for t in terrains)
    range: 0-52
  - ask: short = each(0 for t in terrains)
    label: Short roads
    range: 0-52
  - ask: river
    label: River roads
    choices: [None, By boat, Along the bank]
  - let: bonus = sum(weeks[t] * t.week + short[t] * t.short_road for t in terrains)
    show: false
  - let: crosses = each(weeks[t] + short[t] > 0 for t in terrains)
    show: false
  - if: river != "None"
    then:
      - { ask: river_weeks = 1, label: Weeks of river, range: 0-52 }
      - { ask: river_short = 0, label: Short river roads, range: 0-52 }
      - let: land = lookup(terrains, "Pasture or marsh")
        show: false
      - if: river == "Along the bank"
        then:
          - ask: bank
            label: Land on the banks
            from: t for t in terrains if t != "Sea or lake"
          - { set: land = bank, show: false }
      - set: bonus = bonus + river_weeks * land.week + river_short * land.short_road
        show: false
      - set: crosses[land] = crosses[land] or river_weeks + river_short > 0
        show: false
  - say: This route is **1d6+${bonus}**.
  - let: target = 1d6 + bonus
    label: Wilderness target
  - if: crosses["Sea or lake"]
    then:
      - { ask: has_vessel = true, label: We have a vessel or a water beast, setting: true }
      - if: not has_vessel
        then:
          - say: Each dreamer must also pass Swimming at ${target}, or drown.
  - ask: outcome
    label: Your Wilderness challenge
    choices: [Not made yet, Passed, Failed]
  - if: outcome == "Passed"
    then:
      - say: You arrive in good order.
  - if: outcome == "Failed"
    then:
      - run: failure(desert = crosses.desert, mountains = crosses.mountains)
examples:
  - { given: { weeks: { Pasture or marsh: 2 }, short: { Desert: 1 } }, dice: [4], expect: target == 11, says: 1d6+7 }
  - given: { weeks: { Forest or jungle: 1, Mountains: 2, Desert: 1 }, short: { Pasture or marsh: 1, Mountains: 1 } }
    expect: bonus == 21
  - { given: { river: By boat, river_weeks: 3, river_short: 1 }, expect: bonus == 7 }
  - { given: { river: Along the bank, bank: Forest or jungle, river_weeks: 3, river_short: 1 }, expect: bonus == 14 }
  - { given: { weeks: { Sea or lake: 1 }, has_vessel: false }, dice: [2], says: Swimming at 8 }
  - { given: { short: { Desert: 1 }, outcome: Passed }, says: good order }
  - { given: { river: Along the bank, bank: Desert, outcome: Failed }, dice: [1, 10], says: two Hungry/Thirsty }
  - { given: { short: { Mountains: 1 }, outcome: Failed }, dice: [1, 10], says: Exhausted }
