title: Shift the scene
button: Work out
steps:
  - ask: place
    label: Where you are
    from: p for p in places if p != "Another Outer Realm"
  - { ask: die = 5, label: Your roll, range: 0-100 }
  - let: total = die + dreamer.willpower + dreamer.lucid + place.modifier
    label: Your total
  - { let: needed = dreamer.target, label: Total needed, show: false }
  - if: place == "Another's Panorama"
    then:
      - { ask: their_willpower = 3, label: Their Willpower, range: 0-20 }
      - { ask: their_skill = 0, label: "Their Lucid Dreaming, if they are lucid", range: 0-20 }
      - { ask: their_die = 5, label: Their roll, range: 0-100 }
      - { let: theirs = their_die + their_willpower + their_skill, label: Their total }
      - { set: needed = theirs + 1, show: false }
  - success: total >= needed
  - if: total < needed
    then:
      - say: The scene stays as it is.
    else:
      - if: place == "The open Realm"
        then:
          - say: You add or alter one small landmark.
        else:
          - say: The scene becomes whatever you choose.
examples:
  - { given: { die: 4 }, says: whatever you choose }
  - { given: { die: 4, place: The open Realm }, says: small landmark }
  - { given: { die: 6, place: Another's Panorama }, expect: total == 9 and theirs == 8, says: whatever you choose }
  - { given: { die: 6, place: Another's Panorama, their_skill: 2 }, says: stays as it is }
