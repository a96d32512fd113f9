title: A failed journey
button: Roll the failure
steps:
  - { ask: desert = false, label: Some of it was desert }
  - { ask: mountains = false, label: Some of it was mountains }
  - { ask: was_hungry = false, label: Someone set out Hungry/Thirsty }
  - if: desert
    then:
      - say: Everyone takes **two Hungry/Thirsty** Impairments, and dies unless a marvel saves them.
    else:
      - say: Everyone takes **one Hungry/Thirsty** Impairment.
      - if: was_hungry
        then:
          - say: Whoever had one already dies, unless a marvel saves them.
  - let: mishap = roll(mishaps, if mountains then -2 else 0)
    label: Mishap
  - if: mishap.impairment != "Nothing but hunger"
    then:
      - let: count = roll(mishap.dreamers)
        label: Dreamers affected
      - run: victims(count = count, harm = mishap.impairment)
  - if: mishap.damage == "Vehicles destroyed"
    then:
      - run: wreck
examples:
  - { dice: [9], expect: mishap.impairment == "Nothing but hunger", says: one Hungry/Thirsty }
  - { given: { desert: true }, dice: [10], says: two Hungry/Thirsty }
  - { given: { was_hungry: true }, dice: [10], says: had one already dies }
  - { dice: [6], expect: count == 1 and mishap.impairment == "Injured" }
  - { given: { mountains: true }, dice: [6, 3], expect: count == 3 and mishap.damage == "Vehicles safe" }
  - given: { mountains: true, vehicle: A wagon }
    dice: [1, 6]
    expect: mishap.impairment == "Injured and Exhausted"
    says: challenge of 8
