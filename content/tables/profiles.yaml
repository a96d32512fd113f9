title: Temperament profiles
credit: Adapted from Roberto Bisceglie, after Wikipedia's account of the Enneagram of Personality
key: Temperament
columns: [Fixation, Holy idea, Temptation, Vice, Virtue]
rows:
  Perfectionist: [Resentment, Perfection, Finding fault in others only, Anger, Serenity]
  Helper: [Flattery, "Freedom, Will", Serving in order to steer, Pride, Humility]
  Performer: [Vanity, "Hope, Law", Outshining everyone, Deceit, "Truthfulness, Authenticity"]
  Individualist: [Melancholy, Origin, Living in daydreams, Envy, Equanimity]
  Observer: [Stinginess, "Omniscience, Transparency", Theory in place of life, Avarice, Non-Attachment]
  Loyalist: [Cowardice, Faith, Wavering until reassured, Fear, Courage]
  Enthusiast: [Planning, "Wisdom, Plan", Chasing greener grass, Gluttony, Sobriety]
  Challenger: [Vengeance, Truth, Needing nobody, Lust, Innocence]
  Peacemaker: [Indolence, Love, Giving way to keep the peace, Sloth, Action]
