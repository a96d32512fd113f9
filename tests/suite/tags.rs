//! The PDF's tags for screen readers, as poppler reads them.

use crate::pdf::{poppler, rulebook};
use crate::support::{Expect, Folder, book};

const MOON: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>"#;

/// The tags in reading order, such as `P(One Span(two))`.
fn tags(folder: &Folder) -> String {
    folder.run("pdf --out book.pdf").exits(0);
    let (mut tags, mut open) = (String::new(), 0);
    for line in poppler(folder, "pdfinfo", "-struct-text book.pdf").lines() {
        let (words, depth) = (line.trim_start(), line.chars().take_while(|it| *it == ' ').count() / 2);
        if words.starts_with('/') || words.starts_with("Object") {
            continue;
        }
        tags += &")".repeat(open - depth);
        open = depth + usize::from(!words.starts_with('"'));
        match words.strip_prefix('"') {
            Some(text) => tags += text.trim_end_matches('"'),
            None => tags.extend(words.split([' ', ':']).take(1).chain(["("])),
        }
    }
    tags + &")".repeat(open)
}

#[test]
fn every_entry_is_read_once_and_no_running_head_or_repeated_header() {
    let tags = tags(&rulebook(""));
    tags.has("H2(Near)").has("P(Tea is served.)").lacks("MOOR").lacks("PERILS");
    let rows = (1..=100).map(|n| format!("TD(Long{n}x is an entry that runs on for most of a line)"));
    let narrow = (1..=40).map(|n| format!("(Narrow{n}x)"));
    for entry in rows.chain(narrow).chain(["TH(Peril met)".to_owned()]) {
        assert_eq!(tags.matches(&entry).count(), 1, "{entry} in {tags}");
    }
}

#[test]
fn text_keeps_its_order_and_its_meaning() {
    let text = "# Rules\n\nOne **two** *three* [four](https://example.org/) five.\n\n\
        ![A moon](moon.svg \"Rising\"){.right width=30%}\n\nBeside it.\n\n\
        1. Outer\n   - Inner\n\n   Again\n\n\
        | Arm | Cost |\n|-|-|\n| Axe | |\n| Bow | 9 |\n\n\
        <p style=\"opacity:0.5\">Faint <b>words</b></p>\n\n<p lang=\"fr\">Bonjour</p>\n";
    let folder = book(&[("rules.md", text), ("moon.svg", MOON)]);
    tags(&folder)
        .has("P(One Span(two) Span(three) Link(four (https://example.org/)) five.)")
        .has("Div(Figure()Caption(Rising))P(Beside it.)")
        .has("L(LI(Lbl(1. )LBody(P(Outer)L(LI(LBody(Inner)))P(Again))))")
        .has("Table(TR(TH(Arm)TH(Cost))TR(TD(Axe)TD())TR(TD(Bow)TD(9)))")
        .has("P(Faint Span(words))");
    poppler(&folder, "pdfinfo", "-struct book.pdf").has("/Scope /Column");
    let pdf = lopdf::Document::load(folder.path("book.pdf")).unwrap();
    let all = |key: &[u8]| -> Vec<String> {
        let elements = pdf.objects.values().filter_map(|it| it.as_dict().ok()).filter(|it| it.has(b"P"));
        elements.filter_map(|it| lopdf::decode_text_string(it.get(key).ok()?).ok()).collect()
    };
    assert_eq!((all(b"Alt"), all(b"Lang")), (vec!["A moon".to_owned()], vec!["fr".to_owned()]));
    let links = pdf.page_iter().flat_map(|page| pdf.get_page_annotations(page).unwrap_or_default());
    let is_tagged: Vec<bool> = links.map(|link| link.has(b"StructParent")).collect();
    assert!(!is_tagged.is_empty() && !is_tagged.contains(&false), "{is_tagged:?}");
}

#[test]
fn a_cell_that_spans_rows_keeps_its_words() {
    let table = "<table><tr><td rowspan=2>Troll</td><td>one</td></tr><tr><td>two<br>three</td></tr></table>";
    tags(&book(&[("a.md", &format!("# A\n\n{table}\n"))])).has("TR(TD(Troll)TD(one))");
}

#[test]
fn words_in_no_box_are_still_read() {
    let style = "<style>body { width: 50% } html::after { content: 'Stray'; position: absolute; top: 9em; right: 0 }</style>";
    let folder =
        book(&[("book.toml", ""), ("content/a.md", "# A\n\nSome words.\n"), ("templates/head.html", style)]);
    tags(&folder).has("Stray").has("P(Some words.)");
}

#[test]
fn a_turned_table_is_read_row_by_row() {
    let row = |cell: &dyn Fn(u32) -> String| (1..=9).map(cell).collect::<String>() + "|\n";
    let rows: String = (1..=45).map(|down| row(&|across| format!("| Broadest{down}c{across}x "))).collect();
    let text = format!("# A\n\n{}{}{rows}", row(&|n| format!("| Head{n} ")), row(&|_| "|-".into()));
    let tags = tags(&book(&[("a.md", &text)]));
    for down in 1..=45 {
        tags.has(&(2..=9).map(|across| format!("TD(Broadest{down}c{across}x)")).collect::<String>());
    }
}

#[test]
fn a_line_from_right_to_left_is_read_from_the_right() {
    let text = format!("# A\n\n{}\n", "א **ב** ג *ד* ".repeat(30));
    // A cover is wider than the text of the other pages, which moves their left edge.
    let settings = "language = \"he\"\n[print]\ncover = \"moon.svg\"\n";
    let folder = book(&[("book.toml", settings), ("a.md", &text), ("moon.svg", MOON)]);
    tags(&folder).replace(' ', "").has(&format!("P({})", "אSpan(ב)גSpan(ד)".repeat(30)));
}

#[test]
fn a_book_whose_own_script_tells_no_tags_has_the_browsers() {
    let folder = book(&[
        ("book.toml", ""),
        ("content/a.md", "# A\n\nSome words.\n\n**Bold**\n"),
        ("static/print.js", "// Nothing.\n"),
    ]);
    tags(&folder).has("P(NonStruct(Some words.))").has("Bold");
}
