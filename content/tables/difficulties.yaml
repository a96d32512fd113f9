title: Difficulties
key: Difficulty
columns:
  Target number: number
rows:
  Trivial: 2
  Easy: 4
  Routine: 6
  Average: 8
  Hard: 10
  Very hard: 12
  Nearly Hopeless: 14
