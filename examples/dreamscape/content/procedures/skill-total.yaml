title: Skill total
button: Add up
steps:
  - { ask: skill, from: skills }
  - say: ${skill} is governed by **${skill.attribute}**.
  - { ask: score = 3, label: Your score in that attribute, range: 1-6 }
  - { ask: level = 2, label: Your level in the skill, range: 0-6 }
  - let: total = score + level
examples:
  - { given: { skill: Driving, score: 1, level: 0 }, expect: total == 1, says: governed by Action }
  - { given: { skill: Observation, score: 6, level: 6 }, expect: total == 12, says: governed by Mind }
