//! `pdf --press`, `--cards` and the type of a PDF.

use std::process::Command;

use lopdf::Document;

use crate::pdf::{page_of, pages, poppler};
use crate::pictures::png;
use crate::support::{Expect, Folder, Ran, book, repository};

const FACE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 49 74"><path d="M0 0h49v74H0z"/></svg>"#;

/// A box of one page, in whole points.
fn boxed(folder: &Folder, file: &str, page: usize, name: &str) -> Vec<i32> {
    let info = poppler(folder, "pdfinfo", &format!("-box -f {page} -l {page} {file}"));
    let sides = info.lines().find_map(|line| line.split_once(name)).unwrap().1.split_whitespace().skip(1);
    sides.map(|side| side.parse::<f32>().unwrap().round() as i32).collect()
}

/// The left, top, right and bottom of each word on a page, and the word.
pub fn words(folder: &Folder, file: &str, page: usize) -> Vec<([f32; 4], String)> {
    let boxes = poppler(folder, "pdftotext", &format!("-bbox -f {page} -l {page} {file} -"));
    let word = |line: &str| {
        let parts: Vec<&str> = line.split('"').collect();
        ([1, 3, 5, 7].map(|at| parts[at].parse().unwrap()), parts[8][1..].replace("</word>", ""))
    };
    boxes.lines().filter(|line| line.contains("<word ")).map(word).collect()
}

#[test]
fn a_printer_gets_an_interior_and_a_cover() {
    let text =
        "Travellers cross the moor by night, and see [[b]] or [a site](https://example.org). ".repeat(60);
    let folder = book(&[
        (
            "book.toml",
            "title = \"Moor\"\n[print]\npaper = \"6x9in\"\ncover = \"face.svg\"\npage_thickness = \"1pt\"\ntable_index = false\n",
        ),
        ("a.md", &format!("# A\n\n{text}\n\n![A moor](face.svg){{.full}}\n")),
        ("b.md", "# B\n\n| d2 | Sky |\n|-|-|\n| 1 | Rain |\n| 2 | Sun |\n"),
        ("face.svg", FACE),
    ]);
    folder
        .run("pdf --press --deny-warnings --out f.pdf")
        .exits(0)
        .says("0 warnings")
        .says("spine of 0.111 in");
    let text = pages(&folder, "f.pdf", "");
    assert_eq!((text.len(), text[0].as_str(), text[7].as_str()), (8, "Moor", ""));
    text[3].has(&format!("see b (p. {})", page_of(&text, "Rain")));
    for page in 1..=8 {
        assert_eq!(boxed(&folder, "f.pdf", page, "BleedBox"), [0, 0, 450, 666]);
        assert_eq!(boxed(&folder, "f.pdf", page, "TrimBox"), [9, 9, 441, 657]);
        for ([left, top, right, bottom], word) in words(&folder, "f.pdf", page) {
            assert!(left.min(top) >= 45.0 && right <= 405.0 && bottom <= 621.0, "`{word}` on page {page}");
        }
    }
    let document = Document::load(folder.path("f.pdf")).unwrap();
    assert!(document.page_iter().all(|page| !document.get_dictionary(page).unwrap().has(b"Annots")));
    let operators = String::from_utf8(document.get_page_content(document.get_pages()[&5])).unwrap();
    operators.has("0 G 0 g").lacks(" rg");
    poppler(&folder, "pdffonts", "f.pdf").has("LibertinusSerif").lacks("Type 3").lacks(" no ");

    // The plate is black to the very edge of the bleed.
    let plate = page_of(&text, "Rain") - 1;
    poppler(&folder, "pdftoppm", &format!("-gray -r 36 -singlefile -f {plate} f.pdf plate"));
    assert!(std::fs::read(folder.path("plate.pgm")).unwrap()[20..].iter().all(|&shade| shade < 200));

    assert_eq!(pages(&folder, "f-cover.pdf", ""), [""]);
    assert_eq!(boxed(&folder, "f-cover.pdf", 1, "MediaBox"), [0, 0, 2 * 441 + 8, 666]);
}

