// Writes one synthetic rulebook three times over: for rollbook, for Hugo and for mdBook.
//
//     node benches/book.js PAGES DIR
//
// A page has 6 KB of prose from 4,000 invented words, five headings, five links to headings on
// other pages, a d66 table and a 2d6 table. Twenty pages make a chapter.

const fs = require("node:fs");
const path = require("node:path");

const VOCABULARY = 4000;
const CHAPTER = 20;
const SECTIONS = 5;

/** Numbers from 0 up to 1, the same for the same seed. */
function generator(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

function writer(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const syllable = () => pick([..."bdfghklmnprstvw", "ch", "sh", "tr", "bl"]) + pick([..."aeiou", "ai", "oo"]);
  const invented = new Set();
  while (invented.size < VOCABULARY) {
    invented.add(
      Array.from({ length: pick([1, 2, 2, 2, 3]) }, syllable).join("") + pick(["", "", "n", "s", "l", "rn"]),
    );
  }
  const byLength = [...invented].sort((a, b) => a.length - b.length);
  // As in a real language, a word's frequency falls with its rank, and short words rank first.
  const word = () => byLength[Math.floor(3 * (VOCABULARY / 3 + 1) ** random()) - 3];
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const phrase = (length) => capital(Array.from({ length }, word).join(" "));
  const paragraph = () => {
    let text = "";
    while (text.length < 565) text += `${phrase(8 + Math.floor(random() * 11))}. `;
    return text.trim();
  };
  const heading = () => `${capital(pick(byLength))} ${capital(pick(byLength))}`;
  return { pick, phrase, paragraph, heading };
}

function* files(count) {
  const { pick, phrase, paragraph, heading } = writer(generator(1));
  const pages = Array.from({ length: count }, (_, number) => ({
    chapter: `chapter-${Math.floor(number / CHAPTER) + 1}`,
    name: `page-${number + 1}`,
    headings: Array.from({ length: SECTIONS }, heading),
  }));
  const table = (dice, keys, length) =>
    [`| ${dice} | Result |`, "|---|---|", ...keys.map((key) => `| ${key} | ${phrase(length)} |`)].join("\n");
  const faces = [1, 2, 3, 4, 5, 6];
  const summary = ["# Summary", ""];
  for (const [number, { chapter, name, headings }] of pages.entries()) {
    const blocks = headings.flatMap((title, section) => {
      const other = pick(pages);
      const target = pick(other.headings.slice(1));
      const link = `[${target}](../${other.chapter}/${other.name}.md#${target.toLowerCase().replace(" ", "-")})`;
      return [
        ...(section > 0 ? [`## ${title}`] : []),
        paragraph(),
        `${paragraph()} See ${link}.`,
        ...(section === 2
          ? [
              table(
                "d66",
                faces.flatMap((tens) => faces.map((units) => tens * 10 + units)),
                4,
              ),
            ]
          : []),
        ...(section === 4 ? [table("2d6", [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], 6)] : []),
      ];
    });
    const [text, file] = [`${blocks.join("\n\n")}\n`, `${chapter}/${name}.md`];
    if (number % CHAPTER === 0) {
      summary.push(`- [${chapter}]()`);
      yield [`hugo/content/${chapter}/_index.md`, `---\ntitle: ${chapter}\nweight: ${number + 1}\n---\n`];
    }
    summary.push(`  - [${headings[0]}](${file})`);
    yield [`plain/${file}`, `# ${headings[0]}\n\n${text}`];
    yield [`mdbook/src/${file}`, `# ${headings[0]}\n\n${text}`];
    yield [`hugo/content/${file}`, `---\ntitle: ${headings[0]}\nweight: ${number + 1}\n---\n\n${text}`];
  }
  yield ["mdbook/src/SUMMARY.md", `${summary.join("\n")}\n`];
}

function writeBook(count, folder) {
  fs.cpSync(path.join(__dirname, "peers"), folder, { recursive: true });
  for (const [name, text] of files(count)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

module.exports = { writeBook };

if (require.main === module) {
  const [count, folder] = process.argv.slice(2);
  if (!folder) throw new Error("usage: node benches/book.js PAGES DIR");
  writeBook(Number(count), folder);
}
