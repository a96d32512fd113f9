// A book with a table of each kind, and a reader's hands on its rollers.

const tale = (number) =>
  `  - Tale ${number} is of a ferry that crossed by night, and of the long quarrel over who should pay for it at dawn, which the miller tells in one way and the ferryman in quite another.\n`;

const BOOK = {
  "book.toml": 'title = "Wilds"\n',
  "content/index.md": "# Home\n\nYou are 16+5d6 years old, with d6/2 friends, PER-1 and a save of 10+.\n",
  "content/colours.yaml": "title: Colours\ndice: d2\nrows: [red, green]\n",
  "content/omens.yaml": `title: Omens
dice: d4
rows:
  1-3:
    text: A <b>\${colours}</b> light, as at [home](index.md).
    then: colours
  4: "\${2d6} *crows*"
`,
  "content/paths.yaml": "title: Paths\ndice: d66\nlayout: grid\nrows:\n  11-26: Road\n  31-46: Bog\n  51-66: Scree\n",
  "content/tales.yaml": `title: Tales\ndice: d100\nrows:\n${Array.from({ length: 100 }, (_, index) => tale(index + 1)).join("")}`,
  "content/watches.yaml":
    "title: Watches\ndice: d2\nrows:\n  1-2:\n    text: Dusk falls.\n    then:\n      - run: night\n",
  "content/night.yaml":
    "title: Night\nstate:\n  count: { start: 0 }\nsteps:\n  - set: count = count + 1\n  - say: Night ${count}.\n",
  "content/camp.md":
    "# Camp\n\n![[colours]]\n\n![[night]]\n\nTable: Prices\n\n| Item | Cost |\n|---|---|\n| [Rope](rules/wilds.md) | 1d4 coins |\n",
  "content/rules/wilds.md": `# Wilds

A day's march is 2d6 miles.

![[omens]]

![[paths]]

![[watches]]

## Weather

Roll d6.

| Summer | Winter | Sky |
|---|---|---|
| 1-5 | 1 | Sun |
| 6 | 2-6 | Snow |

## Toll

| d6+ | Price |
|---|---|
| 1-3 | Nothing |
| 4-7 | A coin |
| 8-9 | Your horse |

## Inns

| d4 | Name | Host |
|---|---|---|
| 1 | The Bell | Ada |
| 2 | The Oar | Bran |
| 3 | The Hart | Col |
| 4 | The Key | Dara |

## Birds

| d4 | Bird | d4 | Bird |
|---|---|---|---|
| 1 | Crow | 3 | Heron |
| 2 | Owl | 4 | Wren |

## Moods

| d4 | 1 | 2 | 3 | 4 |
|---|---|---|---|---|
| Mood | Calm | Glad | Sour | Wary |

## Sounds

Roll 1d4:

1. A drum
2. A bell
3. A horn
4. A cry

## Roll of honour

| d2 | Knight |
|---|---|
| 1 | Eda |
| 2 | Finn |

![[tales]]
`,
};

class Table {
  constructor(page, id) {
    this.figure = page.locator(`figure[data-table="${id}"]`);
    this.status = this.figure.getByRole("status");
  }

  roll() {
    return this.figure.getByRole("button", { name: /^Roll/ }).click();
  }

  /** The result and where it led, without the rolls that are inside its words. */
  said() {
    return this.status.locator(".line:not(.nested) .said, .trail > .said").allTextContents();
  }

  lit() {
    return this.figure.locator(".lit").allTextContents();
  }

  async openOptions() {
    const panel = this.figure.locator(".options");
    if (!(await panel.isVisible())) await this.figure.getByRole("button", { name: /^Options/ }).click();
    await panel.waitFor();
  }

  async check(option) {
    await this.openOptions();
    await this.figure.getByLabel(option).check();
  }

  /** Types in real dice. */
  async enter(faces) {
    await this.openOptions();
    await this.figure.getByLabel("Real dice").fill(faces);
    await this.figure.getByLabel("Real dice").press("Enter");
  }
}

/** Where the text, each cell and each Roll button stand on the page. */
function boxes(page) {
  return page.evaluate(() => {
    scrollTo(0, 0);
    return Array.from(document.querySelectorAll("main :is(h2, td, li, .roll, .dice), .text > p, footer"), (element) => {
      const { x, width } = element.getBoundingClientRect();
      const { y, height } = (element.matches(".dice") ? element.closest("p, td") : element).getBoundingClientRect();
      return [x, y, width, height].map(Math.round).join();
    });
  });
}

module.exports = { BOOK, Table, boxes };
