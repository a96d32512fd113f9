title: Temperament profiles
credit: Roberto Bisceglie, after Wikipedia's account of the Enneagram of Personality
key: Temperament
columns: [Fixation, Holy idea, Temptation, Vice, Virtue]
rows:
  Perfectionist: [Resentment, Perfection, "To find fault, and excuse your own", Anger, Serenity]
  Helper: [Flattery, "Freedom, Will", To steer others while claiming to want nothing, Pride, Humility]
  Performer: [Vanity, "Hope, Law", To outshine everyone at any cost, Deceit, "Truthfulness, Authenticity"]
  Individualist: [Melancholy, Origin, To look for yourself in daydreams, Envy, Equanimity]
  Observer: [Stinginess, "Omniscience, Transparency", To study life instead of living it, Avarice, Non-Attachment]
  Loyalist: [Cowardice, Faith, To waver until someone says all is well, Fear, Courage]
  Enthusiast: [Planning, "Wisdom, Plan", To chase happiness over the next hill, Gluttony, Sobriety]
  Challenger: [Vengeance, Truth, To believe that you need nobody, Lust, Innocence]
  Peacemaker: [Indolence, Love, To give way rather than quarrel, Sloth, Action]
