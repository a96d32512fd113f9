//! Where things fall on the pages of a PDF.

use crate::pdf::{page_of, pages};
use crate::pictures::ISLE;
use crate::press::words;
use crate::support::{Expect, Folder, book};

/// A picture that has the shape of a page.
const UPRIGHT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 148 210"/>"#;

/// Paragraphs of one line each.
fn lines(mark: &str, count: usize) -> String {
    (1..=count).map(|n| format!("{mark}{n}x\n\n")).collect()
}

fn table(mark: &str, rows: usize, text: &str) -> String {
    let body: String = (1..=rows).map(|n| format!("| {n} | {mark}{n}x {text} |\n")).collect();
    format!("| d{rows} | Entry |\n|-|-|\n{body}\n")
}

/// The text of each page of `t.pdf`, which must have been printed once and with no warning.
fn printed(folder: &Folder) -> Vec<String> {
    folder.run("pdf --deny-warnings --out t.pdf").exits(0).stderr.lacks("pass 2");
    pages(folder, "t.pdf", "")
}

fn place(folder: &Folder, text: &[String], word: &str) -> [f32; 4] {
    words(folder, "t.pdf", page_of(text, word)).into_iter().find(|(_, own)| own == word).unwrap().0
}

#[test]
fn tables_stand_abreast_stay_whole_and_turn_sideways() {
    let sentence = "is an entry that runs on for most of a line of the page";
    let wide = |cell: &dyn Fn(u32) -> String| (1..=9).map(cell).collect::<String>() + "|\n";
    let rows: String = (1..=45).map(|row| wide(&|n| format!("| Broadest{row}c{n}x "))).collect();
    let text = format!(
        "# A\n\n## Coat\n\n{}## Tail\n\n{}## More\n\n{}## Finds\n\n{}## Vast\n\n{}{}{rows}\nAfter.\n",
        table("Coat", 4, ""),
        table("Tail", 6, ""),
        lines("Line", 5),
        table("Find", 24, sentence),
        wide(&|n| format!("| Head{n} ")),
        wide(&|_| "|-".into()),
    );
    let folder = book(&[("a.md", &text), ("b.md", "# B\n")]);
    let text = printed(&folder);
    let on = |words: &str| page_of(&text[3..text.len() - 1], words);
    let [coat, tail] = ["Coat1x", "Tail1x"].map(|word| place(&folder, &text, word));
    assert!((coat[1] - tail[1]).abs() < 1.0 && tail[0] > coat[0] + 100.0, "{coat:?} {tail:?}");
    assert_eq!([on("Finds"), on("Find1x"), on("Find24x")], [on("Line5x") + 1; 3]);

    (1..=45).for_each(|row| (1..=9).for_each(|n| _ = on(&format!("Broadest{row}c{n}x"))));
    let [first, last] = ["Broadest1c1x", "Broadest1c9x"].map(|word| place(&folder, &text, word));
    assert!((first[0] - last[0]).abs() < 1.0 && first[1] > last[1] + 300.0, "{first:?} {last:?}");
    assert!(on("Vast") == on("Broadest1c1x") && on("Broadest45c1x") > on("Vast"));
    text[page_of(&text, "Broadest45c1x") - 1].has("Head9");
}

#[test]
fn only_a_chapter_that_spills_a_few_lines_is_tightened() {
    let chapters =
        [("A", 12), ("B", 25), ("C", 40)].map(|(name, count)| format!("# {name}\n\n{}", lines(name, count)));
    let folder = book(&[("a.md", &chapters[0]), ("b.md", &chapters[1]), ("c.md", &chapters[2])]);
    let text = printed(&folder);
    assert_eq!(page_of(&text, "B25x"), page_of(&text, "B1x"));
    let [short, spilling, long] = ["A", "B", "C"].map(|name| {
        place(&folder, &text, &format!("{name}11x"))[1] - place(&folder, &text, &format!("{name}1x"))[1]
    });
    assert!(spilling < short - 2.0 && (long - short).abs() < 1.0, "{short} {spilling} {long}");
}

#[test]
fn breaks_blocks_and_plates_hold_in_one_column_and_in_two() {
    for (columns, filler, kept) in [(1, 18, 14), (2, 55, 22)] {
        let text = format!(
            "# A\n\nOpening\n\n:::columns\nWest\n\n\\column\n\nEast\n:::\n\n<!-- pagebreak -->\n\n{}:::keep\n{}:::\n\n\
             \\newpage\n\nBefore\n\n![An isle](isle.svg \"Caption\"){{.full}}\n\n{}",
            lines("Line", filler),
            lines("Kept", kept),
            lines("After", 90),
        );
        let settings = format!("[print]\npaper = \"a5\"\ncolumns = {columns}\n");
        let folder = book(&[("book.toml", &settings), ("a.md", &text), ("isle.svg", UPRIGHT)]);
        let text = printed(&folder);
        let on = |words: &str| page_of(&text, words);
        let [west, east] = ["West", "East"].map(|word| place(&folder, &text, word));
        assert!((west[1] - east[1]).abs() < 1.0 && east[0] > west[2]);
        assert_eq!(on("Line1x"), on("Opening") + 1);
        assert_eq!([on("Kept1x"), on(&format!("Kept{kept}x")), on("Before") - 1], [on("Line1x") + 1; 3]);
        assert_eq!((on("After9x"), text[on("Before")].as_str()), (on("Before"), "Caption"));
        assert!((1..=90).map(|n| on(&format!("After{n}x"))).is_sorted() && on("After90x") > on("Caption"));
    }
}

