title: Temperaments
dice: d66
repeats: true
columns:
  Temperament: profiles
grid:
  - [Observer, Peacemaker, Loyalist, Enthusiast, Challenger, Peacemaker]
  - [Perfectionist, Performer, Individualist, Loyalist, Enthusiast, Challenger]
  - [Helper, Perfectionist, Performer, Individualist, Loyalist, Enthusiast]
  - [Observer, Helper, Perfectionist, Performer, Individualist, Loyalist]
  - [Challenger, Observer, Helper, Perfectionist, Performer, Individualist]
  - [Enthusiast, Challenger, Observer, Helper, Peacemaker, Peacemaker]
