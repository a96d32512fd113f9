//! Hex maps: their faults, their drawing, and the example in `docs/maps.md`.

use crate::support::{Expect, Folder, book};

const PAGE: &str = include_str!("../../docs/maps.md");

fn map(yaml: &str) -> Folder {
    book(&[("book.toml", "content = \".\""), ("index.md", "# Map\n\n![[vale]]\n"), ("vale.yaml", yaml)])
}

fn drawn(yaml: &str) -> String {
    map(yaml).built().read("site/index.html")
}

#[test]
fn the_documented_map_is_sound_and_can_be_walked() {
    let vale = map(PAGE.split("```").nth(1).unwrap().trim_start_matches("yaml"));
    vale.run("check --deny-warnings").exits(0);
    vale.run("roll vale --set hex=A2").exits(0).stdout.has("Days: 2");
    let paper = vale.built().read("site/print.html");
    paper.has(">Old Mill</text>").has("</svg>Steading</li>").has(">E</text>").lacks("data-map");
}

#[test]
fn the_page_lists_every_symbol() {
    let report = map("legend: { F: { name: Fir, symbol: zzz } }\nmap: F").run("check --format json").json();
    let hint = report["diagnostics"][0]["hint"].as_str().unwrap();
    let known: Vec<_> = hint.split('`').skip(1).step_by(2).filter(|name| *name != "letter").collect();
    assert!(known.len() > 8, "{hint}");
    for name in known {
        PAGE.has(&format!("`{name}`"));
    }
}

#[test]
fn faults_are_located() {
    for (rest, fault) in [
        ("map: |\n  F F\n  F\n", "error[map-line] vale.yaml:4"),
        ("map: |\n  F F\n  F X\n", "error[map-letter] vale.yaml:4"),
        ("map: F F\nstart: C1\n", "error[map-hex] vale.yaml:3"),
    ] {
        let vale = map(&format!("legend: {{ F: Forest }}\n{rest}"));
        assert_eq!(vale.faults(), [fault]);
        vale.run("build --allow-errors").exits(0);
        vale.read("site/index.html").lacks("data-map");
    }
}

#[test]
fn no_two_terrains_are_given_one_symbol() {
    let page = drawn("legend: { A: Dark woods, B: Forest, C: Nowhere, D: Forest lake }\nmap: A B C D");
    page.has(r#""letter">B<"#).has(r#""letter">C<"#).lacks(r#""letter">A<"#).lacks(r#""letter">D<"#);
    drawn("legend: { A: Forest, B: { name: Taiga, symbol: forest } }\nmap: A B").has(r#""letter">A<"#);
}

#[test]
fn an_authors_text_stays_text() {
    let page = drawn("title: '\"><i>'\nlegend: { <: '<b>Bog & co' }\nmap: <\nnames: { A1: </text><u> }");
    page.has("&lt;/text&gt;&lt;u&gt;").has("&lt;b&gt;Bog &amp; co").lacks("<i>").lacks("<u>").lacks("<b>");
}

#[test]
fn only_the_pages_that_need_them_load_forms_and_maps() {
    let site = map("legend: { F: Forest }\nmap: F F");
    site.write("plain.md", "# Plain\n");
    site.write("rule.md", "# Rule\n\n![[sum]]\n");
    site.write("sum.yaml", "steps:\n  - ask: coins = 3\n");
    let site = site.built();
    site.read("site/index.html").has("forms.js").has("map.js");
    // Its sample would only repeat its input.
    site.read("site/rule.html").has("forms.js").lacks("map.js").lacks("sample");
    site.read("site/plain.html").lacks("forms.js").lacks("form.css");
}

#[test]
fn the_largest_map_can_be_walked() {
    let lines = |count| {
        format!("legend: {{ F: Forest }}\nmap: |\n{}", format!("  {}\n", "F".repeat(100)).repeat(count))
    };
    map(&lines(50)).run("roll vale --set hex=A2").exits(0).stdout.has("A2");
    assert_eq!(map(&lines(51)).faults(), ["error[limit] vale.yaml:53"]);
}
