title: The nine skills
key: Skill
columns: [Helps you to]
rows:
  Athletic: Run, climb, heave and outlast, in sport or in earnest
  Artistic: Sing, play, act and make things of beauty
  Intellectual: Know the answer, give sound counsel and treat the sick
  Magic: Work spells as the people of the Dream do
  Martial: Fight with fists or weapons, and lead others in battle
  Primal: Trust a hunch, read a stranger and refuse to break
  Skillful: Pick a lock, follow a trail, handle a boat and do other deft work
  Social: Make a speech, mind your manners and hear the news over a drink
  Lucidity: Remember that you are asleep, and bend the Dream because of it