#[test]
fn a_thick_book_has_a_wider_gutter_and_words_on_its_spine() {
    let settings = "title = \"Tome\"\n[print]\npaper = \"6x9in\"\ncover = \"face.svg\"\n\
        inner_bleed = false\nblank_last_page = true\ncontents_depth = 0\n";
    let folder = book(&[("book.toml", settings), ("face.svg", FACE)]);
    let mut gutters = Vec::new();
    for (leaves, total) in [(2, 8), (150, 156)] {
        folder.write("a.md", format!("# A\n\n{}", "Leaf\n\n\\page\n\n".repeat(leaves)));
        folder.run("pdf --press --out f.pdf").exits(0).says(&format!("{total} pages")).says("page_thickness");
        assert_eq!(boxed(&folder, "f.pdf", 3, "TrimBox"), [0, 9, 432, 657]);
        assert_eq!(boxed(&folder, "f.pdf", 4, "TrimBox"), [9, 9, 441, 657]);
        gutters.push(words(&folder, "f.pdf", 3).iter().find(|(_, word)| word == "Leaf").unwrap().0[0]);
        assert_eq!(pages(&folder, "f-cover.pdf", "")[0].contains("Tome"), total > 80);
    }
    assert!((gutters[1] - gutters[0] - 9.0).abs() < 1.0, "{gutters:?}");
}

#[test]
fn the_preflight_gives_each_fault_its_page_and_line() {
    let page = "# A\n\nSound words.\n\n![Coarse](coarse.png){width=100%}\n\n![Fine](fine.png){width=20%}\n\n\\page\n\n\
        ## Later\n\nSound words,\nand a \u{e123} sign.\n\n<p style=\"font-size:6pt\">Tiny print</p>\n\n\
        <p style=\"margin-left:-15mm\">Stray line</p>\n\n![[t]]\n";
    let folder = book(&[
        ("book.toml", "html = \"trusted\"\n[print]\ncover = \"coarse.png\"\n"),
        ("a.md", page),
        ("t.yaml", "dice: d2\nrows:\n  1: Plain ♠ → ½\n  2: Odd \u{e124}\n"),
    ]);
    ["coarse.png", "fine.png"].iter().for_each(|name| folder.write(name, png(400, 100)));
    let said = folder.run("pdf --press --deny-warnings --out f.pdf").exits(1).says("7 warnings").stderr;
    assert!(!folder.has("f.pdf") && !folder.has("f-cover.pdf"));
    for (message, place) in [
        ("page 4: `coarse.png` prints at 87 ppi", "a.md:5:"),
        ("page 5: the book's font lacks `\u{e123}` (U+E123)", "a.md:14:"),
        ("page 5: type of 6.0 pt", "a.md:16:"),
        ("page 5: this runs outside the safe area", "a.md:18:"),
        ("page 5: the book's font lacks `\u{e124}`", "t.yaml:4:"),
        ("the cover: `coarse.png` prints at 67 ppi", "book.toml:3:"),
        ("the cover: `coarse.png` has not the shape", "book.toml:3:"),
    ] {
        said.has(message).split_once(message).unwrap().1.lines().nth(1).unwrap().has(place);
    }
    folder.run("pdf --press --out f.pdf").exits(0).says("Preflight: 7 warnings");
}

#[test]
fn any_pdf_tells_of_a_cropped_plate_and_of_a_table_that_cannot_fit() {
    let row = |cell: &str| format!("| {cell} ").repeat(30) + "|\n";
    let text = format!(
        "# A\n\n![](broad.png){{.full}}\n\n![](tall.png){{.full}}\n\n{}{}{}",
        row("Heading"),
        row("-"),
        row("1234567")
    );
    let folder = book(&[("a.md", &text)]);
    folder.write("broad.png", png(296, 210));
    folder.write("tall.png", png(200, 300));
    let said = folder.run("pdf --deny-warnings --out f.pdf").exits(1).stderr;
    said.has("`broad.png` loses 50%").has("a.md:3:").lacks("tall.png");
    said.has("warning[wide-table]").has("a.md:7:");
}

#[test]
fn the_themes_own_type_passes_the_preflight_in_two_narrow_columns() {
    let folder = book(&[]);
    Ran::of(Command::new("cp").arg("-r").arg(repository().join("content")).arg(folder.path(""))).exits(0);
    let settings = std::fs::read_to_string(repository().join("book.toml")).unwrap();
    folder.write("book.toml", settings.replace("[print]", "[print]\ncolumns = 2"));
    folder.run("pdf --press --paper a5 --deny-warnings --out f.pdf").exits(0);
}

