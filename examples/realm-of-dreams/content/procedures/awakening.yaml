title: Awaken
button: Work out
steps:
  - { ask: place, label: Where you are, from: places }
  - { ask: is_held = false, label: Something tries to keep you }
  - { ask: die = 5, label: Your roll, range: 0-100 }
  - let: total = die + dreamer.willpower + dreamer.lucid + place.modifier
    label: Your total
  - { let: needed = dreamer.target, label: Total needed, show: false }
  - if: is_held
    then:
      - { ask: their_willpower = 3, label: Its Willpower, range: 0-20 }
      - { ask: their_skill = 0, label: Its skill or power, range: 0-20 }
      - { ask: their_die = 5, label: Its roll, range: 0-100 }
      - { let: theirs = their_die + their_willpower + their_skill, label: Its total }
      - { set: needed = theirs + 1, show: false }
  - success: total >= needed
  - if: total >= needed
    then:
      - { let: reached = place.you_reach, label: You reach }
    else:
      - if: is_held
        then:
          - let: locked = if die == 1 then 60 else max(0, 10 - dreamer.willpower)
            label: Minutes locked in
        else:
          - say: You stay where you are.
examples:
  - { given: { die: 4 }, expect: reached == "The waking world" }
  - { given: { die: 6, place: Another's Panorama }, expect: total == 9 and reached == "Your own Panorama" }
  - { given: { die: 4, place: Another Outer Realm }, expect: reached == "The open Realm" }
  - { given: { die: 1 }, says: stay where you are }
  - { given: { die: 2, is_held: true }, expect: theirs == 8 and locked == 7 }
  - { given: { die: 1, is_held: true }, expect: locked == 60 }
  # A natural 1 matters only if you lose.
  - { given: { die: 1, is_held: true, their_die: 2 }, expect: reached == "The waking world" }
