title: A wreck
button: Roll the wreck
steps:
  - ask: vehicle
    label: What were you travelling in?
    setting: true
    choices: [Nothing, A wagon, A ship far from land, A ship near land]
  - if: vehicle == "Nothing"
    then:
      - say: You have no vehicle to lose.
  - if: vehicle == "A wagon"
    then:
      - say: Spare supplies may be lost. Mending the wagon is a simple craft challenge of 8.
  - if: vehicle == "A ship far from land"
    then:
      - { let: target = 1d6 + 2, label: Swimming target }
      - say: The ship sinks. Each dreamer passes this risky challenge or dies.
  - if: vehicle == "A ship near land"
    then:
      - say: It sinks as you arrive. The DM sets a Carpentry or Sailing challenge to repair it.
examples:
  - { says: no vehicle }
  - { given: { vehicle: A wagon }, says: challenge of 8 }
  - { given: { vehicle: A ship far from land }, dice: [5], expect: target == 7 }
  - { given: { vehicle: A ship near land }, says: sinks as you arrive }
