//! `print.html` and the `[print]` section of `book.toml`.

use std::collections::HashSet;

use crate::support::{Expect, book};

fn values<'a>(html: &'a str, opening: &str) -> Vec<&'a str> {
    html.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn ids_are_unique_and_links_stay_inside() {
    let folder = book(&[
        ("a.md", "# A\n\n## Rest\n\n![[omens]]\n\n[[b#Rest]], [[omens#2]] and [all](tables.html).\n"),
        ("b.md", "# B\n\n## Rest\n\n![[omens]]\n\n[[a#Rest]]\n"),
        ("omens.yaml", "dice: d3\nrows: [Crow, Comet, Calm]\n"),
        ("tides.yaml", "dice: d2\nrows: [Ebb, Flood]\n"),
    ]);
    let html = folder.built().read("site/print.html");
    let ids = values(&html, " id=\"");
    assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{ids:?}");
    for target in values(&html, " href=\"#") {
        assert!(ids.contains(&target), "nothing has the id {target}");
    }
    html.has("href=\"#p1-table.omens.2\"").lacks("b.html").lacks("data-table");
}

#[test]
fn a_title_stays_text_in_a_running_head() {
    let html =
        book(&[("a.md", "---\ntitle: 'A \"b\" \\ </style>'\n---\nText.\n")]).built().read("site/print.html");
    html.has(r#"content:"A \000022 b\000022  \00005c  \00003c /style\00003e ""#);
}

#[test]
fn the_cover_is_copied_unless_it_is_missing() {
    let folder = book(&[
        ("book.toml", "[print]\ncover = \"art/my cover.svg\"\n"),
        ("content/a.md", "# A\n"),
        ("art/my cover.svg", "<svg/>"),
    ])
    .built();
    folder.read("site/print.html").has("src=\"art/my%20cover.svg\"");
    assert_eq!(folder.read("site/art/my cover.svg"), "<svg/>");
    folder.write("book.toml", "[print]\ncover = \"../cover.svg\"\n");
    assert_eq!(folder.faults(), ["error[dead-link] book.toml:2"]);
}

#[test]
fn wrong_settings_are_located() {
    let settings = "[print]\npaper = \"a6\"\ncolumns = 3\nbrowser = \"./run-me\"\nsheet = [\"omen\"]\n";
    let folder =
        book(&[("book.toml", settings), ("a.md", "# A\n"), ("omens.yaml", "dice: d2\nrows: [Crow, Calm]\n")]);
    let expected = [
        "error[unknown-value] book.toml:2",
        "error[unknown-value] book.toml:3",
        "error[unknown-key] book.toml:4",
        "error[unknown-table] book.toml:5",
    ];
    assert_eq!(folder.faults(), expected);
    folder.run("pdf").exits(1).says("did you mean `omens`");
}
