title: Search
button: Work out
steps:
  - { ask: quarry, label: Looking for, from: quarries }
  - { let: is_there = true, show: false }
  - if: quarry == "Another's Panorama" or quarry == "A loved one's Panorama"
    then:
      - { ask: is_dreaming = true, label: Its owner is dreaming now }
      - { set: is_there = is_dreaming, show: false }
  - if: quarry == "Your own Panorama"
    then:
      - say: It draws you home without a test.
  - if: not is_there
    then:
      - say: There is nothing to find.
  - if: is_there and quarry != "Your own Panorama"
    then:
      - { let: modifier = quarry.modifier, show: false }
      - { let: needed = dreamer.target, label: Total needed, show: false }
      - if: quarry == "A creature"
        then:
          - { ask: their_willpower = 3, label: Its Willpower, range: 0-20 }
          - { set: modifier = their_willpower, show: false }
          - { ask: hides = false, label: It is hiding }
          - if: hides
            then:
              - { ask: their_intelligence = 3, label: Its Intelligence, range: 0-20 }
              - { ask: their_skill = 0, label: Its Lucid Dreaming, range: 0-20 }
              - { ask: their_die = 5, label: Its roll, range: 0-100 }
              - { let: theirs = their_die + their_intelligence + their_skill, label: Its total }
              - { set: needed = theirs + 1, show: false }
      - { ask: die = 5, label: Your roll, range: 0-100 }
      - let: total = die + dreamer.perception + dreamer.lucid + modifier
        label: Your total
      - success: total >= needed
      - if: total >= needed
        then:
          - say: You find it.
        else:
          - say: It escapes you.
examples:
  - { given: { die: 7 }, expect: total == 8, says: escapes you }
  - { given: { die: 7, quarry: A loved one's Panorama }, expect: total == 10, says: You find it }
  - { given: { is_dreaming: false }, says: nothing to find }
  - { given: { quarry: Your own Panorama }, says: without a test }
  - { given: { die: 10, quarry: A Gateway }, expect: total == 9, says: You find it }
  - { given: { die: 1, quarry: A creature, their_willpower: 4 }, expect: total == 9, says: You find it }
  - given: { die: 3, quarry: A creature, hides: true, their_skill: 4 }
    expect: total == 10 and theirs == 12
    says: escapes you