#[test]
fn page_numbers_are_true_even_where_the_script_cannot_tell_them() {
    let first = format!("# A\n\nSee [[b#Far]].\n\n{}", lines("Line", 30));
    let folder = book(&[("book.toml", ""), ("a.md", &first), ("b.md", "# B\n\n## Far\n\nTarget\n")]);
    // Chapters that run on, and then far more pages than the text would seem to need.
    for style in [
        "article{break-before:auto!important;page:auto!important}",
        "article p{break-after:page;height:250vh}",
    ] {
        folder.write("templates/head.html", format!("<style>{style}</style>"));
        folder.run("pdf --out t.pdf").exits(0).says("pass 2");
        let text = pages(&folder, "t.pdf", "");
        text[page_of(&text, "See") - 1].has(&format!("Far (p. {})", page_of(&text, "Target")));
    }
}

#[test]
fn a_booklet_ends_with_its_back_cover() {
    let face = |words: &str| ISLE.replace("/>", &format!("><text x=\"99\" y=\"99\">{words}</text></svg>"));
    let settings = "title = \"T\"\n[print]\ncover = \"front.svg\"\nback_cover = \"back.svg\"\n";
    let folder =
        book(&[("book.toml", settings), ("a.md", "# A\n"), ("b.md", "# B\n"), ("c.md", "# C\n\nLast\n")]);
    folder.write("front.svg", face("Front"));
    folder.write("back.svg", face("Back"));
    folder.run("pdf --booklet").exits(0).says("3 sheets");
    let left = pages(&folder, "t-booklet.pdf", "-x 0 -y 0 -W 420 -H 595 ");
    assert_eq!(left[..2], ["Back", ""]);
    pages(&folder, "t-booklet.pdf", "-x 420 -y 0 -W 420 -H 595 ")[0].has("Front");
}

#[test]
fn the_contents_have_a_depth_and_each_index_a_switch() {
    let folder = book(&[
        ("a.md", "---\nterms: [Luck]\n---\n# A\n\nLuck is a score.\n\n## Second\n\n### Third\n\n![[t]]\n"),
        ("b.md", "# B\n"),
        ("t.yaml", "dice: d2\nrows: [Ebb, Flood]\n"),
    ]);
    let marks = ["id=\"contents\"", "#p1-second", "#p1-third", "id=\"tables\"", "id=\"glossary\""];
    for (settings, expected) in [
        ("", [true, true, false, true, true]),
        ("contents_depth = 3\ntable_index = false", [true, true, true, false, true]),
        ("contents_depth = 1\nterm_index = false", [true, false, false, true, false]),
        ("contents_depth = 0", [false, false, false, true, true]),
    ] {
        folder.write("book.toml", format!("[print]\n{settings}\n"));
        folder.run("build").exits(0);
        assert_eq!(marks.map(|mark| folder.read("site/print.html").contains(mark)), expected, "{settings}");
    }
}

#[test]
fn a_form_is_printed_only_if_it_says_something() {
    let silent = "title: Ledger\nsteps:\n  - ask: coins = 3\n";
    let folder = book(&[
        ("a.md", "# A\n\n![[ledger]]\n\n![[age]]\n"),
        ("ledger.yaml", silent),
        ("leftover.yaml", silent),
        ("age.yaml", "title: Years\nsteps:\n  - let: age = 16 + 2d6\n"),
    ])
    .built();
    folder.read("site/print.html").has("Years").lacks("Ledger").lacks("More tables");
    folder.read("site/a.html").has("Ledger");
}

#[test]
fn a_list_that_a_plate_or_a_break_cuts_goes_on_with_its_numbers() {
    let text = "# A\n\n3. Ant\n4. Bee\n\n   \\page\n\n   Wasp\n5. Cat\n\n   ![](face.svg){.full}\n6. Dog\n";
    let text = printed(&book(&[("a.md", text), ("face.svg", UPRIGHT)]));
    let words = text[page_of(&text, "Ant") - 1..].join(" ");
    let marked: Vec<_> = words.split(' ').filter(|word| word.ends_with('.') || word.len() > 2).collect();
    marked.join(" ").has("3. Ant 4. Bee Wasp 5. Cat 6. Dog");
}

#[test]
fn dice_stay_whole_after_a_word_that_runs_leftwards() {
    let folder = book(&[("a.md", "# A\n\nRoll שלום 2d6 now.\n")]);
    let page = page_of(&printed(&folder), "Roll");
    assert!(words(&folder, "t.pdf", page).iter().any(|(_, word)| word == "2d6"));
}
