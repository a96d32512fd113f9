// A book with one widget of each kind on one page.

module.exports = {
  "book.toml": 'title = "Vale"\n',
  "content/index.md":
    "# Vale\n\nWalk 2d6 miles, or [rest](rest.md).\n\n![[omens]]\n\n![[toll]]\n\n![[night]]\n\n![[hero]]\n\n![[vale]]\n",
  "content/rest.md":
    "# Rest\n\nSleep mends you.\n\n## Sounds (d4)\n\n1. A drum\n2. A bell\n3. A horn\n4. A cry\n\n## Weather\n\nRoll d6.\n\n| Summer | Winter | Sky |\n|---|---|---|\n| 1-5 | 1 | Sun |\n| 6 | 2-6 | Snow |\n",
  "content/omens.yaml": 'title: Omens\ndice: d4\nrows: [Smoke, Thunder, Frost, "${1d100} crows"]\n',
  "content/toll.yaml":
    "title: Toll\ndice: d6\nmodifier: 0-3\nrows:\n  1-3: Nothing\n  4-7: A coin\n  8-9: Your horse\n",
  "content/night.yaml":
    "title: Night\nstate:\n  count: { start: 0 }\nsteps:\n  - ask: watch = 1\n  - set: count = count + watch\n  - say: Night ${count}, with ${1d100} stars.\n",
  "content/hero.yaml": "title: Hero\nsteps:\n  - ask: might = 1d100\n  - ask: wits = 1d100\n",
  "content/vale.yaml":
    "legend: { F: Forest, H: Hills }\nmap: |\n  F F\n  F H\nstart: A1\nsteps:\n  - say: You reach ${hex}.\n",
};
