title: Conjure
button: Work out
steps:
  - { ask: is_guest = false, label: In another's Panorama (−2) }
  - { ask: is_opposed = false, label: It counters another's conjuration }
  - { ask: die = 5, label: Your roll, range: 0-100 }
  - let: total = die + dreamer.willpower + dreamer.lucid - (if is_guest then 2 else 0)
    label: Your total
  - { let: needed = dreamer.target, label: Total needed, show: false }
  - if: is_opposed
    then:
      - { ask: their_willpower = 3, label: Their Willpower, range: 0-20 }
      - { ask: their_skill = 0, label: Their Lucid Dreaming, range: 0-20 }
      - { ask: their_die = 5, label: Their roll, range: 0-100 }
      - { let: theirs = their_die + their_willpower + their_skill, label: Their total }
      - { set: needed = theirs + 1, show: false }
  - success: total >= needed
  - if: total >= needed
    then:
      - say: It appears, and does what you meant it to.
    else:
      - say: The dream does not oblige.
examples:
  - { given: { die: 4 }, expect: total == 9, says: It appears }
  - { given: { die: 4, is_guest: true }, expect: total == 7, says: does not oblige }
  - { given: { die: 6, is_opposed: true, their_skill: 2 }, expect: theirs == 10, says: It appears }
  - { given: { die: 5, is_opposed: true, their_skill: 2 }, says: does not oblige }
