//! The text that search is given. `tests/browser/search.test.js` asks the questions.

use crate::support::{Folder, book};

const PAGE: &str = "\
# Tides

Before.

| d2 | Catch | Worth |
|---|---|---|
| 1 | *Eel*<br>pie &amp; ale | 3 |
| 2 | <table><tr><td>Crab</td><td>claw</td></tr></table> | 5 |

Between.

## Omens (d3)

1. Fog
2. Gull
3. Bell

After.
";

const TEXTS: [&str; 4] = [
    "Before.\nBetween.",
    "d2 · Catch · Worth\n1\t1 · Eel pie & ale · 3\n2\t2 · Crab · claw · 5",
    "After.",
    "1\tFog\n2\tGull\n3\tBell",
];

fn texts(book: Folder) -> Vec<String> {
    let script = book.built().read("site/search/text-0.js");
    let json = script.split_once(',').unwrap().1.trim_end().trim_end_matches(");");
    let passages: Vec<serde_json::Value> = serde_json::from_str(json).unwrap();
    passages.iter().map(|passage| passage["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_row_is_a_line_with_its_id_and_is_given_once() {
    assert_eq!(texts(book(&[("index.md", PAGE)])), TEXTS);
}

#[test]
fn a_template_that_dresses_a_table_leaves_its_text_as_it_was() {
    let template = r#"<figure id="{{ table.anchor }}">{{ table.html | replace(from="<table", to="<table class=é") | safe }}</figure>"#;
    let files = [("book.toml", "title = \"Salt\"\n"), ("index.md", PAGE), ("templates/table.html", template)];
    assert_eq!(texts(book(&files)), TEXTS);
}
