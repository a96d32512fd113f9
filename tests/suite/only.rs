//! `only`, `hidden`, `:::web` and `:::print`.

use crate::support::{Expect, Folder, book};

/// The text of every file of the site but the print page.
fn web(folder: &Folder) -> String {
    let files = walkdir::WalkDir::new(folder.path("site")).into_iter().map(Result::unwrap);
    let files = files.filter(|file| file.file_type().is_file() && file.file_name() != "print.html");
    files.map(|file| String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).into_owned()).collect()
}

/// Every word that is for `medium` alone starts with `mark`.
fn book_with(medium: &str, mark: &str) -> Folder {
    let index = format!(
        "# Home\n\nSee [[extra|one]], [[#Aside|two]] and [[solo#2|three]].\n\n:::{medium}\n## Aside\n\n\
         {mark}block[^1]\n\n| d2 | {mark}head |\n|-|-|\n| 1 | a |\n| 2 | b |\n:::\n\n![[solo]]\n\n[^1]: {mark}note\n"
    );
    book(&[
        ("index.md", &index),
        (
            "extra.md",
            &format!(
                "---\nonly: {medium}\nterms: [{mark}term]\n---\n# {mark}page\n\nA {mark}term.\n\n![[both]]\n"
            ),
        ),
        ("last.md", "# Last\n\n![[both]]\n\nBack to [[both]].\n"),
        ("solo.yaml", &format!("only: {medium}\ntitle: {mark}table\ndice: d2\nrows: [Ebb, Flood]\n")),
        ("both.yaml", "dice: d2\nrows: [Crow, Calm]\n"),
    ])
    .built()
}

#[test]
fn what_is_for_the_web_is_not_printed() {
    let folder = book_with("web", "Zweb");
    web(&folder).has("Zwebblock").has("Zwebnote").has("Zwebpage").has("Zwebtable");
    let print = folder.read("site/print.html");
    print.lacks("Zweb").lacks("Aside").has("See <a>one</a>, <a>two</a> and <a>three</a>.");
    print.has("href=\"#p2-table.both\"").has("id=\"p2-table.both\"");
}

#[test]
fn what_is_for_print_is_not_on_the_site() {
    let folder = book_with("print", "Zprint");
    folder.read("site/print.html").has("Zprintblock").has("Zprintnote").has("Zprintpage").has("Zprinttable");
    web(&folder).lacks("Zprintblock").lacks("Zprintnote").lacks("Zprintpage").lacks("extra.html");
    folder.read("site/index.html").lacks("Zprint").has("See <a>one</a>, <a>two</a> and <a>three</a>.");
    folder.read("site/tables.html").lacks("Zprint").has("last.html#table.both");
    folder.run("roll solo --dice 2").exits(0).says("Flood");
}

#[test]
fn a_hidden_table_still_serves_others() {
    let folder = book(&[
        ("index.md", "# Home\n\n![[loot]]\n"),
        ("loot.yaml", "dice: d2\nrows:\n  1: Nothing\n  2: A ${metals} ring\n"),
        ("metals.yaml", "title: Scaffolding\nhidden: true\ndice: d2\nrows: [Tin, Gold]\n"),
        ("helper.yaml", "title: Scaffolding\nhidden: true\nsteps:\n  - let: n = 1d6\n"),
    ])
    .built();
    assert!(!folder.has("site/more.html"));
    folder.read("site/print.html").lacks("Gold");
    folder.read("site/tables.html").lacks("Scaffolding");
    folder.read("site/index.html").has("Gold");
    folder.run("roll loot --dice 2,2").says("A Gold ring");
}

#[test]
fn faults_are_found_in_what_is_left_out() {
    let folder = book(&[
        ("a.md", "---\nonly: print\n---\n[[nowhere]]\n"),
        ("b.md", "---\ntitle: B\nonly: paper\n---\n"),
        ("c.yaml", "dice: d2\nrows: [A, B]\nhidden: maybe\n"),
    ]);
    let expected =
        ["error[dead-link] a.md:4", "error[unknown-value] b.md:3", "error[unknown-value] c.yaml:3"];
    assert_eq!(folder.faults(), expected);
}

#[test]
fn a_block_that_hides_text_and_is_never_closed_is_told() {
    let folder = book(&[
        ("a.md", "# A\n\n:::web\nTap.\n\n## Combat\n"),
        ("b.md", "# B\n\n:::print\nRoll. :::\n\nAfter.\n"),
        ("c.md", "# C\n\n:::web\n:::note\nOne fence closes only the note.\n:::\n"),
        (
            "d.md",
            "# D\n\n:::web\n:::note\nIn.\n:::\n:::\n\n- :::print\n  In.\n  :::\n\n:::note\nStill shown.\n",
        ),
    ]);
    assert_eq!(folder.faults(), ["a", "b", "c"].map(|page| format!("warning[unclosed-block] {page}.md:3")));
}