#[test]
fn words_are_hyphenated_in_the_books_language_and_can_still_be_found() {
    let text = "Die Donaudampfschifffahrt beginnt am Gebirgsausläufer, wenn Wanderungen enden. ".repeat(20);
    let folder = book(&[
        ("book.toml", "title = \"T\"\nlanguage = \"de\"\n"),
        ("a.md", &format!("# A\n\nEr rief \"*Halt*, 'Freund'\" und geht's 10' `\"roh\"`.\n\n{text}\n")),
    ]);
    folder.run("pdf").exits(0);
    poppler(&folder, "pdftotext", "-raw t.pdf -").has("-\n").lacks("\u{ad}");
    pages(&folder, "t.pdf", "")[3].has(text.trim()).has("rief „Halt, ‚Freund‘“ und geht’s 10′ \"roh\".");
    folder.write("book.toml", "title = \"T\"\nlanguage = \"de\"\n[print]\nhyphenate = false\n");
    folder.run("pdf").exits(0);
    poppler(&folder, "pdftotext", "-raw t.pdf -").lacks("-\n");
}

#[test]
fn the_authors_fonts_set_the_site_and_the_pdf() {
    let settings =
        "title = \"T\"\n[fonts]\ntext = { regular = \"my fonts/text.ttf\" }\nheadings = \"head.ttf\"\n";
    let folder = book(&[("book.toml", settings), ("a.md", "# A\n\nWords and a ⅓ and ﬃ.\n")]);
    let fonts: Vec<&[u8]> = typst_assets::fonts().filter(|font| font.starts_with(b"\0\x01")).collect();
    folder.write("my fonts/text.ttf", fonts[3]);
    folder.write("head.ttf", fonts[2]);
    let folder = folder.built();
    folder.read("site/static/book.css").has("url(\"../my%20fonts/text.ttf\")").lacks("rollbook-");
    assert!(folder.has("site/my fonts/text.ttf") && folder.has("site/head.ttf"));
    folder.run("pdf --press --out f.pdf").exits(0).says("lacks `ﬃ`");
    poppler(&folder, "pdffonts", "-l 1 f.pdf").has("DejaVuSansMono-Oblique").lacks("Libertinus");

    folder.write("head.ttf", "PK an archive");
    folder.write("book.toml", settings.replace("text.ttf", "texts.ttf") + "[print]\nbleed = 3\n");
    let expected = ["error[dead-link] book.toml:3", "error[font] book.toml:4", "error[config] book.toml:6"];
    assert_eq!(folder.faults(), expected);
}

#[test]
fn cards_are_of_poker_size_and_lose_no_word() {
    let long: String = (1..=260).map(|n| format!("w{n}x ")).collect();
    let folder = book(&[
        ("book.toml", "title = \"T\"\n"),
        ("fates.yaml", "deck: playing\nrows:\n  ♠: Sword\n  ♥: Cup\n  ♦: Coin\n  ♣: Wand\n"),
        (
            "foes.yaml",
            &format!(
                "hidden: true\ndice: d2\ncolumns: [Name, Notes]\nrows:\n  1: [Rat, Small]\n  2: [Sage, {long}]\n"
            ),
        ),
    ]);
    folder.run("pdf --cards fates").exits(0).says("6 pages of a4");
    let text = pages(&folder, "t-fates-cards.pdf", "").join(" ");
    assert_eq!((text.matches("Cup").count(), text.matches("Q♦").count()), (13, 1));
    let found = words(&folder, "t-fates-cards.pdf", 1);
    let names: Vec<_> =
        found.iter().filter(|(_, word)| word.is_ascii() && word.len() > 2).map(|it| it.0).collect();
    let reach = |side: usize| {
        let places = || names.iter().map(|name| name[side]);
        (places().fold(0.0, f32::max) - places().fold(f32::MAX, f32::min)).round()
    };
    assert_eq!((names.len(), reach(0), reach(1)), (9, 2.0 * 180.0, 2.0 * 252.0));

    folder.run("pdf --cards foes --out f.pdf").exits(0).says("goes on to the next").says("foes.yaml:6");
    let text = pages(&folder, "f.pdf", "");
    (1..=260).for_each(|n| _ = page_of(&text, &format!("w{n}x")));
    folder.run("pdf --cards foe").exits(1).says("did you mean `foes`");
}
