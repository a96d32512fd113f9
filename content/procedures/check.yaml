title: Make a check
about: The modifier is everything that helps or hinders, from stat, skill and gear, added up.
button: Roll the check
steps:
  - ask: difficulty = difficulties.average
  - ask: modifier
    range: -10-15
  - let: dice = 2d6
  - let: total = dice + modifier
  - let: target = difficulty.target_number
    show: false
  - let: succeeds = dice == 12 or (dice != 2 and total >= target)
    show: false
  - success: succeeds
  - if: dice == 12
    then:
      - say: "**Critical success!** Double six never fails."
  - if: dice == 2
    then:
      - say: "**Critical failure!** No modifier can save a double one."
  - if: dice != 2 and dice != 12
    then:
      - say: You ${if succeeds then "succeed" else "fail"}, needing ${target} or more.
examples:
  - { given: { difficulty: Hard, modifier: 3 }, dice: [3, 4], expect: total == 10 and succeeds }
  - { given: { difficulty: Hard, modifier: 3 }, dice: [3, 3], expect: not succeeds, says: needing 10 }
  - { given: { difficulty: Nearly Hopeless, modifier: -2 }, dice: [6, 6], expect: succeeds, says: Critical success }
  - { given: { difficulty: Trivial, modifier: 5 }, dice: [1, 1], expect: not succeeds, says: Critical failure }
