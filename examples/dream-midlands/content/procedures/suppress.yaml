title: Suppress an encounter
about: The map uses this same gauge.
button: Roll to suppress
state:
  gauge: { start: 0, range: 0-20, label: Suppression gauge }
steps:
  - { ask: is_dragon = false, label: It is a Dragon Dream }
  - set: gauge = gauge + (if is_dragon then 2 else 1)
  - { let: die = 1d20, label: Suppression roll }
  - success: die > gauge
  - if: die > gauge
    then:
      - say: Suppressed.
    else:
      - set: gauge = 0
      - say: You suffer a **Dragon Breath**.
examples:
  - { given: { gauge: 4 }, dice: [6], expect: gauge == 5, says: Suppressed }
  - { given: { gauge: 4 }, dice: [5], expect: gauge == 0, says: Dragon Breath }
  - { given: { gauge: 4, is_dragon: true }, dice: [7], expect: gauge == 6 }
